import java.util.*;
import java.util.function.*;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    static class Basket {
        private final List<String> items;
        String owner = "nobody";

        Basket(List<String> items) { this.items = items; }

        List<String> items() { return items; }

        Basket owned(String name) { owner = name; return this; }
    }

    static String last = "none";
    static final List<String> LOG = new ArrayList<>();

    static void note(String text) { last = text; LOG.add(text); }

    public static void main(String[] args) {
        Basket viaGetter = new Basket(new ArrayList<>());
        viaGetter.items().add(source());
        sink(viaGetter.items().get(0)); // expect: flow
        sink(viaGetter.owner); // expect: clean

        List<String> kept = new ArrayList<>();
        Basket holder = new Basket(kept);
        kept.add(source());
        sink(holder.items().get(0)); // expect: flow

        Basket chained = new Basket(List.of("plain"));
        chained.owned("first").owned(source());
        sink(chained.owner); // expect: flow
        sink(chained.items()); // expect: clean

        StringBuilder text = new StringBuilder();
        sink(text.toString()); // expect: clean
        text.append("a").append(source());
        sink(text.toString()); // expect: flow

        note(source());
        sink(last); // expect: flow
        sink(LOG.get(0)); // expect: flow

        String[][] grid = new String[2][2];
        grid[0][1] = source();
        sink(grid[0][1]); // expect: flow
        sink(grid[1][1]); // expect: clean
    }
}
