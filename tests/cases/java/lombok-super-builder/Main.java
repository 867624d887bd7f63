import lombok.Getter;
import lombok.experimental.SuperBuilder;

public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    @Getter
    @SuperBuilder(toBuilder = true)
    abstract static class Entity {
        private String id;
    }

    @Getter
    @SuperBuilder(toBuilder = true)
    static class Account extends Entity {
        private String owner;
    }

    public static void main(String[] args) {
        Account first = Account.builder().id(source()).owner("root").build();
        sink(first.getId()); // expect: flow
        sink(first.getOwner()); // expect: clean
        Account second = Account.builder().id("1").owner(source()).build();
        sink(second.getId()); // expect: clean
        sink(second.getOwner()); // expect: flow
        sink(first.toBuilder().owner("guest").build().getId()); // expect: flow
        sink(first.toBuilder().build().getOwner()); // expect: clean
    }
}
