public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    interface Loud { default String say(String text) { return text + "!"; } }

    interface Mute { default String say(String text) { return "..."; } }

    static class Host implements Loud, Mute {
        public String say(String text) { return Loud.super.say(text); }
    }

    static class Guest implements Loud, Mute {
        public String say(String text) { return Mute.super.say(text); }
    }

    static class Entity {
        final String name;
        final String kind;

        Entity(String name, String kind) { this.name = name; this.kind = kind; }
    }

    static class User extends Entity {
        User(String name) { super(name, "user"); }

        User() { this(source()); }
    }

    public static void main(String[] args) throws Exception {
        sink(new Host().say(source())); // expect: flow
        sink(new Guest().say(source())); // expect: clean
        sink(new User().name); // expect: flow
        sink(new User().kind); // expect: clean
        sink(new User("root").name); // expect: clean
    }
}
