package io.github.w3cs.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The renderers' times, beside those of a program that replays the same capture through Wine's Direct3D 9. */
final class RenderReport {
    private static final Pattern PEER_TIME = Pattern.compile("\\bms_per_frame=([0-9.]+)");

    private RenderReport() {}

    static void times(Path folder, List<String> scenes, List<String> renderers, Path peer)
            throws IOException, InterruptedException {
        Table table = new Table(
                "Rendering with readback, per frame",
                "Scene",
                "Renderer",
                "ms",
                "CPU ms",
                "Bytes allocated",
                "Wine ms",
                "Times as fast");
        for (String scene : scenes) {
            double wine = Files.isExecutable(peer) ? peerMillis(peer, Scenes.capture(scene, folder)) : Double.NaN;
            for (String renderer : renderers) {
                Jmh run = measure(scene, renderer);
                double millis = run.millis("nanos");
                table.row(
                        Scenes.label(scene),
                        renderer,
                        millis,
                        run.millis("cpuNanos"),
                        Math.round(run.ratio("allocatedBytes", "frames")),
                        Double.isNaN(wine) ? "not run" : wine,
                        Double.isNaN(wine) ? "" : wine / millis);
            }
        }
    }

    static void shaders(List<String> scenes) throws IOException {
        Table table = new Table(
                "Programmable shaders at 1600x1200 with readback, per frame",
                "Scene",
                "Software ms",
                "CPU ms",
                "GL ms",
                "CPU ms",
                "Times as fast");
        for (String scene : scenes) {
            Jmh software = measure(scene, "software");
            Jmh gl = measure(scene, "gl");
            table.row(
                    Scenes.label(scene),
                    software.millis("nanos"),
                    software.millis("cpuNanos"),
                    gl.millis("nanos"),
                    gl.millis("cpuNanos"),
                    gl.millis("nanos") / software.millis("nanos"));
        }
    }

    private static Jmh measure(String scene, String renderer) throws IOException {
        return Jmh.run(RenderBenchmark.class, "draw", Map.of("scene", scene, "renderer", renderer));
    }

    private static double peerMillis(Path peer, Path capture) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(peer.toString(), "--bench", "--passes", "3", capture.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        Matcher time = PEER_TIME.matcher(output);
        if (process.waitFor() != 0 || !time.find()) {
            throw new IOException(peer + " failed on " + capture + ": " + output);
        }
        return Double.parseDouble(time.group(1));
    }
}
