import static html.Text.render;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    static class Bin {
        void add(String item) {}

        String get(int index) { return "nothing"; }
    }

    static class Page {
        String render(String text) { return "blank"; }

        String show(String text) { return render(text); }
    }

    public static void main(String[] args) throws Exception {
        sink(render(source())); // expect: flow
        sink(audit.Text.render(source())); // expect: clean
        sink(new Page().show(source())); // expect: clean
        Bin bin = new Bin();
        bin.add(source());
        sink(bin.get(0)); // expect: clean
    }
}
