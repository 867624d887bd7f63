class Statements {
    int loops(int[] items) {
        int sum = 0;
        outer:
        for (int i = 0, j = 9; i < j; i++, j--) {
            for (var item : items) {
                if (item < 0) continue outer;
                else if (item == 0) break;
                else sum += item;
            }
        }
        while (sum > 9 && sum % 2 == 0) sum /= 2;
        do { sum--; } while (!(sum < 3));
        assert sum >= 0 : "negative";
        return sum;
    }

    String read(Reader shared) {
        try (Reader own = open(); shared) {
            synchronized (this) {
                return own.readLine();
            }
        } catch (IOException | RuntimeException failure) {
            throw new IllegalStateException(failure);
        } finally {
            later(() -> done());
        }
    }

    int choose(Object shape, int size) {
        try {
            switch (size) {
                case 1:
                case 2:
                    int half = size / 2;
                default:
                    half = 0;
            }
        } catch (Throwable ignored) {
            // Any size will do.
        }
        if (!(shape instanceof Shape known)) return -1;
        return switch (known) {
            case Pair(Circle(var radius), _) when radius > 0 -> radius;
            case final Square square -> {
                yield square.side();
            }
            case null, default -> throw new Error();
        };
    }
}
