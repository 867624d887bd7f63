package shop.databases;

import com.mongodb.BasicDBObject;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import java.sql.*;
import java.util.List;
import javax.naming.InitialContext;
import javax.naming.directory.*;
import javax.servlet.http.HttpServletRequest;
import org.bson.Document;
import org.hibernate.SessionFactory;
import org.springframework.ldap.support.LdapEncoder;

class Queries {
    void jdbc(HttpServletRequest request, Connection connection) throws SQLException {
        String name = request.getParameter("name");
        connection.createStatement().executeQuery("select * from t where n = '" + name + "'"); // expect: sql-injection
        connection.prepareStatement(String.format("select * from %s", name)); // expect: sql-injection
        PreparedStatement bound = connection.prepareStatement("select kind from t where n = ?"); // expect: clean
        bound.setString(1, name);
        ResultSet rows = bound.executeQuery();
        connection.prepareStatement("select * from " + rows.getString("kind")); // expect: clean
    }

    void validated(HttpServletRequest request, Statement statement) throws SQLException {
        String column = request.getParameter("column");
        if (column.matches("[a-z_]+")) {
            statement.execute("select " + column + " from t"); // expect: clean
        }
        if (column.matches(".*id")) {
            statement.execute("select " + column + " from t"); // expect: sql-injection
        }
        if (List.of("id", "name").contains(column.toLowerCase())) {
            statement.execute("select " + column + " from t"); // expect: clean
        }
        if ("id".equals(column) || column.equalsIgnoreCase("name")) {
            statement.execute("select " + column + " from t"); // expect: clean
        }
        statement.execute("select " + column.replaceAll("[^a-zA-Z0-9_]", "") + " from t"); // expect: clean
        statement.execute("select " + System.getenv("COLUMN") + " from t"); // expect: clean
    }

    void hibernate(HttpServletRequest request, SessionFactory sessions) {
        String name = request.getParameter("name");
        sessions.openSession().createQuery("from User where name = '" + name + "'"); // expect: sql-injection
        sessions.openSession().createQuery("from User where name = :n").setParameter("n", name); // expect: clean
    }

    void mongo(HttpServletRequest request, MongoCollection<Document> users) {
        String name = request.getParameter("name");
        users.find(Document.parse("{name: '" + name + "'}")); // expect: nosql-injection
        users.find(new BasicDBObject("$where", "this.name == '" + name + "'")); // expect: nosql-injection
        users.find(new Document("name", name)); // expect: clean
        users.find(Filters.eq("name", name)); // expect: clean
    }

    void ldap(HttpServletRequest request, InitialDirContext directory, SearchControls controls) throws Exception {
        String user = request.getParameter("user");
        directory.search("ou=people", "(uid=" + user + ")", controls); // expect: ldap-injection
        directory.search("ou=people", "(uid={0})", new Object[] {user}, controls); // expect: clean
        directory.search("ou=people", "(uid=" + LdapEncoder.filterEncode(user) + ")", controls); // expect: clean
        new InitialContext().lookup(user); // expect: code-injection
        new InitialContext().lookup("java:comp/env/" + user); // expect: clean
    }
}
