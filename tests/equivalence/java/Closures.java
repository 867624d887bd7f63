import java.util.function.UnaryOperator;

class Closures {
    static UnaryOperator<String> prefixer(String prefix) {
        return text -> prefix + text;
    }

    static String twice(UnaryOperator<String> step, String start) {
        String once = step.apply(start);
        return step.apply(once);
    }

    public static void main(String[] args) {
        String input = Probes.source("posted");
        UnaryOperator<String> posted = prefixer(input);
        UnaryOperator<String> known = prefixer("known");
        String captured = twice(posted, "!");
        String passed = twice(known, input);
        String fixed = twice(known, "!");
        Probes.sink(captured);
        Probes.sink(passed);
        Probes.sink(fixed);
    }
}
