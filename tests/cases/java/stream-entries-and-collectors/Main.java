import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    record Row(String name, String kind) {}

    public static void main(String[] args) throws Exception {
        Map<String, String> columns = new HashMap<>();
        columns.put(source(), "asc");
        sink(columns.entrySet().stream().map(Map.Entry::getValue).findFirst().get()); // expect: clean
        for (var entry : columns.entrySet()) {
            sink(entry.getKey()); // expect: flow
            sink(entry.getValue()); // expect: clean
        }
        columns.forEach((key, value) -> {
            sink(key); // expect: flow
            sink(value); // expect: clean
        });
        Map<String, String> flipped = columns.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));
        sink(flipped.get("asc")); // expect: flow
        sink(flipped.keySet().iterator().next()); // expect: clean
        List<Row> rows = List.of(new Row(source(), "user"));
        sink(rows.stream().collect(Collectors.groupingBy(Row::kind)).get("user").get(0).name()); // expect: flow
        sink(rows.stream().flatMap(row -> Stream.of(row.name())).reduce("", String::concat)); // expect: flow
        sink(rows.stream().sorted(Comparator.comparing(Row::name)).map(Row::kind).toList()); // expect: clean
    }
}
