import java.io.*;
import java.util.*;

public class Orders {
    private static int calls;
    private String label;

    static String shout(String text) {
        return text.toUpperCase(); // helper
    }

    public static void unrelated() {
        String other = "other"; // unrelated
        System.out.println(shout(other));
    }

    public static void run(boolean wanted) {
        String name = source(); // source
        int noise = calls + 1; // noise
        Orders order = new Orders(); // container
        order.label = shout(name); // store
        if (wanted) { // branch
            sink(order.label); // sink
        }
        count(noise); // after
    }

    static void count(int step) { calls += step; }

    static void rename(Orders order) { order.label = "a"; }

    public static int twice(int number) {
        rename(new Orders());
        return number * 2;
    }

    static void fail() { throw new IllegalStateException(); }

    public static void relay() { fail(); }

    public static void absorb() {
        try { // try
            fail(); // throws
        } catch (RuntimeException error) {
            count(1); // handler
        }
    }

    private static void orphan() { helped(); }

    private static void helped() {}

    public static void reveal() {
        String answer = "no";
        if (source().equals("secret")) answer = "yes";
        sink(answer); // implicit
        sink("always");
    }
}
