import java.util.Optional;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    interface Named { String name(); }

    record User(String name, String role) implements Named {
        User(String name) { this(name, "guest"); }

        User withName(String other) { return new User(other, role); }
    }

    record Masked(String secret) {
        @Override public String secret() { return "****"; }
    }

    record Pair<A, B>(A left, B right) {
        Pair<B, A> swap() { return new Pair<>(right, left); }
    }

    record Tags(String... values) {}

    public static void main(String[] args) throws Exception {
        User user = new User(source());
        Named named = user;
        sink(named.name()); // expect: flow
        sink(user.role()); // expect: clean
        sink(user.withName("anon").name()); // expect: clean
        sink(user.toString()); // expect: flow
        sink("user " + user); // expect: flow
        sink(new Masked(source()).secret()); // expect: clean
        sink(new Pair<>(source(), "b").swap().right()); // expect: flow
        sink(new Pair<>(source(), "b").swap().left()); // expect: clean
        sink(new Tags("a", source()).values()[1]); // expect: flow
        sink(Optional.of(user).map(User::name).get()); // expect: flow
        sink(Optional.of(user).map(User::role).get()); // expect: clean
    }
}
