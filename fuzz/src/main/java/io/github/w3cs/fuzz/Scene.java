package io.github.w3cs.fuzz;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Frames that follow from each other as a game's do, with whatever oddities the input chooses. */
final class Scene {
    private static final int MOST_COMMANDS = 24;
    private static final List<StateKind> PLAIN_KINDS =
            Stream.of(StateKind.values()).filter(kind -> !kind.holdsSurfaces()).toList();

    private final Choices input;
    private final List<Command> commands = new ArrayList<>();
    private Cursor cursor = Cursor.NONE;
    private int width = 64;
    private int number;

    Scene(Choices input) {
        this.input = input;
        this.number = input.oneOf(List.of(0, 0, -3, Integer.MAX_VALUE - 2));
    }

    Frame next() {
        for (int edits = input.below(5); edits > 0 || commands.isEmpty(); edits--) {
            edit();
        }
        if (input.oneIn(2)) {
            commands.replaceAll(command -> command instanceof Draw draw ? moved(draw) : command);
        }
        number += input.oneIn(8) ? 1 + input.u8() : 1;
        return new Frame(number, width, 48, input.oneIn(32) ? List.of() : commands, cursor);
    }

    private void edit() {
        int action = commands.isEmpty() ? 0 : input.below(13);
        int at = commands.isEmpty() ? 0 : input.below(commands.size());
        State state = commands.isEmpty() ? State.DEFAULT : commands.get(at).state();
        switch (action) {
            case 0, 1, 2 -> commands.add(at, draw(state));
            case 3 ->
                commands.add(
                        at,
                        new Clear(
                                state, input.u8(), input.word(), Float.intBitsToFloat(input.word()), 1, rectangles()));
            case 4 -> commands.remove(at);
            case 12 -> commands.add(at, new SurfaceGenerator(input).command());
            case 5 -> commands.add(commands.get(at));
            case 6 -> {
                int side = input.below(3);
                cursor = new Cursor(input.word(), 0, side, 1, Blob.adopt(input.noise(4 * side)), input.oneIn(2));
                width += input.below(2);
            }
            default -> {
                if (commands.get(at) instanceof Draw draw) {
                    commands.set(at, draw.withState(changed(state)));
                }
            }
        }
        if (commands.size() > MOST_COMMANDS) {
            commands.removeFirst();
        }
    }

    private List<Rect> rectangles() {
        return Stream.generate(() -> new Rect(input.u8(), 0, input.word(), 9))
                .limit(input.oneIn(4) ? 2 : 0)
                .toList();
    }

    private State changed(State state) {
        StateBuilder builder = state.toBuilder();
        StateKind kind = input.oneOf(input.oneIn(3) ? PLAIN_KINDS : StateKind.BASIC);
        int slot = input.oneIn(4) ? input.u16() % kind.slots() : 0;
        int stage = input.oneIn(4) ? input.below(State.SAMPLERS) : 0;
        switch (input.below(8)) {
            case 0, 1 -> builder.set(kind, slot, words(kind.words()), 0);
            case 2 -> builder.unset(kind, slot);
            case 3 -> builder.texture(stage, input.oneIn(4) ? null : texture());
            case 4 -> builder.transform(TransformState.WORLD, rotation(input.u8() / 40f));
            case 7 -> new SurfaceGenerator(input).bind(builder);
            case 5 -> builder.vertexShader(shader()).pixelShader(shader());
            default -> builder.texture(stage, repainted(state.texture(stage)));
        }
        return builder.build();
    }

    private @Nullable Blob shader() {
        return input.oneIn(2) ? null : Blob.adopt(input.noise(input.below(40)));
    }

    private int[] words(int count) {
        int[] words = new int[count];
        Arrays.fill(words, input.word());
        words[input.below(count)] = input.word();
        return words;
    }

    private static float[] rotation(float angle) {
        float sin = (float) StrictMath.sin(angle);
        float cos = (float) StrictMath.cos(angle);
        return new float[] {cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, angle, 2, 3, 1};
    }

    private Texture texture() {
        TextureFormat format = input.oneOf(List.of(TextureFormat.values()));
        int across = 1 + input.below(input.oneIn(8) ? 100 : 12);
        int down = 1 + input.below(input.oneIn(8) ? 100 : 12);
        List<Blob> levels = IntStream.range(0, 1 + input.below(Texture.maxLevels(across, down)))
                .mapToObj(level -> Blob.adopt(
                        texels((int) format.imageBytes(Texture.shrink(across, level), Texture.shrink(down, level)))))
                .toList();
        return new Texture(input.below(3), format, across, down, levels);
    }

    private byte[] texels(int size) {
        byte[] texels = input.noise(size);
        if (input.oneIn(2)) {
            IntStream.range(0, size).forEach(i -> texels[i] = (byte) (i / 8 + (texels[i] & 1)));
        }
        return texels;
    }

    private @Nullable Texture repainted(@Nullable Texture texture) {
        if (texture == null) {
            return null;
        }
        int level = input.below(texture.levels().size());
        byte[] texels = texture.levels().get(level).toByteArray();
        texels[input.u16() % texels.length]++;
        return texture.withLevel(level, Blob.adopt(texels));
    }

    private Draw draw(State state) {
        VertexLayout layout = input.oneOf(BlobGenerator.LAYOUTS);
        PrimitiveType primitive = input.oneOf(List.of(PrimitiveType.values()));
        int elements = (int) primitive.elementCount(input.below(input.oneIn(4) ? 60 : 5));
        if (input.oneIn(2)) {
            return new Draw(state, primitive, layout, vertices(layout, elements));
        }
        int count = 1 + input.below(input.oneIn(4) ? 120 : 8);
        IndexFormat format = input.oneOf(List.of(IndexFormat.values()));
        int min = input.oneIn(3)
                ? Math.min(
                        input.word() & Integer.MAX_VALUE,
                        format == IndexFormat.INDEX16 ? 0x10000 - count : Integer.MAX_VALUE)
                : 0;
        byte[] noise = input.noise(elements);
        int[] indices = IntStream.range(0, elements)
                .map(i -> min + Byte.toUnsignedInt(noise[i]) % count)
                .toArray();
        return new Draw(state, primitive, layout, vertices(layout, count), Indices.of(format, indices), min);
    }

    private Blob vertices(VertexLayout layout, int count) {
        ByteBuffer words = ByteBuffer.wrap(input.noise(count * layout.stride())).order(ByteOrder.LITTLE_ENDIAN);
        if (!input.oneIn(4)) {
            float scale = Math.scalb(1f, input.oneOf(List.of(-31, -31, -24, -40, 90)));
            for (int at = 0; at + Float.BYTES <= words.limit(); at += Float.BYTES) {
                words.putFloat(at, words.getInt(at) * scale);
            }
        }
        return Blob.adopt(words.array());
    }

    private Draw moved(Draw draw) {
        ByteBuffer words = ByteBuffer.wrap(draw.vertices().toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
        int how = input.below(8);
        if (how == 7 && words.limit() >= Float.BYTES) {
            words.putInt(input.u16() % (words.limit() / Float.BYTES) * Float.BYTES, input.word());
        }
        float step = Math.scalb(1f, 2 - 3 * how);
        for (int at = 0; how > 0 && how < 6 && at + Float.BYTES <= words.limit(); at += Float.BYTES) {
            words.putFloat(at, words.getFloat(at) * (1 + step / 8) + step);
        }
        return how == 0 ? draw : draw.withVertices(Blob.adopt(words.array()));
    }
}
