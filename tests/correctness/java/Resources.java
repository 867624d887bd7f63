import java.io.*;
import java.sql.*;
import java.util.Properties;

class Resources {
    private InputStream kept;

    static class Log {
        private final Writer out;
        Log(String path) throws IOException { out = new FileWriter(path); } // expect: clean
        void close() throws IOException { out.close(); }
    }

    static InputStream open(String path) throws IOException {
        return new FileInputStream(path); // expect: clean
    }

    static void quietly(Closeable resource) {
        try { resource.close(); } catch (IOException ignored) {}
    }

    static int first(InputStream in) throws IOException { return in.read(); }

    int never(String path) throws IOException {
        return new FileInputStream(path).read(); // expect: resource-leak
    }

    void early(String path, boolean stop) throws IOException {
        InputStream in = new FileInputStream(path); // expect: resource-leak
        if (stop) return;
        in.close();
    }

    void thrown(String path) throws IOException {
        InputStream in = new FileInputStream(path); // expect: resource-leak
        in.read();
        in.close();
    }

    int lent(String path) throws IOException {
        return first(open(path)); // expect: resource-leak
    }

    void loaded(String path, Properties properties) throws IOException {
        properties.load(new FileReader(path)); // expect: resource-leak
    }

    void owner(String path) throws IOException {
        new Log(path); // expect: resource-leak
    }

    void managed(String path) throws IOException {
        try (BufferedReader in = new BufferedReader(new FileReader(path))) { // expect: clean
            in.readLine();
        }
    }

    void finallyClosed(String path) throws IOException {
        InputStream in = null;
        try {
            in = open(path); // expect: clean
            in.read();
        } finally {
            if (in != null) in.close();
        }
    }

    void helper(String path) throws IOException {
        InputStream in = open(path); // expect: clean
        try { in.read(); } finally { quietly(in); }
    }

    void stored(String path) throws IOException {
        kept = open(path); // expect: clean
    }

    void statements(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            connection.createStatement().execute("END"); // expect: clean
        }
    }

    int late(String path) throws IOException {
        InputStream in = open(path);
        in.close();
        return in.read(); // expect: use-after-close
    }

    void reopened(String[] paths) throws IOException {
        for (String path : paths) {
            try (InputStream in = open(path)) {
                in.read(); // expect: clean
            }
        }
    }
}

class Lines {
    long leaks(java.nio.file.Path path) throws Exception {
        return java.nio.file.Files.lines(path).count(); // expect: resource-leak
    }

    long closes(java.nio.file.Path path) throws Exception {
        try (var lines = java.nio.file.Files.lines(path).filter(line -> !line.isEmpty())) { // expect: clean
            return lines.count();
        }
    }

    void commitsLate(java.sql.Connection connection) throws Exception {
        connection.close();
        connection.commit(); // expect: use-after-close
    }
}

class Forgetful implements AutoCloseable {
    private final java.io.InputStream forgotten;
    private final java.io.InputStream raw;
    private final java.io.Reader wrapped;

    Forgetful(String path) throws java.io.IOException {
        forgotten = new java.io.FileInputStream(path); // expect: resource-leak
        raw = new java.io.FileInputStream(path); // expect: clean
        wrapped = new java.io.InputStreamReader(raw);
    }

    int next() throws java.io.IOException { return forgotten.read(); }

    public void close() throws java.io.IOException { wrapped.close(); }
}

class Filter extends java.io.FilterInputStream {
    Filter() { super(null); }

    void start(String path) throws java.io.IOException {
        this.in = new java.io.FileInputStream(path); // expect: clean
    }

    public void close() throws java.io.IOException { super.close(); }
}

class Selecting {
    void accept(java.nio.channels.ServerSocketChannel server, java.nio.channels.Selector selector) throws Exception {
        java.nio.channels.SocketChannel channel = server.accept(); // expect: clean
        channel.configureBlocking(false);
        channel.register(selector, 1);
    }
}
