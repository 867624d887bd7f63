public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    interface Handler { String handle(String text); }

    static Handler logged(Handler inner) { return text -> inner.handle(text); }

    static Handler scrubbed(Handler inner) { return text -> inner.handle(sanitize(text)); }

    record Trimmed(Handler inner) implements Handler {
        public String handle(String text) { return inner.handle(text.trim()); }
    }

    public static void main(String[] args) throws Exception {
        Handler title = logged(text -> "# " + text);
        Handler rule = logged(text -> "----");
        sink(title.handle(source())); // expect: flow
        sink(title.handle("index")); // expect: clean
        sink(rule.handle(source())); // expect: clean, reported
        sink(scrubbed(title).handle(source())); // expect: clean
        sink(new Trimmed(title).handle(source())); // expect: flow
        sink(new Trimmed(rule).handle(source())); // expect: clean, reported
    }
}
