public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    static class Link {
        String text = "none";
        Link next;
    }

    static void chosen(boolean isFirst) {
        Link first = new Link(), second = new Link(), third = new Link();
        sink(first.text); // expect: clean
        Link chosen = isFirst ? first : second;
        chosen.text = source();
        sink(first.text); // expect: flow
        sink(third.text); // expect: clean
    }

    static void chained() {
        Link last = new Link(), head = last;
        for (int count = 0; count < 1; count++) {
            Link added = new Link();
            last.next = added;
            last = added;
        }
        last.text = source();
        sink(head.next.text); // expect: flow
    }

    public static void main(String[] arguments) {
        chosen(true);
        chained();
    }
}
