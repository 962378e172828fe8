package io.github.w3cs.bench;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * Chromium on the far side of the link, with the viewer in a frame of {@code watch.html}. That page reports on its console,
 * since a debugger would copy every message of the WebSocket, and slow that transport alone.
 */
final class Onlooker implements AutoCloseable {
    /** Something that the page saw, at a time of the machine's clock. */
    record Sight(String what, int frameNumber, long millis) {}

    private static final Pattern SIGHT = Pattern.compile("@(\\w+):(\\d+):(\\d+)");
    private static final int PATIENCE_SECONDS = 60;

    final Queue<Sight> sights = new ConcurrentLinkedQueue<>();

    private final Process browser;

    /** Starts with an empty profile, and trusts the public key that has this hash. */
    Onlooker(ShapedLink link, Path root, Path profile, String keyHash, URI page) throws IOException {
        List<String> command = new ArrayList<>(link.onFarSide());
        command.addAll(List.of(
                root.resolve("scripts/chromium").toString(),
                "--headless",
                "--no-sandbox", // in the namespace, the user is root
                "--no-proxy-server",
                "--enable-logging=stderr",
                "--window-size=500,400",
                "--user-data-dir=" + profile,
                "--ignore-certificate-errors-spki-list=" + keyHash,
                page.toString()));
        browser = new ProcessBuilder(command).redirectErrorStream(true).start();
        Thread.ofPlatform()
                .daemon()
                .start(() -> browser.inputReader()
                        .lines()
                        .flatMap(line -> SIGHT.matcher(line).results())
                        .map(seen -> new Sight(
                                seen.group(1), Integer.parseInt(seen.group(2)), Long.parseLong(seen.group(3))))
                        .forEach(sights::add));
    }

    /** Returns the first sight of a kind. */
    Sight await(String what) throws IOException, InterruptedException {
        for (int tenths = 0; tenths < 10 * PATIENCE_SECONDS && browser.isAlive(); tenths++) {
            for (Sight sight : sights) {
                if (sight.what.equals(what)) {
                    return sight;
                }
            }
            TimeUnit.MILLISECONDS.sleep(100);
        }
        throw new IOException("the page never reported \"" + what + "\"");
    }

    @Override
    public void close() {
        List<ProcessHandle> family = browser.descendants().toList();
        browser.toHandle().destroyForcibly();
        family.forEach(ProcessHandle::destroyForcibly);
    }
}
