import java.util.*;
import javax.annotation.Nullable;

class Nulls {
    static String find(List<String> names) {
        for (String name : names) {
            if (name.startsWith("a")) return name;
        }
        return null;
    }

    static String relay(List<String> names) { return find(names); }

    static String trim(String text) { return text == null ? null : text.trim(); }

    static int size(String text) {
        return text.length(); // expect: null-dereference
    }

    static int safeSize(String text) {
        return text == null ? 0 : text.length(); // expect: clean
    }

    static void reject(String why) { throw new IllegalStateException(why); }

    static void insist(Object value) {
        if (value == null) throw new IllegalArgumentException();
    }

    int direct() {
        String text = null;
        return text.length(); // expect: null-dereference
    }

    int chosen(boolean wanted) {
        String text = null;
        if (wanted) text = "a";
        return text.length(); // expect: null-dereference
    }

    int correlated(boolean wanted) {
        String text = null;
        if (wanted) text = "a";
        return wanted ? text.length() : 0; // expect: clean
    }

    int returned(List<String> names) {
        String name = relay(names);
        name.trim(); // expect: null-dereference
        return name.length(); // expect: clean
    }

    int passed() { return size(null) + safeSize(null); }

    int passedThrough() {
        return trim("a").length(); // expect: clean
    }

    void tested(List<String> names) {
        String one = find(names);
        if (one != null && one.isEmpty()) return; // expect: clean
        String two = find(names);
        if (two == null) return;
        two.trim(); // expect: clean
    }

    void typeTested(List<String> names) {
        Object name = find(names);
        if (name instanceof String) name.toString(); // expect: clean
    }

    void asserted(List<String> names) {
        String name = find(names);
        assert name != null;
        name.trim(); // expect: clean
    }

    void required(List<String> names) {
        String name = find(names);
        Objects.requireNonNull(name);
        name.trim(); // expect: clean
    }

    void validated(List<String> names) {
        String name = find(names);
        insist(name);
        name.trim(); // expect: clean
    }

    int rejected(int kind) {
        String text = null;
        if (kind == 1) text = "a";
        else reject("no");
        return text.length(); // expect: clean
    }

    int inverted(String text) {
        if (text == null) return text.length(); // expect: null-dereference
        return 0;
    }

    int annotated(@Nullable String text) {
        return text.length(); // expect: null-dereference
    }

    int lookedUp(Map<String, String> map, String key) {
        return map.get(key).length(); // expect: null-dereference
    }

    int insisted(Map<String, String> map, String key) {
        Checks.isTrue(map.containsKey(key));
        return map.get(key).length() + System.getProperty("os.name").length(); // expect: clean
    }

    int asked(Map<String, String> map, String key) {
        return map.containsKey(key) ? map.get(key).length() : 0; // expect: clean
    }
}

class Boxes {
    static String trimmed(String text) {
        if (text == null) return null;
        return text.trim();
    }

    int passesNull() {
        return trimmed(null).length(); // expect: null-dereference
    }

    int passesText(String text) {
        return trimmed(text).length(); // expect: clean
    }

    int unboxes(java.util.Map<String, Integer> counts, String key) {
        int count = counts.get(key); // expect: null-dereference
        return count;
    }

    String joins(java.util.Map<String, Integer> counts, String key) {
        return "count: " + counts.get(key); // expect: clean
    }
}

class Sums {
    int next(java.util.Map<String, Integer> counts, String key) {
        return counts.get(key) + 1; // expect: null-dereference
    }
}

class Requests {
    interface Request {
        @Nullable String proxy();
        @Nullable String agent();
    }

    int anotherIsTested(Request request) {
        if (request.agent() == null) return 0;
        return request.proxy().length(); // expect: null-dereference
    }

    int sameIsTested(Request request) {
        if (request.proxy() == null) return 0;
        return request.proxy().length(); // expect: clean
    }

    int replacementIsOff(Map<String, String> names, int width) {
        String name = names.get("a");
        if (false) name = "";
        width++;
        return width > 2 ? name.length() : 0; // expect: null-dereference
    }

    String reason(Class<?> type) {
        return type.getAnnotation(Deprecated.class).since(); // expect: null-dereference
    }
}

class Guards {
    Map<String, String> names;

    boolean knows(String key) { return names.containsKey(key); }

    int throughHelper(String key) {
        return knows(key) ? names.get(key).length() : 0; // expect: clean
    }

    int nested(List<Map<String, String>> rows) {
        return rows.get(0).containsKey("a") ? rows.get(0).get("a").length() : 0; // expect: clean
    }

    void inLambda(List<String> keys) {
        keys.stream().filter(names::containsKey).forEach(key -> names.get(key).length()); // expect: clean
    }

    void unguardedLambda(List<String> keys, Map<String, String> others) {
        if (others.containsKey("a")) return;
        keys.forEach(key -> names.get(key).length()); // expect: null-dereference
    }
}
