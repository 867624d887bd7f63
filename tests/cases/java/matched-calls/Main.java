import java.util.function.Function;

public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    static String id(String x) { return x; }

    static String countdown(String x, int n) { return n == 0 ? x : countdown(x, n - 1); }

    static String even(String x, int n) { return n == 0 ? x : odd(x, n - 1); }

    static String odd(String x, int n) { return even(x, n - 1); }

    static String apply(Function<String, String> step, String x) { return step.apply(x); }

    static class Box {
        private String content;

        void set(String content) { this.content = content; }

        String get() { return content; }
    }

    static Box box(String x) {
        Box box = new Box();
        box.set(x);
        return box;
    }

    public static void main(String[] args) {
        sink(id(source())); // expect: flow
        sink(id("safe")); // expect: clean
        sink(countdown(source(), 3)); // expect: flow
        sink(countdown("safe", 3)); // expect: clean
        sink(even(source(), 4)); // expect: flow
        sink(even("safe", 4)); // expect: clean
        sink(box(source()).get()); // expect: flow
        sink(box("safe").get()); // expect: clean
        sink(apply(x -> id(x), source())); // expect: flow
        sink(apply(Main::id, "safe")); // expect: clean
    }
}
