public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    static class Cell {
        private String value = "empty";
        Cell next;

        void set(String value) { this.value = value; }

        String get() { return value; }
    }

    static String current = "none";

    static void fill(Cell cell) { cell.set(source()); }

    public static void main(String[] args) throws Exception {
        Cell cell = new Cell();
        sink(cell.get()); // expect: clean
        fill(cell);
        sink(cell.get()); // expect: flow
        cell.set("wiped");
        sink(cell.get()); // expect: clean
        Cell head = new Cell();
        head.next = new Cell();
        head.next.value = source();
        sink(head.value); // expect: clean
        sink(head.next.value); // expect: flow
        head.next.value = "wiped";
        sink(head.next.value); // expect: clean
        sink(current); // expect: clean, reported
        current = source();
        sink(current); // expect: flow
        current = "none";
        sink(current); // expect: clean
        String[] pair = {source(), "fixed"};
        sink(pair[1]); // expect: clean
    }
}
