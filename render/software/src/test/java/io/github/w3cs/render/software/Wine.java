package io.github.w3cs.render.software;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexElement;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists calls for {@code player.c}, and runs that on Wine. */
final class Wine {
    private enum Call {
        ASSEMBLE,
        SURFACE,
        ATTACH,
        COPY,
        DEFAULTS,
        STATE,
        SHADER,
        TEXTURE,
        BIND,
        CLEAR,
        DRAW,
        READ
    }

    private final ByteArrayOutputStream calls = new ByteArrayOutputStream();

    /** Textures and surfaces, by their numbers. */
    private final List<Object> resources = new ArrayList<>();

    /** The answer is the bytecode, or empty. */
    void assemble(String text) {
        call(Call.ASSEMBLE, IntStream.of(), Blob.adopt((text + '\0').getBytes(StandardCharsets.US_ASCII)));
    }

    /** The answer is the pixels, or empty if a call was refused. */
    void render(Frame frame) {
        for (Command command : frame.commands()) {
            set(command.state(), frame);
            if (command instanceof Copy copy) {
                call(
                        Call.COPY,
                        Stream.of(
                                        place(copy.source()),
                                        corners(copy.from()),
                                        place(copy.target()),
                                        corners(copy.to()),
                                        IntStream.of(copy.filter().id()))
                                .flatMapToInt(words -> words));
            } else if (command instanceof Clear clear) {
                call(Call.CLEAR, IntStream.of(clear.flags(), clear.color()));
            } else if (command instanceof Draw draw) {
                List<VertexElement> elements = draw.layout().elements();
                Blob indices =
                        draw.indices() == null ? Blob.EMPTY : draw.indices().blob();
                IntStream head = IntStream.of(
                        draw.primitive().id(),
                        draw.primitiveCount(),
                        draw.layout().stride(),
                        draw.vertexCount(),
                        indices.size(),
                        elements.size());
                call(
                        Call.DRAW,
                        IntStream.concat(head, elements.stream().mapToInt(VertexElement::word)),
                        draw.vertices(),
                        indices);
            }
        }
        call(Call.READ, place(Surface.backBuffer(frame.width(), frame.height()).image()));
    }

    private IntStream place(SurfaceImage image) {
        return IntStream.of(numberOf(image.surface()), image.face(), image.level());
    }

    private static IntStream corners(Rect area) {
        return IntStream.of(area.left(), area.top(), area.right(), area.bottom());
    }

    private int numberOf(Surface surface) {
        if (!resources.contains(surface)) {
            call(
                    Call.SURFACE,
                    IntStream.of(
                            resources.size(),
                            surface.layers().shape().id(),
                            surface.format().id(),
                            surface.width(),
                            surface.height(),
                            surface.levels(),
                            surface.samples(),
                            surface.format().isDepth() ? 1 : 0));
            resources.add(surface);
        }
        return resources.indexOf(surface);
    }

    private void set(State state, Frame frame) {
        call(Call.DEFAULTS, IntStream.of());
        List<SurfaceImage> images = state.targets(frame.width(), frame.height()).images();
        for (int i = 0; i < images.size(); i++) {
            int slot = images.get(i).surface().format().isDepth() ? Targets.MAX_COLORS : i;
            call(Call.ATTACH, IntStream.concat(IntStream.of(slot), place(images.get(i))));
        }
        for (StateKind kind : EnumSet.complementOf(EnumSet.of(StateKind.TARGET, StateKind.SAMPLED_SURFACE))) {
            StateTable table = state.table(kind);
            IntStream.range(0, table.size()).forEach(entry -> {
                IntStream key = IntStream.of(
                        List.of(StateKind.values()).indexOf(kind),
                        kind.unit(table.slot(entry)),
                        kind.id(table.slot(entry)));
                call(
                        Call.STATE,
                        IntStream.concat(key, IntStream.range(0, kind.words()).map(word -> table.word(entry, word))));
            });
        }
        Stream.of(state.vertexShader(), state.pixelShader())
                .filter(Objects::nonNull)
                .forEach(shader -> call(Call.SHADER, IntStream.of(), shader));
        for (int sampler = 0; sampler < State.SAMPLERS; sampler++) {
            Texture texture = state.texture(sampler);
            if (state.surface(sampler) != null) {
                call(Call.BIND, IntStream.of(sampler, numberOf(state.surface(sampler))));
            } else if (texture != null) {
                call(Call.BIND, IntStream.of(sampler, numberOf(texture)));
            }
        }
    }

    private int numberOf(Texture texture) {
        if (!resources.contains(texture)) {
            Layers layers = texture.layers();
            TextureFormat format = texture.format();
            call(
                    Call.TEXTURE,
                    IntStream.of(
                            resources.size(),
                            layers.shape().id(),
                            format.id(),
                            texture.width(),
                            layers.depth(),
                            texture.levels().size(),
                            format.blockBytes()),
                    texture.levels().toArray(Blob[]::new));
            resources.add(texture);
        }
        return resources.indexOf(texture);
    }

    private void call(Call call, IntStream arguments, Blob... data) {
        int[] words = arguments.toArray();
        ByteBuffer head = ByteBuffer.allocate(8 + 4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
        head.asIntBuffer()
                .put(List.of(Call.values()).indexOf(call))
                .put(4 * words.length + Stream.of(data).mapToInt(Blob::size).sum())
                .put(words);
        calls.writeBytes(head.array());
        Stream.of(data).forEach(blob -> calls.writeBytes(blob.backingArray()));
    }

    /** Returns the answers in order. */
    Iterator<Blob> run(Path folder) throws IOException, InterruptedException {
        Files.write(folder.resolve("calls"), calls.toByteArray());
        try (InputStream source = Wine.class.getResourceAsStream("player.c")) {
            Files.copy(source, folder.resolve("player.c"));
        }
        String script =
                "winegcc -O1 -mno-cygwin -o player player.c -ld3d9 -luser32 && xvfb-run -a -s '-screen 0 640x480x24 -nolisten tcp'"
                        + " sh -c 'wine player.exe.so; status=$?; wineserver -w; exit $status'";
        var command = new ProcessBuilder("sh", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        // Without these three, Wine downloads nothing and adds no menu entries.
        command.environment().put("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command.environment()
                .put(
                        "WINEPREFIX",
                        Path.of("target/wine-prefix").toAbsolutePath().toString());
        command.environment()
                .putAll(Map.of("WINEDEBUG", "-all", "WINE_D3D_CONFIG", "csmt=0", "LIBGL_ALWAYS_SOFTWARE", "1"));
        Process process = command.start();
        String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(log).isZero();
        Blob all = Blob.adopt(Files.readAllBytes(folder.resolve("answers")));
        List<Blob> answers = new ArrayList<>();
        for (int at = 0; at < all.size(); at += 4 + all.intAt(at)) {
            answers.add(Blob.copyOf(all.backingArray(), at + 4, all.intAt(at)));
        }
        return answers.iterator();
    }
}
