package io.github.w3cs.bench;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.StreamSupport;

/** The table of W3CS beside video: bytes, quality and the encoder's CPU time, all on the same frames. */
final class VideoReport {
    /** The pictures of a longer scene would take gigabytes. */
    private static final int MOST_FRAMES = 120;

    /** What a frame costs in one codec, and how true its picture is. */
    record Cost(String codec, long bytes, double psnr, double cpuMillis) {}

    private VideoReport() {}

    static void costs(List<String> scenes, Path folder) throws IOException, InterruptedException {
        Table table = new Table(
                "Beside video, per frame",
                "Scene",
                "Codec",
                "Bytes",
                "PSNR, dB",
                "Encoder CPU ms",
                "Best video ÷ this");
        for (String scene : scenes) {
            List<Frame> frames = StreamSupport.stream(Scenes.frames(scene).spliterator(), false)
                    .limit(MOST_FRAMES)
                    .toList();
            List<Cost> costs = new ArrayList<>();
            try (Renderer renderer = Renderers.open(
                            "software",
                            frames.getFirst().width(),
                            frames.getFirst().height());
                    Footage footage = new Footage(
                            frames, renderer, folder.toAbsolutePath().resolve("footage.bgra"))) {
                for (VideoPeer peer : VideoPeer.values()) {
                    costs.add(peer.cost(footage));
                }
                long best = costs.stream().mapToLong(Cost::bytes).min().orElseThrow();
                for (Fidelity fidelity : Fidelity.values()) {
                    String name = "W3CS, " + fidelity.name().toLowerCase(Locale.ROOT);
                    costs.add(cost(name, EncoderOptions.defaults().withFidelity(fidelity), frames, renderer, footage));
                }
                for (Cost cost : costs) {
                    table.row(
                            Scenes.label(scene),
                            cost.codec(),
                            cost.bytes(),
                            Double.isInfinite(cost.psnr()) ? "same" : String.format(Locale.ROOT, "%.1f", cost.psnr()),
                            cost.cpuMillis(),
                            (double) best / cost.bytes());
                }
            }
        }
    }

    private static Cost cost(
            String name, EncoderOptions options, List<Frame> frames, Renderer renderer, Footage footage)
            throws IOException {
        var contender = new CodecContender(frames, options, Codec.preferred(), Codec.preferred());
        CodecReport.meanBytes(contender, frames.size()); // so that the timed pass runs compiled code
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long start = threads.getCurrentThreadCpuTime();
        long bytes = CodecReport.meanBytes(contender, frames.size());
        double cpuMillis = (double) (threads.getCurrentThreadCpuTime() - start) / Jmh.NANOS_PER_MILLI / frames.size();
        List<Frame> decoded = contender.decoded();
        return new Cost(name, bytes, footage.psnrOf(frame -> renderer.render(decoded.get(frame))), cpuMillis);
    }
}
