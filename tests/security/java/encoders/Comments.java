package shop.encoders;

import com.google.common.html.HtmlEscapers;
import java.io.PrintWriter;
import java.sql.Statement;
import javax.servlet.http.*;
import org.apache.commons.text.StringEscapeUtils;
import org.jsoup.Jsoup;
import org.jsoup.safety.Safelist;
import org.owasp.encoder.Encode;
import org.owasp.esapi.ESAPI;
import org.springframework.web.util.HtmlUtils;

class Comments {
    void show(HttpServletRequest request, HttpServletResponse response, Statement statement) throws Exception {
        String text = request.getParameter("text");
        PrintWriter out = response.getWriter();
        out.print(Encode.forHtml(text)); // expect: clean
        out.print(ESAPI.encoder().encodeForHTML(text)); // expect: clean
        out.print(HtmlUtils.htmlEscape(text)); // expect: clean
        out.print(StringEscapeUtils.escapeHtml4(text)); // expect: clean
        out.print(Jsoup.clean(text, Safelist.basic())); // expect: clean
        out.print(HtmlEscapers.htmlEscaper().escape(text)); // expect: clean
        out.print(text.replace("&", "&amp;").replace("<", "&lt;")); // expect: clean
        out.print(text.replace("<script>", "")); // expect: xss
        out.print(StringEscapeUtils.escapeJava(text)); // expect: xss
        statement.execute("delete from comment where id = " + Encode.forHtml(text)); // expect: sql-injection
    }

    void filtered(HttpServletRequest request, HttpServletResponse response) throws Exception {
        StringBuilder letters = new StringBuilder();
        for (char next : request.getParameter("text").toCharArray()) {
            if (Character.isLetterOrDigit(next)) {
                letters.append(next);
            }
        }
        response.getWriter().print(letters); // expect: clean
        response.getWriter().print(request.getParameter("text").replace("\n", "<br>")); // expect: xss
        response.setHeader("X-Text", request.getParameter("text").replace("\n", "")); // expect: clean
    }
}
