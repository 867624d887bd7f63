package store;

public abstract class Repository<T> {
    private T item;

    protected abstract T encode(T value);

    public void save(T value) { item = encode(value); }

    public T load() { return item; }

    public static String describe(String name) { return "table " + name; }
}
