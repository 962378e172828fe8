package io.github.w3cs.reference.v1;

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
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.reference.transport.Checks;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Any command but a draw as an opcode and the words of its record, which are also a call of version 2. */
public final class Calls {
    private Calls() {}

    /** {@return the opcode, and then the words of the record} */
    public static int[] words(Command command) {
        Stream<?> fields = switch (command) {
            case Clear clear ->
                Stream.concat(
                        Stream.of(
                                clear.rectangles().size(),
                                clear.flags(),
                                clear.color(),
                                Float.floatToRawIntBits(clear.depth()),
                                clear.stencil()),
                        clear.rectangles().stream());
            case Copy copy -> Stream.of(copy.filter(), copy.source(), copy.from(), copy.target(), copy.to());
            case Load load -> Stream.of(load.surface());
            case Query query -> Stream.of(query.kind(), query.id());
            case Draw draw -> throw new IllegalArgumentException("a draw has more than words");
        };
        return IntStream.concat(IntStream.of(Opcode.ofCall(command).id()), fields.flatMapToInt(Calls::flatten))
                .toArray();
    }

    private static IntStream flatten(Object field) {
        return switch (field) {
            case D3dValue value -> IntStream.of(value.id());
            case Rect rect -> IntStream.of(rect.left(), rect.top(), rect.right(), rect.bottom());
            case SurfaceImage image ->
                IntStream.concat(flatten(image.surface()), IntStream.of(image.face(), image.level()));
            case Surface s ->
                IntStream.of(
                        s.id(),
                        s.format().id(),
                        s.width(),
                        s.height(),
                        s.layers().shape().id(),
                        s.levels(),
                        s.samples());
            default -> IntStream.of((Integer) field);
        };
    }

    /** {@return the command with an opcode and these words} What 8.8, 8.9 or 8.13 to 8.15 refuse breaks the rule named. */
    public static Command command(int opcode, PrimitiveIterator.OfInt words, State state, Rule rule)
            throws W3csException {
        Opcode known = Checks.present(Opcode.find(opcode), rule, "opcode " + opcode + " is unknown");
        Checks.require(known.callRule() != null, rule, "opcode " + opcode + " is not a call");
        try {
            return switch (known) {
                case CLEAR -> clear(words, state, false);
                case CLEAR_RECTANGLES -> clear(words, state, true);
                case COPY_SURFACE -> {
                    TextureFilter filter = D3dValue.require(TextureFilter.values(), words.nextInt(), "filter");
                    yield new Copy(image(words), rect(words), image(words), rect(words), filter);
                }
                case LOAD_SURFACE ->
                    new Load(surface(words), Checks.present(state.texture(0), rule, "stage 0 has no texture to load"));
                case QUERY ->
                    new Query(D3dValue.require(Query.Kind.values(), words.nextInt(), "kind of query"), words.nextInt());
                default -> throw new IllegalStateException("add a case for " + known + " to Calls.command");
            };
        } catch (IllegalArgumentException e) { // how the types of a frame refuse what those rules do
            throw new W3csException(rule, String.valueOf(e.getMessage()));
        }
    }

    private static Clear clear(PrimitiveIterator.OfInt words, State state, boolean hasRectangles) {
        int count = words.nextInt();
        if (hasRectangles && (count < 1 || count > Clear.MAX_RECTANGLES)) {
            throw new IllegalArgumentException("a clear cannot have " + count + " rectangles");
        }
        return new Clear(
                state,
                words.nextInt(),
                words.nextInt(),
                Float.intBitsToFloat(words.nextInt()),
                words.nextInt(),
                Stream.generate(() -> rect(words))
                        .limit(hasRectangles ? count : 0)
                        .toList());
    }

    private static Rect rect(PrimitiveIterator.OfInt words) {
        return new Rect(words.nextInt(), words.nextInt(), words.nextInt(), words.nextInt());
    }

    private static SurfaceImage image(PrimitiveIterator.OfInt words) {
        return new SurfaceImage(surface(words), words.nextInt(), words.nextInt());
    }

    /** Rule 8.12. */
    private static Surface surface(PrimitiveIterator.OfInt words) {
        return new Surface(
                words.nextInt(),
                D3dValue.require(SurfaceFormat.values(), words.nextInt(), "surface format"),
                words.nextInt(),
                words.nextInt(),
                new Layers(D3dValue.require(Layers.Shape.values(), words.nextInt(), "shape"), 1),
                words.nextInt(),
                words.nextInt());
    }
}
