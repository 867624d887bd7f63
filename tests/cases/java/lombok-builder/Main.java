import java.util.List;
import java.util.Map;
import lombok.*;

public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    @Getter
    @Builder(toBuilder = true)
    static class Mail {
        private String subject;
        private String body;
        @Builder.Default private String footer = "bye";
        @Singular private List<String> recipients;
        @Singular private Map<String, String> headers;
    }

    @Builder
    record Point(String x, String y) {}

    @Builder(builderMethodName = "joining")
    static String second(String first, String second) { return second; }

    public static void main(String[] args) {
        Mail mail = Mail.builder().subject(source()).body("hello").build();
        sink(mail.getSubject()); // expect: flow
        sink(mail.getBody()); // expect: clean
        sink(mail.getFooter()); // expect: clean
        sink(mail.toBuilder().body("again").build().getSubject()); // expect: flow
        sink(mail.toBuilder().build().getBody()); // expect: clean
        sink(Mail.builder().footer(source()).build().getFooter()); // expect: flow
        Mail listed = Mail.builder().recipient(source()).header("to", "all").build();
        sink(listed.getRecipients().get(0)); // expect: flow
        sink(listed.getHeaders().get("to")); // expect: clean
        Mail.MailBuilder draft = Mail.builder();
        draft.body(source());
        sink(draft.build().getBody()); // expect: flow
        Mail.MailBuilder chained = Mail.builder();
        chained.subject("hello").body(source());
        sink(chained.build().getBody()); // expect: flow
        Point point = Point.builder().x("0").y(source()).build();
        sink(point.x()); // expect: clean
        sink(point.y()); // expect: flow
        sink(joining().first(source()).second("b").build()); // expect: clean
        sink(joining().first("a").second(source()).build()); // expect: flow
    }
}
