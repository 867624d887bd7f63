package shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.sql.SQLException;

public class OrderServlet extends HttpServlet {
    private final OrderStore orders = new OrderStore();

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
        Filter filter = new Filter(request.getParameter("customer"), "open");
        try {
            orders.byCustomer(filter);
            orders.byStatus(filter);
        } catch (SQLException failure) {
            response.setStatus(500);
        }
    }
}
