package audit;

public class Text {
    public static String render(String text) { return "redacted"; }
}
