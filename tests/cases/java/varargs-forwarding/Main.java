public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    static class Route {
        final String[] parts;

        Route(String... parts) { this.parts = parts; }
    }

    @SafeVarargs
    static <T> T last(final T... items) { return items[items.length - 1]; }

    static String format(String pattern, Object... values) { return String.format(pattern, values); }

    static void log(String level, @SuppressWarnings("unused") Object... values) {
        sink(level); // expect: clean
        sink(format("%s %s", values)); // expect: flow
    }

    public static void main(String[] args) throws Exception {
        log("warn", 1, source());
        sink(last("a", source())); // expect: flow
        sink(last("a", "b")); // expect: clean
        sink(last(new String[] {source()})); // expect: flow
        sink(new Route("home", source()).parts[1]); // expect: flow
        sink(new Route("home", "docs").parts[1]); // expect: clean
    }
}
