package io.github.w3cs.render.webgpu;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonWriter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A headless Chromium on SwiftShader, whose page fetches batches of calls from here and posts their results. */
final class Chromium {
    private static final Path PROGRAM = Path.of("/usr/bin/chromium");
    private static final int TIMEOUT_SECONDS = 120;

    private final BlockingQueue<HttpExchange> idlePage = new LinkedBlockingQueue<>();
    private final HttpServer server;
    private final Process process;
    private final Path profile;
    private HttpExchange waiting;

    Chromium() {
        if (!Files.isExecutable(PROGRAM)) {
            throw new RenderException(Reason.UNAVAILABLE, "WebGPU is tested in " + PROGRAM + " (Debian: chromium)");
        }
        try {
            System.setProperty("sun.net.httpserver.nodelay", "true");
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.createContext("/calls", idlePage::add);
            serve("remote.html", "text/html");
            serve("webgpu.js", "text/javascript");
            server.start();
            profile = Files.createTempDirectory("w3cs-chromium");
            List<String> command = new ArrayList<>(
                    List.of(System.getProperty("w3cs.root") + "/scripts/chromium", "--user-data-dir=" + profile));
            command.addAll("""
                    --headless
                    --no-sandbox
                    --no-proxy-server
                    --host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1
                    """.lines().toList());
            command.add("http://127.0.0.1:" + server.getAddress().getPort() + "/remote.html");
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@return the page's answer to a batch of calls} */
    JsonObject run(List<List<Object>> calls) {
        // On a thread of its own, since an interrupt of the caller would close the connection.
        return CompletableFuture.supplyAsync(() -> exchange(calls), Thread::startVirtualThread)
                .join();
    }

    private synchronized JsonObject exchange(List<List<Object>> calls) {
        try {
            reply(
                    waiting == null ? nextRequest() : waiting,
                    "application/json",
                    JsonWriter.string(calls).getBytes(StandardCharsets.UTF_8));
            waiting = nextRequest();
            return JsonParser.object().from(waiting.getRequestBody());
        } catch (IOException | InterruptedException | JsonParserException e) {
            throw new IllegalStateException(e);
        }
    }

    void close() {
        server.stop(0);
        List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
        try (Stream<Path> files = Files.walk(profile)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private HttpExchange nextRequest() throws InterruptedException {
        return Objects.requireNonNull(idlePage.poll(TIMEOUT_SECONDS, TimeUnit.SECONDS), "the page does not answer");
    }

    private void serve(String name, String type) {
        server.createContext("/" + name, exchange -> {
            try (InputStream resource = WebGpu.class.getResourceAsStream(name)) {
                reply(exchange, type, resource.readAllBytes());
            }
        });
    }

    private static void reply(HttpExchange exchange, String type, byte[] body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().add("Content-Type", type);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
