package shop.jdk;

import java.io.*;
import java.net.*;
import java.net.http.HttpRequest;
import java.util.*;
import javax.script.ScriptEngineManager;

class Commands {
    private static final Set<String> MIRRORS = Set.of("a.example.com", "b.example.com");

    private static String receive(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream())).readLine();
    }

    void run(ServerSocket server) throws IOException {
        String host = receive(server.accept());
        Runtime.getRuntime().exec("ping " + host); // expect: command-injection
        Runtime.getRuntime().exec(new String[] {"sh", "-c", "ping " + host}); // expect: command-injection
        Runtime.getRuntime().exec(new String[] {"ping", host}); // expect: clean
        new ProcessBuilder("/bin/bash", "-c", "ping " + host).start(); // expect: command-injection
        new ProcessBuilder(host, "--version").start(); // expect: command-injection
        new ProcessBuilder(List.of("sh", "-c", host)).start(); // expect: command-injection
        new ProcessBuilder("ping", "-c", "1", host).start(); // expect: clean
        Runtime.getRuntime().exec(new Scanner(System.in).nextLine()); // expect: clean
    }

    void evaluate(Socket socket) throws Exception {
        String text = receive(socket);
        var engine = new ScriptEngineManager().getEngineByName("js");
        engine.eval(text); // expect: code-injection
        engine.put("text", text);
        engine.eval("text.length"); // expect: clean
        Class.forName(text); // expect: code-injection
    }

    void fetch(Socket socket) throws IOException {
        String address = receive(socket);
        new URL(address).openStream(); // expect: request-forgery
        HttpRequest.newBuilder().uri(URI.create(address)).build(); // expect: request-forgery
        new URL("https://example.com/status/" + address).openStream(); // expect: clean
        URL mirror = new URL(address);
        if (MIRRORS.contains(mirror.getHost())) {
            mirror.openConnection(); // expect: clean
        }
    }
}
