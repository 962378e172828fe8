package io.github.w3cs.bench;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.frame.Frame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/** The decoder as WebAssembly in Chromium, beside the same code on the JVM. */
final class BrowserReport {
    private static final String STREAM = "/stream";

    private BrowserReport() {}

    static void times(Path root, List<String> scenes) throws IOException, InterruptedException {
        Path web = root.resolve("viewer/target/classes/io/github/w3cs/viewer/web")
                .toAbsolutePath()
                .normalize();
        boolean installed =
                new ProcessBuilder("sh", "-c", "command -v chromium").start().waitFor() == 0;
        if (!installed || !Files.exists(web.resolve("lib/zstd.wasm"))) {
            System.err.println("The browser is left out: it needs chromium, and a viewer built with npm.");
            return;
        }
        HttpServer files = SimpleFileServer.createFileServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), web, SimpleFileServer.OutputLevel.NONE);
        files.start();
        try (Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
            Browser browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions().setExecutablePath(root.resolve("scripts/chromium")));
            String folder = "http://127.0.0.1:" + files.getAddress().getPort() + "/";
            Table table = new Table(
                    "Decoding in the browser, ms a frame", "Scene, codec", "Chromium", "JVM", "Chromium ÷ JVM");
            for (String scene : scenes) {
                for (int protocol = 2; protocol >= 1; protocol--) {
                    offer(files, stream(scene, protocol));
                    double inBrowser = millis(browser, folder);
                    files.removeContext(STREAM);
                    Jmh jvm = Jmh.run(
                            CodecBenchmark.class, "decode", Map.of("scene", scene, "contender", "v" + protocol));
                    double onJvm = jvm.millis("nanos");
                    table.row(Scenes.label(scene) + ", v" + protocol, inBrowser, onJvm, inBrowser / onJvm);
                }
            }
        } finally {
            files.stop(0);
        }
    }

    private static byte[] stream(String scene, int protocol) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (FrameWriter writer = new FrameWriter(
                out, Codec.named("fast"), EncoderOptions.defaults().withProtocol(protocol))) {
            for (Frame frame : Scenes.load(scene)) {
                writer.write(frame);
            }
        }
        return out.toByteArray();
    }

    private static void offer(HttpServer files, byte[] stream) {
        files.createContext(STREAM, exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, stream.length);
                exchange.getResponseBody().write(stream);
            }
        });
    }

    /** Returns the median of the measured iterations, which are as many and as long as the JVM's. */
    private static double millis(Browser browser, String folder) throws IOException {
        Warmup warmup = Objects.requireNonNull(CodecBenchmark.class.getAnnotation(Warmup.class));
        Measurement measurement = Objects.requireNonNull(CodecBenchmark.class.getAnnotation(Measurement.class));
        List<Integer> unmeasured = durations(warmup.iterations(), warmup.time(), warmup.timeUnit());
        List<Integer> measured = durations(measurement.iterations(), measurement.time(), measurement.timeUnit());
        List<Integer> all =
                Stream.concat(unmeasured.stream(), measured.stream()).toList();
        try (Page page = browser.newPage();
                InputStream script = Objects.requireNonNull(BrowserReport.class.getResourceAsStream("decode.js"))) {
            page.navigate(folder + "lib/"); // any page of that origin which does not start the viewer
            List<?> iterations = (List<?>) page.evaluate(
                    new String(script.readAllBytes(), StandardCharsets.UTF_8),
                    new ArrayList<>(List.of(STREAM, Scenes.WARM_UP_FRAMES, all)));
            return Objects.requireNonNull(iterations).stream()
                    .skip(unmeasured.size())
                    .mapToDouble(iteration -> ((Number) iteration).doubleValue())
                    .sorted()
                    .toArray()[measured.size() / 2];
        }
    }

    private static List<Integer> durations(int iterations, int time, TimeUnit unit) {
        return Collections.nCopies(Effort.isShort() ? 1 : iterations, (int) unit.toMillis(time));
    }
}
