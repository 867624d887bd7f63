import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    static Function<String, String> prefixer(String prefix) { return text -> prefix + text; }

    static Supplier<String> later(String value) {
        return new Supplier<>() {
            @Override public String get() { return value; }
        };
    }

    public static void main(String[] args) throws Exception {
        String name = source();
        sink(later(name).get()); // expect: flow
        sink(later("fixed").get()); // expect: clean
        sink(prefixer(name).apply("x")); // expect: flow
        sink(prefixer("a").apply("x")); // expect: clean
        Function<String, Function<String, String>> first = a -> b -> a;
        sink(first.apply(name).apply("x")); // expect: flow
        sink(first.apply("x").apply(name)); // expect: clean
        String[] holder = {"empty"};
        Runnable fill = () -> holder[0] = name;
        sink(holder[0]); // expect: clean, reported
        fill.run();
        sink(holder[0]); // expect: flow
        class Greeter {
            String greet() { return "hi " + name; }
        }
        sink(new Greeter().greet()); // expect: flow
        List<String> seen = new ArrayList<>();
        List.of("a").forEach(item -> seen.add(item + name));
        sink(seen.get(0)); // expect: flow
    }
}
