package shop.templates;

import freemarker.template.*;
import groovy.lang.GroovyShell;
import java.io.*;
import java.util.Map;
import javax.el.ELProcessor;
import javax.servlet.http.HttpServletRequest;
import org.apache.velocity.VelocityContext;
import org.apache.velocity.app.Velocity;
import org.mvel2.MVEL;

class Letters {
    void render(HttpServletRequest request, Configuration settings, Writer out) throws Exception {
        String text = request.getParameter("text");
        new Template("letter", new StringReader(text), settings); // expect: template-injection
        new Template("letter", "Dear ${name}", settings).process(Map.of("name", text), out); // expect: clean
        VelocityContext context = new VelocityContext();
        context.put("name", text);
        Velocity.evaluate(context, out, "letter", "Dear " + text); // expect: template-injection
        Velocity.evaluate(context, out, "letter", "Dear $name"); // expect: clean
    }

    void calculate(HttpServletRequest request) {
        String formula = request.getParameter("formula");
        new GroovyShell().evaluate(formula); // expect: code-injection
        new ELProcessor().eval(formula); // expect: code-injection
        MVEL.eval(formula); // expect: code-injection
        MVEL.eval("text.length()", Map.of("text", formula)); // expect: clean
    }
}
