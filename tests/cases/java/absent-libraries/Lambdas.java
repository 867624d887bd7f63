import java.util.*;
import java.util.function.Consumer;

class Lambdas {
    void prepare(ext.Registry registry, List<String> names) {
        registry.register("kept", (Consumer<String>) name -> sink(name)); // expect: flow
        names.forEach(name -> sink(name)); // expect: clean
    }

    void run(ext.Registry registry) {
        Consumer<String> listener = registry.find("kept");
        listener.accept(source());
    }
}
