package shop.servlet;

import jakarta.servlet.*;
import jakarta.servlet.http.*;
import java.io.IOException;
import java.util.Set;

public class Accounts implements Filter {
    private static final Set<String> THEMES = Set.of("light", "dark");

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain) throws IOException {
        HttpServletRequest http = (HttpServletRequest) request;
        http.getSession().setAttribute("role", request.getParameter("role")); // expect: trust-boundary
        String theme = request.getParameter("theme");
        if (THEMES.contains(theme)) {
            http.getSession().setAttribute("theme", theme); // expect: clean
        }
    }

    void attributes(HttpServletRequest request, HttpServletResponse response) throws IOException {
        request.setAttribute("query", request.getParameter("query"));
        request.setAttribute("title", "Search");
        response.getWriter().print(request.getAttribute("query")); // expect: xss
        response.getWriter().print(request.getAttribute("title")); // expect: clean
    }

    void cookies(HttpServletResponse response, boolean https) {
        Cookie plain = new Cookie("cart", "1");
        response.addCookie(plain); // expect: insecure-cookie

        Cookie open = new Cookie("cart", "2");
        open.setSecure(false); // expect: insecure-cookie
        response.addCookie(open);

        Cookie secure = new Cookie("cart", "3");
        secure.setSecure(https);
        response.addCookie(secure); // expect: clean

        Cookie deleted = new Cookie("cart", "");
        deleted.setMaxAge(0);
        response.addCookie(deleted); // expect: clean
    }

    void upload(HttpServletRequest request) throws IOException, ServletException {
        Part part = request.getPart("avatar");
        part.write("/srv/avatars/" + part.getSubmittedFileName()); // expect: path-traversal
        part.write("/srv/avatars/" + java.util.UUID.randomUUID()); // expect: clean
    }

    static class Trimmed extends HttpServletRequestWrapper {
        Trimmed(HttpServletRequest request) {
            super(request);
        }

        void greet(HttpServletResponse response) throws IOException {
            response.getOutputStream().print(getParameter("name").trim()); // expect: xss
        }
    }
}
