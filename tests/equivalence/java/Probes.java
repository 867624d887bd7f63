class Probes {
    static <T> T source(T value) { return value; }
    static String sanitize(Object value) { return "safe"; }
    static void sink(Object value) { System.out.println(value); }
}
