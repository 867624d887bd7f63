import jakarta.servlet.http.HttpServletRequest;
import java.sql.Statement;

class Orders {
    void find(HttpServletRequest request, Statement statement) throws Exception {
        statement.execute("SELECT * FROM orders WHERE id = " + request.getParameter("id"));
    }
}
