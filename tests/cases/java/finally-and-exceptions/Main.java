public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    static class Refusal extends Exception {
        final String code = "E1";

        Refusal(String message) { super(message); }
    }

    static void refuse(String reason) throws Refusal { throw new Refusal(reason); }

    static String replaced() {
        try { return source(); } finally { return "replaced"; }
    }

    static String kept() {
        String text = source();
        try { return text; } finally { text = "late"; }
    }

    public static void main(String[] args) throws Exception {
        sink(replaced()); // expect: clean
        sink(kept()); // expect: flow
        try {
            refuse(source());
        } catch (Refusal | IllegalStateException error) {
            sink(error.getMessage()); // expect: flow
        }
        try {
            refuse("fixed");
        } catch (Refusal error) {
            sink(error.getMessage()); // expect: clean
        }
        String label = source();
        for (int round = 0; round < 1; round++) {
            try { continue; } finally { sink(label); } // expect: flow
        }
        try { Integer.parseInt("x"); label = "number"; } catch (NumberFormatException error) { label = "word"; }
        sink(label); // expect: clean
    }
}
