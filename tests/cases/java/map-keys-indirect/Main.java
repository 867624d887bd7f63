import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    enum Slot { MOTTO, THEME }

    static String theme(Map<String, String> prefs) { return prefs.getOrDefault(Keys.THEME, "light"); }

    static String lookup(Map<String, String> prefs, String key) { return prefs.get(key); }

    public static void main(String[] args) throws Exception {
        Map<String, String> prefs = Map.of(Keys.MOTTO, source(), Keys.THEME, "dark");
        sink(prefs.get("ui.motto")); // expect: flow
        sink(theme(prefs)); // expect: clean
        sink(lookup(prefs, Keys.MOTTO)); // expect: flow
        Map<String, String> copy = new TreeMap<>(prefs);
        sink(copy.get(Keys.MOTTO)); // expect: flow
        sink(copy.get(Keys.THEME)); // expect: clean
        sink(String.join(",", copy.keySet())); // expect: clean
        copy.put(Keys.MOTTO, "onward");
        sink(copy.get(Keys.MOTTO)); // expect: clean
        Map<Slot, String> slots = new EnumMap<>(Slot.class);
        slots.put(Slot.MOTTO, source());
        slots.put(Slot.THEME, "dark");
        sink(slots.get(Slot.MOTTO)); // expect: flow
        sink(slots.get(Slot.THEME)); // expect: clean
        Map<String, List<String>> groups = new HashMap<>();
        groups.computeIfAbsent("posted", key -> new ArrayList<>()).add(source());
        groups.computeIfAbsent("fixed", key -> new ArrayList<>()).add("a");
        sink(groups.get("posted").get(0)); // expect: flow
        sink(groups.get("fixed").get(0)); // expect: clean
    }
}
