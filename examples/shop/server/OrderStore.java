package shop;

import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

class OrderStore {
    ResultSet byCustomer(Filter filter) throws SQLException {
        String query = select("customer", filter.customer());
        return statement().executeQuery(query);
    }

    ResultSet byStatus(Filter filter) throws SQLException {
        String query = select("status", filter.status());
        return statement().executeQuery(query);
    }

    private static String select(String column, String value) {
        return "SELECT * FROM orders WHERE " + column + " = '" + value + "'";
    }

    private Statement statement() throws SQLException {
        return DriverManager.getConnection("jdbc:h2:mem:shop").createStatement();
    }
}
