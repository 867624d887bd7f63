package html;

public class Text {
    public static String render(String text) { return "<p>" + text + "</p>"; }
}
