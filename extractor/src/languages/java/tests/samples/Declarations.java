package shop.model;

import java.io.*;
import java.util.List;
import static java.lang.Math.max;

@Entity(name = "order" + Names.SUFFIX, tags = {"a", "b"}, index = @Index(1))
public abstract sealed class Declarations<T extends Comparable<T> & Serializable> extends Base<T>
        implements Serializable, Cloneable permits Declarations.Leaf {
    private static final long VERSION = 1L;
    protected int count = 0, sizes[] = {1, 2};
    List<? extends @NonNull Number> numbers;
    java.util.Map.Entry<String, ? super T> entry;

    static {
        register("größe");
    }

    {
        count++;
    }

    Declarations() {
        this(0);
    }

    Declarations(int count) throws IOException {
        super(count);
    }

    abstract <R> R visit(Declarations<T> this, Visitor<R> visitor);

    native boolean poll(double timeout);

    @Override
    public synchronized void log(final String format, Object... values) {
        super.log(format, values);
    }

    final class Leaf extends Declarations<T> {
        Leaf(Declarations<T> outer) {
            outer.super();
            Declarations.this.count = super.count;
        }
    }

    interface Visitor<R> extends Cloneable {
        int LIMIT = 10;

        R leaf();

        default R other() {
            return leaf();
        }
    }

    @interface Index {
        int value() default 0;
    }

    enum Level {
        LOW,
        HIGH(2) {
            int weight() {
                return 9;
            }
        };

        Level() {}

        Level(int rank) {}
    }

    record Range(int low, int... rest) {
        Range {
            low = max(low, 0);
        }
    }
}
