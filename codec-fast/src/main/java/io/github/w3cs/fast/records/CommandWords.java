package io.github.w3cs.fast.records;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Any command but a draw as the words of its record, which version 1 sends as they are and version 2 in a call. */
public final class CommandWords {
    /** The words of one rectangle. */
    private static final int RECTANGLE = 4;

    private static final int CLEAR = Opcode.CLEAR.fixedBytes() / Integer.BYTES;
    private static final int SURFACE = StateKind.SAMPLED_SURFACE.words();
    private static final int IMAGE = StateKind.TARGET.words();

    private CommandWords() {}

    /** Returns the opcode of a command that is not a draw, and then the words of its record. */
    public static int[] write(Command command) {
        IntStream.Builder words = IntStream.builder().add(Opcode.ofCall(command).id());
        switch (command) {
            case Clear clear -> {
                words.add(clear.rectangles().size()).add(clear.flags()).add(clear.color());
                words.add(Float.floatToRawIntBits(clear.depth())).add(clear.stencil());
                clear.rectangles().forEach(rect -> write(rect, words));
            }
            case Copy copy -> {
                words.add(copy.filter().id());
                write(copy.source(), copy.from(), words);
                write(copy.target(), copy.to(), words);
            }
            case Load load -> write(load.surface(), words);
            case Query query -> words.add(query.kind().id()).add(query.id());
            case Draw draw -> throw new IllegalArgumentException("a draw has more than words");
        }
        return words.build().toArray();
    }

    private static void write(SurfaceImage image, Rect part, IntStream.Builder words) {
        write(image.surface(), words);
        write(part, words.add(image.face()).add(image.level()));
    }

    private static void write(Surface surface, IntStream.Builder words) {
        words.add(surface.id()).add(surface.format().id()).add(surface.width()).add(surface.height());
        words.add(surface.layers().shape().id()).add(surface.levels()).add(surface.samples());
    }

    private static void write(Rect rect, IntStream.Builder words) {
        words.add(rect.left()).add(rect.top()).add(rect.right()).add(rect.bottom());
    }

    /**
     * Reads the words of a record.
     *
     * @throws IllegalArgumentException if they are no command, or a draw
     */
    public static Command read(Opcode opcode, State state, IntUnaryOperator words) {
        return switch (opcode) {
            case CLEAR -> clear(state, 0, words);
            case CLEAR_RECTANGLES -> clear(state, rectangleCount(words.applyAsInt(0)), words);
            case COPY_SURFACE -> copy(words);
            case LOAD_SURFACE -> load(state.texture(0), words);
            case QUERY ->
                new Query(
                        D3dValue.require(Query.Kind.values(), words.applyAsInt(0), "kind of query"),
                        words.applyAsInt(1));
            default ->
                throw opcode.callRule() == null
                        ? new IllegalArgumentException(opcode + " is not a command")
                        : new IllegalStateException("add a case for " + opcode + " to CommandWords.read");
        };
    }

    private static int rectangleCount(int count) {
        if (count < 1 || count > Clear.MAX_RECTANGLES) {
            throw new IllegalArgumentException("a clear cannot have " + count + " rectangles");
        }
        return count;
    }

    private static Copy copy(IntUnaryOperator words) {
        int second = 1 + IMAGE + RECTANGLE;
        TextureFilter filter = D3dValue.require(TextureFilter.values(), words.applyAsInt(0), "filter");
        return new Copy(
                image(words, 1), rect(words, 1 + IMAGE), image(words, second), rect(words, second + IMAGE), filter);
    }

    private static Load load(@Nullable Texture texture, IntUnaryOperator words) {
        if (texture == null) {
            throw new IllegalArgumentException("stage 0 has no texture to load");
        }
        return new Load(surface(words, 0), texture);
    }

    private static Clear clear(State state, int count, IntUnaryOperator words) {
        List<Rect> rectangles = new ArrayList<>();
        for (int at = CLEAR; rectangles.size() < count; at += RECTANGLE) {
            rectangles.add(rect(words, at));
        }
        float depth = Float.intBitsToFloat(words.applyAsInt(3));
        return new Clear(state, words.applyAsInt(1), words.applyAsInt(2), depth, words.applyAsInt(4), rectangles);
    }

    private static Rect rect(IntUnaryOperator words, int at) {
        return new Rect(
                words.applyAsInt(at), words.applyAsInt(at + 1), words.applyAsInt(at + 2), words.applyAsInt(at + 3));
    }

    private static SurfaceImage image(IntUnaryOperator words, int at) {
        return surface(words, at).image(words.applyAsInt(at + SURFACE), words.applyAsInt(at + SURFACE + 1));
    }

    private static Surface surface(IntUnaryOperator words, int at) {
        return new Surface(
                words.applyAsInt(at),
                D3dValue.require(SurfaceFormat.values(), words.applyAsInt(at + 1), "surface format"),
                words.applyAsInt(at + 2),
                words.applyAsInt(at + 3),
                new Layers(D3dValue.require(Layers.Shape.values(), words.applyAsInt(at + 4), "shape"), 1),
                words.applyAsInt(at + 5),
                words.applyAsInt(at + 6));
    }
}
