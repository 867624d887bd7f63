import store.Notes;
import store.Repository;
import store.Secrets;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    public static void main(String[] args) throws Exception {
        Repository<String> notes = new Notes();
        notes.save(source());
        sink(notes.load()); // expect: flow
        Repository<String> secrets = new Secrets();
        secrets.save(source());
        sink(secrets.load()); // expect: clean
        Notes drafts = new Notes();
        drafts.save("draft");
        sink(drafts.load()); // expect: clean
        sink(Notes.describe(source())); // expect: flow
    }
}
