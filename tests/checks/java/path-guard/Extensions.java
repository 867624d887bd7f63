import java.io.*;
import javax.servlet.http.*;

class Extensions extends HttpServlet {
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String name = request.getParameter("name");
        new FileOutputStream("/srv/a." + name.substring(name.lastIndexOf('.') + 1)); // expect: clean
        new FileOutputStream("/srv/a." + name.split("\\.")[1]); // expect: clean
        new FileOutputStream("/srv/a." + name.substring(name.indexOf('.') + 1)); // expect: path-traversal
        new FileOutputStream(name.substring(name.lastIndexOf('.') + 1)); // expect: path-traversal
        new FileOutputStream("/srv/" + name.split("\\.", 2)[1]); // expect: path-traversal
    }
}
