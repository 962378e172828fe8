package io.github.w3cs.bench;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.fixtures.shaded.DeferredScene;
import io.github.w3cs.fixtures.shaded.ShaderScene;
import io.github.w3cs.fixtures.shaded.ShadowScene;
import io.github.w3cs.fixtures.shaded.SwarmScene;
import io.github.w3cs.fixtures.trace.SampleTrace;
import io.github.w3cs.fixtures.trace.TraceWriter;
import io.github.w3cs.fixtures.trace.TraceWriter.Out;
import io.github.w3cs.frame.Frame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The inputs of the benchmarks: generated scenes by name, and captures by path. */
final class Scenes {
    /** Means leave out this many frames at the start, where a session is still cold. */
    static final int WARM_UP_FRAMES = Effort.isShort() ? 16 : 40;

    /** The usual demo scene, a tiny one, one ten times as long, and one ten times as busy. */
    static final List<String> GENERATED = List.of("tiny", "demo", "long", "busy");

    /** Short scenes with programmable shaders, for timing renderers. */
    static final List<String> SHADED = Stream.concat(
                    Stream.of(ShaderScene.values()).map(ShaderScene::key),
                    Stream.of("shadow-passes", "deferred", "depth-shadows", "instancing"))
            .toList();

    private static final int SHADED_FRAMES = 4;
    private static final int TRACE_CHUNK_BYTES = 1 << 20;
    private static final long SEED = 2027; // not the seed of the demo, which tuning has seen
    private static final int FRAMES = Effort.isShort() ? WARM_UP_FRAMES + 8 : 120;

    private Scenes() {}

    /** Returns the captures in a folder, or none if there is no such folder. */
    static List<String> capturesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.toAbsolutePath().normalize().toString())
                    .filter(name -> name.endsWith(".w3cs") || name.endsWith(".w3cs.zst"))
                    .sorted()
                    .toList();
        }
    }

    /** Returns a scene if it is one, so that a slip of the keyboard shows before hours of work. */
    static String checked(String scene) {
        if (!GENERATED.contains(scene) && !SHADED.contains(scene) && !Files.isRegularFile(Path.of(scene))) {
            throw new IllegalArgumentException(
                    "the scene '" + scene + "' is neither a file nor one of " + GENERATED + " or " + SHADED);
        }
        return scene;
    }

    /** Returns what tables call a scene. */
    static String label(String scene) {
        return scene.substring(scene.lastIndexOf('/') + 1).replaceFirst("\\..*", "");
    }

    static List<Frame> load(String scene) throws IOException {
        for (ShaderScene shaded : ShaderScene.values()) {
            if (shaded.key().equals(scene)) {
                return shaded.frames(SHADED_FRAMES, 1600, 1200);
            }
        }
        return switch (scene) {
            case "shadow-passes" -> new ShadowScene(SHADED_FRAMES, ShadowScene.ROCKS, 1600, 1200).toList();
            case "depth-shadows" -> new SwarmScene(100, 1600, 1200).frames(SHADED_FRAMES);
            case "instancing" -> new SwarmScene(5000, 1600, 1200).frames(SHADED_FRAMES);
            case "deferred" -> List.of(DeferredScene.frame(1600, 1200));
            default -> GENERATED.contains(scene) ? generated(scene).toList() : read(Path.of(scene));
        };
    }

    private static DemoScene generated(String scene) {
        return switch (scene) {
            case "tiny" -> new DemoScene(SEED, WARM_UP_FRAMES + 4, 0, 320, 180);
            case "long" -> new DemoScene(SEED, 10 * FRAMES);
            case "busy" -> new DemoScene(SEED, FRAMES, 10 * DemoScene.CROWD);
            default -> new DemoScene(SEED, FRAMES);
        };
    }

    /** Returns a scene's capture, which is written into a folder if it is generated. */
    static Path capture(String scene, Path folder) throws IOException {
        if (!GENERATED.contains(scene)) {
            return Path.of(scene);
        }
        return write(generated(scene), folder.resolve(scene + ".w3cs"));
    }

    /** Returns a scene's frames, which are made as they are needed if it is generated. */
    static Iterable<Frame> frames(String scene) throws IOException {
        return GENERATED.contains(scene) ? generated(scene) : read(Path.of(scene));
    }

    /** Writes a plain capture, and returns its file. */
    static Path write(Iterable<Frame> frames, Path file) throws IOException {
        try (FrameWriter writer =
                new FrameWriter(Files.newOutputStream(file), Codec.preferred(), EncoderOptions.plainCapture())) {
            for (Frame frame : frames) {
                writer.write(frame);
            }
        }
        return file;
    }

    /** Returns an apitrace recording with as many frames and draws as a generated scene. Each draw is of a changed quad. */
    static byte[] trace(String scene) {
        DemoScene like = generated(scene);
        int draws = like.iterator().next().draws().size();
        SampleTrace trace = new SampleTrace(9);
        for (int frame = 0; frame < like.frames(); frame++) {
            trace.clear();
            for (int draw = 0; draw < draws; draw++) {
                trace.method("VertexBuffer", "Lock", SampleTrace.VERTICES, 0, 0, new Out(SampleTrace.MAPPED), 0)
                        .write(SampleTrace.floats(0, 0, 0, 0, 0, frame, draw))
                        .method("VertexBuffer", "Unlock", SampleTrace.VERTICES)
                        .draw();
            }
            trace.present();
        }
        byte[] events = trace.trace().events();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (int at = 0; at < events.length; at += TRACE_CHUNK_BYTES) {
            byte[] chunk =
                    TraceWriter.snappy(Arrays.copyOfRange(events, at, Math.min(events.length, at + TRACE_CHUNK_BYTES)));
            int magic = at == 0 ? 0 : "at".length();
            file.write(chunk, magic, chunk.length - magic);
        }
        return file.toByteArray();
    }

    private static List<Frame> read(Path file) throws IOException {
        List<Frame> frames = new ArrayList<>();
        try (FrameReader reader = FrameReader.open(file)) {
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                frames.add(frame);
            }
        }
        if (frames.size() <= WARM_UP_FRAMES) {
            throw new IOException(file + " needs more than " + WARM_UP_FRAMES + " frames");
        }
        return frames;
    }
}
