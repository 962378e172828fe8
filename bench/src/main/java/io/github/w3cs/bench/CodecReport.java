package io.github.w3cs.bench;

import io.github.w3cs.frame.Frame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tables of the codecs and their peers, through the API. */
final class CodecReport {

    private CodecReport() {}

    static void sizes(List<String> scenes) throws IOException {
        Table table = new Table(
                "Bytes a frame",
                "Scene",
                "Version 2",
                "Version 2, exact",
                "Version 1",
                "Zstandard",
                "meshoptimizer",
                "Best peer ÷ exact");
        for (String scene : scenes) {
            List<Frame> frames = Scenes.load(scene);
            long exact = meanBytes("v2-exact", frames);
            long zstd = meanBytes("zstd", frames);
            long meshopt = meanBytes("meshopt", frames);
            table.row(
                    Scenes.label(scene),
                    meanBytes("v2", frames),
                    exact,
                    meanBytes("v1", frames),
                    zstd,
                    meshopt,
                    (double) Math.min(zstd, meshopt) / exact);
        }
    }

    private static long meanBytes(String contender, List<Frame> frames) throws IOException {
        return meanBytes(Contender.named(contender, frames, new TimedZstandard()), frames.size());
    }

    /** Encodes a scene, and returns the mean size of its frames after the warm-up. */
    static long meanBytes(Contender contender, int frames) throws IOException {
        long bytes = 0;
        try (Contender.Pass pass = contender.encode()) {
            for (int frame = 0; frame < frames; frame++) {
                long sent = pass.step(frame);
                bytes += frame < Scenes.WARM_UP_FRAMES ? 0 : sent;
            }
        }
        return bytes / (frames - Scenes.WARM_UP_FRAMES);
    }

    static void times(List<String> scenes, List<String> contenders) throws IOException {
        Table table = new Table(
                "Codecs through the API, ms a frame",
                "Scene, codec",
                "Encode",
                "worst",
                "in Zstandard",
                "Decode",
                "worst",
                "in Zstandard",
                "Allocated ÷ new content");
        for (String scene : scenes) {
            for (String contender : contenders) {
                Map<String, String> parameters = Map.of("scene", scene, "contender", contender);
                boolean decodesOnly = contender.endsWith("reference");
                List<Object> row = new ArrayList<>(List.of(Scenes.label(scene) + ", " + contender));
                row.addAll(
                        decodesOnly ? List.of("", "", "") : times(Jmh.run(CodecBenchmark.class, "encode", parameters)));
                Jmh decode = Jmh.run(CodecBenchmark.class, "decode", parameters);
                row.addAll(times(decode));
                row.add(decode.median("newContentBytes") == 0 ? "" : decode.ratio("allocatedBytes", "newContentBytes"));
                table.row(row.toArray());
            }
        }
    }

    private static List<Object> times(Jmh run) {
        double zstandard = run.millis("zstandardNanos");
        return List.of(
                run.millis("nanos"), run.median("worstNanos") / Jmh.NANOS_PER_MILLI, zstandard == 0 ? "" : zstandard);
    }
}
