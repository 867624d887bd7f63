import java.util.*;

public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    record Pair(String left, String right) {}

    public static void main(String[] args) {
        List<Pair> pairs = new ArrayList<>();
        pairs.add(new Pair("safe", source()));
        sink(new LinkedList<>(pairs).getFirst().right()); // expect: flow
        sink(Collections.unmodifiableList(pairs).iterator().next().left()); // expect: clean
        pairs.forEach(pair -> {
            sink(pair.left()); // expect: clean
            sink(pair.right()); // expect: flow
        });
        sink(pairs.size()); // expect: clean

        List<String> words = new ArrayList<>(List.of("a"));
        sink(words.get(0)); // expect: clean
        words.replaceAll(word -> source());
        sink(words.toArray(new String[0])[0]); // expect: flow

        Map<String, List<String>> groups = new HashMap<>();
        groups.computeIfAbsent("a", key -> new ArrayList<>()).add(source());
        sink(groups.get("a").get(0)); // expect: flow
        groups.forEach((key, group) -> {
            sink(key); // expect: clean
            sink(group); // expect: flow
        });

        Map<String, String> merged = new TreeMap<>();
        sink(merged.getOrDefault("a", source())); // expect: flow
        merged.put("a", "first");
        merged.merge("a", source(), (old, added) -> old + added);
        sink(merged.get("a")); // expect: flow
        sink(merged.keySet()); // expect: clean

        Deque<String> stack = new ArrayDeque<>();
        stack.push(source());
        sink(stack.pop()); // expect: flow
    }
}
