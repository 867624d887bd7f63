import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;

public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    public static void main(String[] args) {
        String text = source();
        sink(text.trim().substring(0).toUpperCase()); // expect: flow
        sink("a,b".replace("b", text)); // expect: flow
        sink("a,b".replace(text, "c")); // expect: clean
        sink(("a," + text).split(",")[1]); // expect: flow
        sink("a,b".split(text)[0]); // expect: clean
        sink(String.format("<%s>", text)); // expect: flow
        sink(String.join("-", List.of("a", text))); // expect: flow
        sink(text.isEmpty()); // expect: clean
        sink(text.transform(it -> "constant")); // expect: clean
        sink(text.lines().findFirst().get()); // expect: flow
        sink(new StringBuilder().append("a").insert(0, text).toString()); // expect: flow
        sink(new StringJoiner(",").add("a").add(text).toString()); // expect: flow
        String encoded = Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
        sink(new String(Base64.getDecoder().decode(encoded))); // expect: flow
        Matcher matcher = Pattern.compile("\\w+").matcher(text);
        sink(matcher.find()); // expect: clean
        sink(matcher.group()); // expect: flow
        sink(Pattern.compile("b").matcher("ab").replaceAll(match -> text)); // expect: flow
    }
}
