import javax.servlet.http.*;

class ByHand extends HttpServlet {
    static String replaceText(String text, String old, String replacement) {
        StringBuilder result = new StringBuilder();
        int start = 0;
        for (int found; (found = text.indexOf(old, start)) >= 0; start = found + old.length()) {
            result.append(text, start, found).append(replacement);
        }
        return result.append(text.substring(start)).toString();
    }

    static String replaceOne(String text, String old, String replacement) {
        return text.replaceFirst(old, replacement);
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String name = request.getParameter("name");
        response.getWriter().print(replaceText(name, "<", "&lt;")); // expect: clean
        response.getWriter().print(replaceText(name, "&lt;", "<")); // expect: xss
        response.getWriter().print("<p title='" + replaceText(name, "<", "&lt;")); // expect: xss
        response.getWriter().print(replaceOne(name, "<", "&lt;")); // expect: xss
    }
}
