import java.util.*;
import java.util.function.*;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    static Supplier<String> later(String value) {
        return new Supplier<>() {
            @Override public String get() { return value; }
        };
    }

    String name;
    String role = "guest";

    class Badge {
        String name() { return name; }

        String role() { return role; }
    }

    enum Style {
        PLAIN { String apply(String text) { return "plain"; } },
        ECHO { String apply(String text) { return text; } };

        abstract String apply(String text);
    }

    public static void main(String[] args) throws Exception {
        sink(later(source()).get()); // expect: flow
        sink(later("plain").get()); // expect: clean

        Main outer = new Main();
        outer.name = source();
        Badge badge = outer.new Badge();
        sink(badge.name()); // expect: flow
        sink(badge.role()); // expect: clean

        String input = source();
        class Local {
            String read() { return input; }
        }
        sink(new Local().read()); // expect: flow

        Thread thread = new Thread(new Runnable() {
            @Override public void run() {
                sink(input); // expect: flow
            }
        });
        thread.start();
        thread.join();

        List<String> gathered = new ArrayList<>();
        List.of(input).forEach(gathered::add);
        sink(gathered); // expect: flow

        sink(Style.ECHO.apply(input)); // expect: flow
        sink(Style.PLAIN.apply(input)); // expect: clean

        try {
            throw new IllegalStateException(input);
        } catch (IllegalStateException failure) {
            sink(failure.getMessage()); // expect: flow
        }
    }
}
