import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    static class Batch implements AutoCloseable {
        private final List<String> target;
        private String pending = "";

        Batch(List<String> target) { this.target = target; }

        void write(String text) { pending = text; }

        @Override public void close() { target.add(pending); }
    }

    public static void main(String[] args) throws Exception {
        List<String> posted = new ArrayList<>();
        try (var batch = new Batch(posted)) {
            batch.write(source());
            sink(posted); // expect: clean, reported
        }
        sink(posted); // expect: flow
        List<String> fixed = new ArrayList<>();
        Batch existing = new Batch(fixed);
        try (existing) {
            existing.write("a");
        }
        sink(fixed); // expect: clean
        String name = source();
        try (AutoCloseable undo = () -> {
            sink(name); // expect: flow
        }) {
            sink("inside"); // expect: clean
        }
        StringWriter text = new StringWriter();
        try (PrintWriter out = new PrintWriter(text)) {
            out.print(source());
        }
        sink(text.toString()); // expect: flow
    }
}
