package precision;

import java.io.PrintWriter;
import java.lang.reflect.Method;
import java.util.*;
import javax.servlet.http.*;

class Precision {
    static final int LIMIT = 5;
    static final Set<String> COLOURS = Set.of("red", "green");
    static boolean switchedOn;
    private boolean isStrict = true;
    String label;

    static boolean always() { return true; }
    static void switchOn() { switchedOn = true; }
    boolean isWord(String text) { return text != null && text.matches("[a-z]+"); }
    void requireWord(String text) { if (!isWord(text)) throw new IllegalArgumentException(); }
    public String echoed(String text) { return text; }
    public String dropped(String text) { return "none"; }

    void branches(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String name = request.getParameter("name");
        PrintWriter out = response.getWriter();
        int width = 40;
        out.println(3 * width > 100 ? "wide" : name); // expect: clean
        out.println(width / 3 > 100 ? "wide" : name); // expect: xss
        String chosen;
        switch ("xyz".charAt(1)) {
            case 'y': chosen = "why"; break;
            default: chosen = name;
        }
        out.println(chosen); // expect: clean
        if (LIMIT != 5 || !isStrict || !always()) out.println(name); // expect: clean
        if (!switchedOn) out.println(name); // expect: xss
        for (int round = 0; round < 2; round++) {
            if (round == 1) out.println(name); // expect: xss
        }
    }

    void lists(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        List<String> names = new ArrayList<>();
        names.add("first");
        names.add(request.getParameter("name"));
        names.add("last");
        names.remove(0);
        out.println(names.get(1)); // expect: clean
        out.println(names.get(0)); // expect: xss
        Collections.reverse(names);
        out.println(names.get(1)); // expect: xss
    }

    static String either(boolean usesInput, String text) { return usesInput ? text : "none"; }

    void queues(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        Deque<String> names = new ArrayDeque<>();
        names.addLast(request.getParameter("name"));
        names.addFirst("first");
        out.println(names.pollFirst()); // expect: clean
        out.println(names.getFirst()); // expect: xss
        names.clear();
        names.add("again");
        out.println(names.poll()); // expect: clean
        either(true, "text");
        out.println(either(request.isSecure(), request.getParameter("name"))); // expect: xss
    }

    static int size(java.io.File file) throws Exception { return new java.io.FileReader(file).read(); } // expect: clean
    static int size(String text) { return text.length(); }

    void overloads(HttpServletRequest request) throws Exception {
        size(request.getParameter("name"));
    }

    void parses(HttpServletRequest request, boolean isHardened) throws Exception {
        var factory = javax.xml.stream.XMLInputFactory.newInstance();
        if (isHardened) {
            factory.setProperty(javax.xml.stream.XMLInputFactory.SUPPORT_DTD, false);
        }
        factory.createXMLStreamReader(request.getReader()); // expect: xxe
    }

    void guards(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String name = request.getParameter("name");
        PrintWriter out = response.getWriter();
        out.println(Integer.parseInt(request.getParameter("count"))); // expect: clean
        if (name.equals("a") || "b".equals(name)) out.println(name); // expect: clean
        if (name.equals("a") || name.length() > 3) out.println(name); // expect: xss
        if (name.equals(request.getParameter("again"))) out.println(name); // expect: xss
        if (COLOURS.contains(name)) out.println(name); // expect: clean
        if (isWord(name)) out.println(name); // expect: clean
        if (!isWord(name)) out.println(name); // expect: xss
        if (name.matches(".*")) out.println(name); // expect: xss
        String mended = name;
        if (!mended.matches("\\w+")) mended = "guest";
        out.println(mended); // expect: clean
        requireWord(name);
        out.println(name); // expect: clean
    }

    void handlers(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String swallowed = request.getParameter("a"), refused = request.getParameter("b");
        try { Integer.parseInt(swallowed); } catch (NumberFormatException ignored) { }
        response.getWriter().println(swallowed); // expect: xss
        try { Integer.parseInt(refused); } catch (NumberFormatException error) { return; }
        response.getWriter().println(refused); // expect: clean
        StringBuilder body = new StringBuilder();
        for (int code; (code = request.getReader().read()) != -1; ) body.append((char) code);
        response.getWriter().println(body.toString()); // expect: xss
    }

    void aliases(HttpServletRequest request, HttpServletResponse response) throws Exception {
        StringBuilder page = new StringBuilder();
        fillAndSend(page, page, request.getParameter("name"), response.getWriter());
    }

    private void fillAndSend(StringBuilder filled, StringBuilder sent, String text, PrintWriter out) {
        filled.append(text);
        out.println(sent.toString()); // expect: xss
        for (char letter : text.toCharArray()) {
            if (letter == '_') out.print(letter); // expect: clean
        }
    }

    void reflection(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String name = request.getParameter("name");
        PrintWriter out = response.getWriter();
        Object made = Class.forName("precision.Precision").newInstance();
        Method echo = Precision.class.getMethod("echoed", String.class);
        out.println(echo.invoke(made, name)); // expect: xss
        out.println(Precision.class.getMethod("dropped", String.class).invoke(made, name)); // expect: clean
        Precision.class.getDeclaredField("label").set(made, name);
        out.println(((Precision) made).label); // expect: xss
    }
}
