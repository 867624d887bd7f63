public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    static final int LARGEST = 2147483647;
    static final float ROUNDED = 16777217;
    static final double WHOLE = 3;

    static double one() { return 1; }

    static void widths() {
        if (LARGEST + 1 < 0) sink(source()); // expect: flow
        if (LARGEST + 1L < 0) sink(source()); // expect: clean
        if (65536 * 65536 == 0) sink(source()); // expect: flow
        if (1 << 33 == 2) sink(source()); // expect: flow
        if (1L << 33 == 2) sink(source()); // expect: clean
        if (-7 / 2 == -3 && -7 % 2 == -1) sink(source()); // expect: flow
        if (-7 / 2 == -4) sink(source()); // expect: clean
        if (-1 >>> 28 != 15) sink(source()); // expect: clean
    }

    static void conversions(boolean unknown) {
        double share = 1;
        if (share / 2 > 0) sink(source()); // expect: flow
        if (share / 2 > 1) sink(source()); // expect: clean
        if (one() / 2 > 0) sink(source()); // expect: flow
        if (WHOLE / 2 == 1) sink(source()); // expect: clean
        if (ROUNDED == 16777216.0) sink(source()); // expect: flow
        if (("" + share).equals("1.0")) sink(source()); // expect: flow
        if ((unknown ? 1 : 1.0) / 2 > 0) sink(source()); // expect: flow
        byte count = 127;
        if ((count += 1) < 0) sink(source()); // expect: flow
        if (count > 0) sink(source()); // expect: clean
        if (--count == 127) sink(source()); // expect: flow
        int truncated = 1;
        truncated *= 2.5;
        if (truncated == 2) sink(source()); // expect: flow
        if ((int) 3.9 == 4 || (byte) 200 > 0) sink(source()); // expect: clean
    }

    static void characters() {
        char letter = 'a';
        letter++;
        if (("" + letter).equals("b")) sink(source()); // expect: flow
        int code = 'a';
        if (("" + code).equals("97")) sink(source()); // expect: flow
        if (("" + code).equals("a")) sink(source()); // expect: clean
        if (('a' + 1 + "").equals("98")) sink(source()); // expect: flow
        if (!"\uD800".equals("\uD801")) sink(source()); // expect: flow
        String[] table = new String[128];
        table['a'] = source();
        sink(table[97]); // expect: flow
        sink(table[98]); // expect: clean
    }

    static void identities() {
        Integer first = 1000, second = 1000;
        if (first != second) sink(source()); // expect: flow
        if (first != 1000) sink(source()); // expect: clean
        Long wide = 1L;
        if (!wide.equals(1)) sink(source()); // expect: flow
        String start = "a";
        if (start + "b" != "ab") sink(source()); // expect: flow
        switch (start + "b") {
            case "ab" -> sink(source()); // expect: flow
            default -> sink(source()); // expect: clean
        }
    }

    public static void main(String[] args) {
        widths();
        conversions(args.length == 0);
        characters();
        identities();
    }
}
