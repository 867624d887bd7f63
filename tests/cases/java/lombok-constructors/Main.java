import lombok.*;
import lombok.experimental.UtilityClass;

public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    @Value
    @With
    static class Address {
        String street;
        String city;
    }

    @Getter
    @RequiredArgsConstructor(staticName = "of")
    static class Pair<T> {
        private final T left;
        private final String label = "pair";
        private final T right;
    }

    @UtilityClass
    static class Texts {
        String second(String first, String second) { return second; }
    }

    @AllArgsConstructor
    static class Journal {
        private String line;

        void close() {
            sink(line); // expect: flow
        }
    }

    public static void main(String[] args) {
        Address address = new Address(source(), "Oslo");
        sink(address.getStreet()); // expect: flow
        sink(address.getCity()); // expect: clean
        sink(address.withStreet("Main").getStreet()); // expect: clean
        sink(address.withCity("Bergen").getStreet()); // expect: flow
        Pair<String> pair = Pair.of("left", source());
        sink(pair.getLeft()); // expect: clean
        sink(pair.getRight()); // expect: flow
        sink(Texts.second(source(), "b")); // expect: clean
        @Cleanup Journal journal = new Journal(source());
    }
}
