package store;

public class Secrets extends Repository<String> {
    @Override protected String encode(String value) { return "****"; }
}
