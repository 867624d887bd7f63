import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    public static void main(String[] args) throws Exception {
        Optional<String> present = Optional.of(source());
        sink(present.map(String::trim).filter(it -> !it.isEmpty()).orElse("none")); // expect: flow
        sink(present.map(it -> "constant").get()); // expect: clean
        sink(present.flatMap(it -> Optional.of(it + "!")).orElseThrow()); // expect: flow
        sink(present.isPresent()); // expect: clean
        sink(Optional.<String>empty().orElseGet(() -> source())); // expect: flow
        sink(Optional.<String>empty().or(() -> present).get()); // expect: flow
        present.ifPresent(it -> {
            sink(it); // expect: flow
        });

        ExecutorService pool = Executors.newSingleThreadExecutor();
        sink(pool.submit(() -> source()).get()); // expect: flow
        sink(pool.submit(() -> "idle").get()); // expect: clean
        List<Callable<String>> tasks = List.of(() -> source());
        sink(pool.invokeAll(tasks).get(0).get()); // expect: flow
        pool.shutdown();

        CompletableFuture<String> done = CompletableFuture.completedFuture(source());
        CompletableFuture<String> idle = CompletableFuture.completedFuture("idle");
        sink(idle.thenCombine(done, (first, second) -> second).join()); // expect: flow
        sink(idle.thenCombine(done, (first, second) -> first).join()); // expect: clean
        CompletableFuture<String> failed = CompletableFuture.failedFuture(new IllegalStateException(source()));
        sink(failed.exceptionally(error -> error.getMessage()).join()); // expect: flow
        sink(failed.thenApply(it -> "done").handle((it, error) -> error.getMessage()).join()); // expect: flow
        sink(failed.exceptionally(error -> "recovered").join()); // expect: clean
        done.whenComplete((it, error) -> {
            sink(error); // expect: clean
        });

        AtomicReference<String> latest = new AtomicReference<>("a");
        latest.updateAndGet(old -> old + source());
        sink(latest.get()); // expect: flow
    }
}
