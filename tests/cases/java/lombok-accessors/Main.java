import lombok.*;
import lombok.experimental.Accessors;

public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    @Data
    static class User {
        private String name;
        private String role;
        @ToString.Exclude private String password;
    }

    @Getter
    @Setter
    @Accessors(fluent = true)
    static class Query {
        private String text;
        private String order;
    }

    public static void main(String[] args) {
        val user = new User();
        user.setName(source());
        user.setRole("guest");
        sink(user.getName()); // expect: flow
        sink(user.getRole()); // expect: clean
        sink(user.toString()); // expect: flow
        User other = new User();
        other.setPassword(source());
        sink(other.toString()); // expect: clean
        Query query = new Query().text(source()).order("id");
        sink(query.text()); // expect: flow
        sink(query.order()); // expect: clean
    }
}
