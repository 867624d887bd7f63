import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    static class Label {
        final String text;

        Label(String text) { this.text = text; }

        String text() { return text; }

        String kind() { return "label"; }

        String join(String other) { return text + other; }
    }

    static <T, R> R apply(Function<T, R> step, T value) { return step.apply(value); }

    public static void main(String[] args) throws Exception {
        Function<String, Label> make = Label::new;
        Label posted = make.apply(source());
        Supplier<String> bound = posted::text;
        sink(bound.get()); // expect: flow
        sink(make.apply("fixed").text()); // expect: clean
        sink(apply(Label::text, posted)); // expect: flow
        sink(apply(Label::kind, posted)); // expect: clean
        BiFunction<Label, String, String> join = Label::join;
        sink(join.apply(new Label("a"), source())); // expect: flow
        sink(make.andThen(Label::text).apply(source())); // expect: flow
        sink(make.andThen(Label::kind).apply(source())); // expect: clean
        List<String> copies = new ArrayList<>();
        Stream.of(source()).map(String::trim).forEach(copies::add);
        sink(copies.get(0)); // expect: flow
    }
}
