// Counts the functions and calls that javac's parser finds in a folder, as a reference for Hornbeam's frontend.
//
// Usage: java CountJava.java FOLDER [--per-file]
// Prints the totals as JSON. With --per-file, a line of JSON for each file comes first.

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

public class CountJava {
    /** Functions are methods and constructors with a body, and lambdas. Calls include `new` and enum constants. */
    static final class Counter extends TreeScanner<Void, Void> {
        long functions;
        long calls;

        @Override
        public Void visitMethod(MethodTree method, Void unused) {
            if (method.getBody() != null) {
                functions++;
            }
            return super.visitMethod(method, unused);
        }

        @Override
        public Void visitLambdaExpression(LambdaExpressionTree lambda, Void unused) {
            functions++;
            return super.visitLambdaExpression(lambda, unused);
        }

        @Override
        public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
            calls++;
            return super.visitMethodInvocation(call, unused);
        }

        @Override
        public Void visitNewClass(NewClassTree creation, Void unused) {
            calls++;
            return super.visitNewClass(creation, unused);
        }
    }

    public static void main(String[] arguments) throws IOException {
        boolean perFile = arguments.length == 2 && arguments[1].equals("--per-file");
        if (arguments.length != (perFile ? 2 : 1) || !Files.isDirectory(Path.of(arguments[0]))) {
            System.err.println("usage: java CountJava.java FOLDER [--per-file]");
            System.exit(2);
        }
        Path root = Path.of(arguments[0]).toRealPath();
        List<Path> files;
        try (Stream<Path> walk = Files.walk(root)) {
            files = walk.filter(path -> path.toString().endsWith(".java") && Files.isRegularFile(path)).sorted().toList();
        }

        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        long functions = 0;
        long calls = 0;
        long filesWithErrors = 0;
        try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            for (Path file : files) {
                var diagnostics = new DiagnosticCollector<JavaFileObject>();
                var task = (JavacTask) compiler.getTask(
                        null, manager, diagnostics, List.of("-proc:none"), null, manager.getJavaFileObjects(file));
                Counter counter = new Counter();
                for (CompilationUnitTree unit : task.parse()) {
                    counter.scan(unit, null);
                }
                functions += counter.functions;
                calls += counter.calls;
                if (diagnostics.getDiagnostics().stream().anyMatch(found -> found.getKind() == Diagnostic.Kind.ERROR)) {
                    filesWithErrors++;
                }
                if (perFile) {
                    String name = root.relativize(file).toString().replace('\\', '/').replace("\"", "\\\"");
                    System.out.printf(
                            "{\"file\": \"%s\", \"functions\": %d, \"calls\": %d}%n", name, counter.functions, counter.calls);
                }
            }
        }
        System.out.printf(
                "{\"files\": %d, \"functions\": %d, \"calls\": %d, \"files_with_errors\": %d}%n",
                files.size(), functions, calls, filesWithErrors);
    }
}
