import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    record User(String name, String comment) {}

    static Stream<User> users() { return Stream.of(new User("ann", source())); }

    public static void main(String[] args) {
        sink(users().map(User::comment).filter(it -> !it.isEmpty()).toList()); // expect: flow
        sink(users().map(User::name).toList()); // expect: clean
        sink(users().flatMap(user -> Stream.of(user.comment())).reduce("", String::concat)); // expect: flow
        sink(users().map(Function.identity()).findFirst().get().comment()); // expect: flow
        sink(users().map(Function.identity()).findFirst().get().name()); // expect: clean

        List<User> listed = users().collect(Collectors.toList());
        sink(listed.get(0).comment()); // expect: flow
        sink(listed.get(0).name()); // expect: clean
        sink(users().map(User::comment).collect(Collectors.joining(", "))); // expect: flow
        sink(users().map(User::name).collect(Collectors.joining(", "))); // expect: clean
        sink(Stream.of("a", "b").collect(Collectors.joining(source()))); // expect: flow
        sink(users().collect(Collectors.counting())); // expect: clean

        Map<String, String> comments = users().collect(Collectors.toMap(User::name, User::comment));
        sink(comments.get("ann")); // expect: flow
        sink(comments.keySet()); // expect: clean
        Map<String, String> names = users().collect(Collectors.toMap(User::comment, User::name));
        sink(names.values().iterator().next()); // expect: clean
        sink(names.keySet()); // expect: flow
        Map<String, User> byName = users().collect(Collectors.toMap(User::name, Function.identity()));
        sink(byName.get("ann").comment()); // expect: flow
        sink(byName.get("ann").name()); // expect: clean

        Map<String, List<User>> groups = users().collect(Collectors.groupingBy(User::name));
        sink(groups.get("ann").get(0).comment()); // expect: flow
        sink(groups.get("ann").get(0).name()); // expect: clean
        sink(groups.keySet()); // expect: clean
        Collector<User, ?, List<String>> toComments = Collectors.mapping(User::comment, Collectors.toList());
        Collector<User, ?, List<String>> toNames = Collectors.mapping(User::name, Collectors.toList());
        sink(users().collect(Collectors.groupingBy(User::name, toComments)).get("ann").get(0)); // expect: flow
        sink(users().collect(Collectors.groupingBy(User::name, toNames)).get("ann").get(0)); // expect: clean
        sink(users().collect(toNames)); // expect: clean
    }
}
