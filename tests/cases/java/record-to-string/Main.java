public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    record Login(String user, int attempts) {}

    record Session(Login login) {}

    record Masked(String secret) {
        @Override
        public String toString() { return "***"; }
    }

    public static void main(String[] args) {
        Login login = new Login(source(), 1);
        sink(login.toString()); // expect: flow
        sink("in " + new Session(login)); // expect: flow
        sink(new Login("guest", 1).toString()); // expect: clean
        sink(new Masked(source()).toString()); // expect: clean
        sink(login.equals(new Login("guest", 1))); // expect: clean
    }
}
