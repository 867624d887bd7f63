package store;

public class Notes extends Repository<String> {
    @Override protected String encode(String value) { return value.trim(); }

    @Override public String load() { return "note: " + super.load(); }
}
