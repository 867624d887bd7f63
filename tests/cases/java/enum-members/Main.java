public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    enum Style {
        PLAIN { @Override String apply(String text) { return text; } },
        HIDDEN { @Override String apply(String text) { return "****"; } };

        abstract String apply(String text);
    }

    enum Banner {
        POSTED(source()), FIXED("welcome");

        final String text;

        Banner(String text) { this.text = text; }
    }

    public static void main(String[] args) throws Exception {
        sink(Style.PLAIN.apply(source())); // expect: flow
        sink(Style.HIDDEN.apply(source())); // expect: clean
        sink(Style.valueOf("PLAIN").apply(source())); // expect: flow
        sink(Banner.POSTED.text); // expect: flow
        sink(Banner.FIXED.text); // expect: clean
        for (Banner banner : Banner.values()) {
            sink(banner.text); // expect: flow
            sink(banner.name()); // expect: clean
        }
    }
}
