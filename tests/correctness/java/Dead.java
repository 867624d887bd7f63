import java.util.List;

class Dead {
    static int next() { return 1; }

    int overwritten() {
        int total = next(); // expect: dead-store
        total = next() + 1;
        return total;
    }

    int neutral(List<String> names) {
        int total = 0; // expect: clean
        total = names.size();
        for (String name : names) total++; // expect: clean
        return total;
    }

    int readByHandler() {
        int step = 1; // expect: clean
        try {
            next();
            step = 2; // expect: clean
            next();
        } catch (RuntimeException error) { // expect: clean
            return step;
        }
        return 0;
    }

    Runnable captured() {
        int value = next(); // expect: clean
        return () -> System.out.println(value);
    }

    int after() {
        return 1;
        next(); // expect: unreachable-code
        next(); // expect: clean
    }

    int cleanUp(boolean flag) {
        try {
            if (flag) return 1;
            else return 2;
        } finally {
            next(); // expect: clean
        }
    }
}
