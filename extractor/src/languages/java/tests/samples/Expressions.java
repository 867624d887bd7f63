class Expressions {
    Object[] literals = {1, 0x1F, 017, 0b11L, 1.5f, 0x1.8p1, 'a', "tab\t", true, false, null, int[].class, """
        first
          second
        """};

    void operators(int a, long b, int[][] grid, Object value) {
        grid = new int[a][];
        grid[a][0] <<= -a + ~a * (int) b;
        boolean known = value instanceof String || value instanceof Point(int x, int y) && x > y;
        String text = known ? STR."a is \{a}" : new String(new char[] {'x'});
    }

    void functions(Outer outer, String prefix) {
        class Local implements Runnable {
            public void run() {
                System.out.println(prefix);
            }
        }
        run(x -> x, (x, y) -> x + y, (int x) -> { return x; }, (Runnable & Serializable) () -> {});
        run(prefix::concat, System.out::println, super::toString, Local::new, int[]::new, make()::run);
        outer.new Inner<>() {
            int size = Lists.<String>of(prefix).size();
        };
    }
}
