package io.github.w3cs.cli.inspect;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.Terminal;
import java.awt.AWTError;
import java.awt.Desktop;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the viewer's page and one file on loopback, under a path that other users and web sites cannot guess. */
public final class InspectorSite implements AutoCloseable {
    private static final String PAGE_FOLDER = "io/github/w3cs/viewer/web/";
    private static final Pattern PAGE_FILE = Pattern.compile("([\\w-]+/)*[\\w-]+(\\.[\\w-]+)*\\.(\\w+)");
    private static final String STREAM_FOLDER = "stream/";
    private static final Map<String, String> TYPES = Map.of(
            "html",
            "text/html; charset=utf-8",
            "js",
            "text/javascript",
            "css",
            "text/css",
            "svg",
            "image/svg+xml",
            "wasm",
            "application/wasm");

    private final Path file;
    private final String root = "/" + UUID.randomUUID() + "/";
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final HttpServer server;

    /** Starts on a free port. */
    public InspectorSite(Path file) throws IOException {
        if (InspectorSite.class.getClassLoader().getResource(PAGE_FOLDER + "viewer.wasm") == null) {
            throw Failure.of(
                    "this build has no viewer, which --open needs; --pixel, --command and --export work without it");
        }
        this.file = file;
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, root, this::answer);
        server.setExecutor(threads);
        server.start();
    }

    /** {@return the address of the inspector on the file, to which more settings can be added} */
    public String address() {
        String name = encoded(String.valueOf(file.getFileName()));
        return "http://127.0.0.1:" + server.getAddress().getPort() + root + "?file=" + STREAM_FOLDER + encoded(name)
                + "&inspect";
    }

    /** Shows an address in the user's browser, or says that there is none. */
    public static void browse(Terminal terminal, URI address) {
        try {
            Desktop.getDesktop().browse(address);
        } catch (IOException | UnsupportedOperationException | UnsatisfiedLinkError | AWTError none) {
            terminal.warn("no browser could be started here; open that address in one");
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath().substring(root.length());
            Matcher pageFile = PAGE_FILE.matcher(path.isEmpty() ? "index.html" : path);
            boolean isStream = path.equals(STREAM_FOLDER + file.getFileName());
            try (InputStream content = isStream
                    ? Files.newInputStream(file)
                    : pageFile.matches()
                            ? InspectorSite.class.getClassLoader().getResourceAsStream(PAGE_FOLDER + pageFile.group())
                            : null) {
                if (content == null) {
                    exchange.sendResponseHeaders(HttpURLConnection.HTTP_NOT_FOUND, -1);
                    return;
                }
                String type = TYPES.getOrDefault(isStream ? "" : pageFile.group(3), "application/octet-stream");
                exchange.getResponseHeaders().set("Content-Type", type);
                exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, 0);
                content.transferTo(exchange.getResponseBody());
            }
        }
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
