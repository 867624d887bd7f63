import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

public class Main {
    static String source() { return "TAINT"; }
    static String sanitize(Object x) { return "safe"; }
    static void sink(Object x) { System.out.println(x); }

    static CompletableFuture<String> fetch(String key) { return CompletableFuture.supplyAsync(() -> "row " + key); }

    public static void main(String[] args) throws Exception {
        sink(fetch(source()).join()); // expect: flow
        sink(fetch("id").join()); // expect: clean
        sink(fetch("id").thenCombine(fetch(source()), (left, right) -> right).join()); // expect: flow
        sink(fetch("id").thenCombine(fetch(source()), (left, right) -> left).join()); // expect: clean
        sink(fetch(source()).thenApplyAsync(Main::sanitize).join()); // expect: clean
        sink(fetch(source()).exceptionally(error -> "failed").handle((text, error) -> text).join()); // expect: flow
        CompletableFuture<String> manual = new CompletableFuture<>();
        manual.complete(source());
        manual.whenComplete((text, error) -> {
            sink(text); // expect: flow
        }).join();
        ExecutorService pool = Executors.newSingleThreadExecutor();
        Future<String> posted = pool.submit(Main::source);
        Future<String> idle = pool.submit(() -> "idle");
        sink(posted.get()); // expect: flow
        sink(idle.get()); // expect: clean
        pool.shutdown();
    }
}
