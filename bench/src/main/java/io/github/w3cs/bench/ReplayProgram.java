package io.github.w3cs.bench;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.proxy.Architecture;
import io.github.w3cs.proxy.build.WindowsCompiler;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The Windows program of {@code replay.c}, with a scene for it to play. That file describes the script. */
final class ReplayProgram {
    private static final List<String> IMPORTS = List.of(
            "kernel32 CreateFileA ExitProcess GetFileSize GetStdHandle GetSystemTimePreciseAsFileTime ReadFile Sleep",
            "kernel32 VirtualAlloc WriteFile",
            "user32 CreateWindowExA DispatchMessageA PeekMessageA",
            "msvcrt __getmainargs atoi memcpy memset",
            "d3d9 Direct3DCreate9");
    private static final long TICKS_FROM_1601_TO_1970 = 116_444_736_000_000_000L;
    private static final int NANOS_A_TICK = 100;

    /** What the program does with a frame. */
    enum Mode {
        /** Draws and presents it, as a game does. */
        PRESENT,
        /** Makes only the calls that the proxy passes on to Wine, which is all but clears, draws and Present. */
        IDLE,
        /** Draws it, and writes its pixels to standard output. */
        PIXELS
    }

    /** When a frame's calls began, when Present was called and when it returned, in nanoseconds since 1970. */
    record Moments(long start, long present, long end) {}

    private enum Op {
        LOOP,
        CREATE_TEXTURE,
        CREATE_BUFFER,
        UPLOAD,
        FILL,
        SET_TEXTURE,
        SET_VERTICES,
        CLEAR,
        DRAW,
        BEGIN_SCENE,
        PRESENT,
        RENDER,
        STAGE,
        SAMPLER,
        TRANSFORM,
        MATERIAL,
        LIGHT,
        LIGHT_ENABLE,
        VIEWPORT,
        SCISSOR
    }

    final int width;
    final int height;
    final int frames;
    final double draws;

    private final Path program;
    private final Path script;
    private final Path moments;

    ReplayProgram(List<Frame> scene, Path folder) throws IOException {
        width = scene.getFirst().width();
        height = scene.getFirst().height();
        frames = scene.size();
        draws = scene.stream().mapToInt(frame -> frame.draws().size()).average().orElseThrow();
        program = folder.resolve("replay.exe");
        script = folder.resolve("replay.calls");
        moments = folder.resolve("replay.moments");
        compile(folder);
        SceneCalls calls = new SceneCalls(scene);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(script))) {
            for (List<Call> part : List.of(calls.opening, calls.loop)) {
                for (Call call : part) {
                    write(out, call);
                }
                write(out, Op.LOOP, Blob.EMPTY);
            }
        }
    }

    private void compile(Path folder) throws IOException {
        Path source = folder.resolve("replay.c");
        try (InputStream text = Objects.requireNonNull(ReplayProgram.class.getResourceAsStream("replay.c"))) {
            Files.copy(text, source, StandardCopyOption.REPLACE_EXISTING);
        }
        Architecture own = System.getProperty("os.arch").equals("aarch64") ? Architecture.ARM64 : Architecture.X86_64;
        new WindowsCompiler(own, folder.resolve("lib"))
                .compile(IMPORTS, List.of(source.toString(), "-o", program.toString()));
    }

    /** Returns the program with its arguments. It says "go" on standard error after the warm-up, and then "done". */
    List<String> command(Mode mode, int fps, int warmUp, int count) {
        return Stream.of(
                        program,
                        "Z:" + script,
                        "Z:" + moments,
                        mode.name().toLowerCase(Locale.ROOT),
                        width,
                        height,
                        fps,
                        warmUp,
                        count)
                .map(String::valueOf)
                .toList();
    }

    /** Returns those of the last run's frames after its warm-up. */
    List<Moments> moments() throws IOException {
        ByteBuffer ticks = ByteBuffer.wrap(Files.readAllBytes(moments)).order(LITTLE_ENDIAN);
        return Stream.generate(() -> new Moments(nanos(ticks), nanos(ticks), nanos(ticks)))
                .limit(ticks.remaining() / (3 * Long.BYTES))
                .toList();
    }

    private static long nanos(ByteBuffer ticks) {
        return (ticks.getLong() - TICKS_FROM_1601_TO_1970) * NANOS_A_TICK;
    }

    private static void write(OutputStream out, Call call) throws IOException {
        switch (call) {
            case Call.CreateTexture(int resource, Texture shape) ->
                write(
                        out,
                        Op.CREATE_TEXTURE,
                        Blob.EMPTY,
                        resource,
                        shape.width(),
                        shape.height(),
                        shape.levels().size(),
                        shape.format().id());
            case Call.CreateBuffer buffer -> {
                IndexFormat format = buffer.format();
                int dynamic = buffer.dynamic() ? 1 : 0;
                write(
                        out,
                        Op.CREATE_BUFFER,
                        Blob.EMPTY,
                        buffer.resource(),
                        buffer.bytes(),
                        dynamic,
                        format == null ? 0 : format.id());
            }
            case Call.Upload(int resource, Texture content) -> {
                for (int level = 0; level < content.levels().size(); level++) {
                    int rowBytes = content.format().rowBytes(content.width(level));
                    write(out, Op.UPLOAD, content.levels().get(level), resource, level, rowBytes);
                }
            }
            case Call.Fill(int resource, int offset, int flags, Blob content) ->
                write(out, Op.FILL, content, resource, offset, flags);
            case Call.SetState(State _, StateTable table, int entry) -> {
                int slot = table.slot(entry);
                IntStream value = IntStream.range(0, table.kind().words()).map(word -> table.word(entry, word));
                Op op = Op.valueOf(table.kind().name().replace("WORLD", "TRANSFORM"));
                IntStream name =
                        IntStream.of(table.kind().unit(slot), table.kind().id(slot));
                write(out, op, Blob.EMPTY, IntStream.concat(name, value).toArray());
            }
            case Call.SetTexture(int stage, int resource) -> write(out, Op.SET_TEXTURE, Blob.EMPTY, resource, stage);
            case Call.SetVertices(int resource, int offset, int stride, int fvf) ->
                write(out, Op.SET_VERTICES, Blob.EMPTY, resource, offset, stride, fvf);
            case Call.ClearTargets(Clear clear) ->
                write(
                        out,
                        Op.CLEAR,
                        Blob.EMPTY,
                        clear.flags(),
                        clear.color(),
                        Float.floatToIntBits(clear.depth()),
                        clear.stencil());
            case Call.DrawPrimitives draw ->
                write(
                        out,
                        Op.DRAW,
                        Blob.EMPTY,
                        draw.indices(),
                        draw.type().id(),
                        draw.count(),
                        draw.firstIndex(),
                        draw.minVertex(),
                        draw.vertices());
            case Call.BeginScene() -> write(out, Op.BEGIN_SCENE, Blob.EMPTY);
            case Call.Present() -> write(out, Op.PRESENT, Blob.EMPTY);
        }
    }

    @SuppressWarnings("EnumOrdinal") // replay.c lists them in the same order
    private static void write(OutputStream out, Op op, Blob bytes, int... words) throws IOException {
        ByteBuffer head =
                ByteBuffer.allocate(Integer.BYTES * (3 + words.length)).order(LITTLE_ENDIAN);
        head.asIntBuffer().put(op.ordinal()).put(words.length).put(bytes.size()).put(words);
        out.write(head.array());
        out.write(bytes.backingArray());
        out.write(new byte[-bytes.size() & (Integer.BYTES - 1)]);
    }
}
