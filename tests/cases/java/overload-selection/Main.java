import java.util.List;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    static String show(Object value) { return "object"; }

    static String show(String value) { return value; }

    static String pad(String text, int width) { return text; }

    static String pad(String text, long width) { return "long"; }

    static String pad(String text, Object... rest) { return "many"; }

    static class Printer {
        String print(List<String> lines) { return "list"; }

        String print(CharSequence line) { return line.toString(); }
    }

    public static void main(String[] args) throws Exception {
        Object boxed = source();
        sink(show(boxed)); // expect: clean
        sink(show((String) boxed)); // expect: flow
        var inferred = source().trim();
        sink(show(inferred)); // expect: flow
        sink(show(List.of(source()).get(0))); // expect: flow
        sink(pad(source(), 1)); // expect: flow
        sink(pad(source(), 1L)); // expect: clean
        sink(pad(source())); // expect: clean
        sink(new Printer().print(List.of(source()))); // expect: clean, reported
        sink(new Printer().print(new StringBuilder(source()))); // expect: flow
        List.of(source()).forEach(item -> {
            sink(show(item)); // expect: flow
        });
    }
}
