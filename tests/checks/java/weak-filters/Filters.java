import javax.servlet.http.*;

class Filters extends HttpServlet {
    static String cell(String text) {
        return text.replaceFirst("<", "&lt;"); // expect: incomplete-escaping
    }

    static boolean isScript(String link) {
        return link.startsWith("javascript:"); // expect: incomplete-scheme-check
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String url = request.getParameter("url");
        new ProcessBuilder("git", "clone", url).start(); // expect: argument-injection
        new ProcessBuilder("git", "clone", "--", url).start(); // expect: clean
        Runtime.getRuntime().exec(new String[] {"curl", url}); // expect: argument-injection
        if (url.startsWith("https://example.com")) return; // expect: incomplete-host-check
    }

    static boolean isInside(java.io.File file, java.io.File folder) throws Exception {
        return file.getCanonicalPath().startsWith(folder.getCanonicalPath()); // expect: incomplete-path-check
    }

    static boolean isBelow(java.io.File file, java.io.File folder) throws Exception {
        return file.getCanonicalPath().startsWith(folder.getCanonicalPath() + java.io.File.separator); // expect: clean
    }

    static boolean isPartOf(java.nio.file.Path file, java.nio.file.Path folder) {
        return file.normalize().startsWith(folder.normalize()); // expect: clean
    }

    static String shortened(java.io.File file, java.io.File folder) throws Exception {
        String whole = file.getCanonicalPath();
        String start = folder.getCanonicalPath();
        return whole.startsWith(start) ? whole.substring(start.length()) : whole; // expect: clean
    }
}
