package io.github.w3cs.fast.v2;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Small scenes that move as kinds of games do. Their clock is uneven, so no pose ever repeats. */
final class Games {
    static final VertexLayout LIT = VertexLayout.of(Fvf.XYZ | Fvf.NORMAL | Fvf.TEX1);
    private static final VertexLayout SCREEN = VertexLayout.of(Fvf.XYZRHW | Fvf.DIFFUSE | Fvf.TEX1);
    private static final int VERTICES = 240;
    private static final int FLOATS = 8;
    private static final int BONES = 10;
    private static final Indices TRIANGLES = Indices.of(
            IndexFormat.INDEX16,
            IntStream.range(0, 3 * (VERTICES - 2)).map(i -> i / 3 + i % 3).toArray());

    private Games() {}

    /** Units that blend between keyframes in model space. */
    static Frame keyframed(int number) {
        return frame(number, 8, unit -> {
            float phase = (seconds(number) * 4 + unit * 0.77f) % 6;
            float[] from = mesh((int) phase);
            float[] to = mesh(((int) phase + 1) % 6);
            for (int i = 0; i < from.length; i++) {
                from[i] += (to[i] - from[i]) * (phase % 1);
            }
            return draw(placed(unit, 0), from);
        });
    }

    /** The same units, with vertices that nothing predicts. */
    static Frame scattered(int number) {
        return frame(number, 8, unit -> draw(placed(unit, 0), mesh(8 * number + unit)));
    }

    /** Units whose vertices each follow one bone, into world space, at a new place in a ring buffer each time. */
    static Frame skinned(int number) {
        return frame(number, 6, unit -> {
            float[] vertices = mesh(0);
            for (int vertex = 0; vertex < VERTICES; vertex++) {
                int bone = vertex * BONES / VERTICES;
                float swing = (float) StrictMath.sin(seconds(number) * (2 + bone * 0.37) + unit * 1.3 + bone);
                for (int at = vertex * FLOATS; at <= vertex * FLOATS + 3; at += 3) {
                    turn(vertices, at, at + 1, swing);
                    turn(vertices, at + 1, at + 2, swing * swing / 2);
                    turn(vertices, at, at + 2, unit + seconds(number) / 3);
                }
                vertices[vertex * FLOATS] += 900 + 40 * unit + 9 * seconds(number);
                vertices[vertex * FLOATS + 1] += 70 + swing / 4;
                vertices[vertex * FLOATS + 2] += 1500;
            }
            int first = (number * 6 + unit) * VERTICES % 60_000;
            return new Draw(
                    State.DEFAULT,
                    PrimitiveType.TRIANGLELIST,
                    LIT,
                    blob(vertices),
                    Rebase.shifted(TRIANGLES, first),
                    first);
        });
    }

    /** Rigid things that tumble and drift. */
    static Frame tumbling(int number) {
        Draw crate = draw(State.DEFAULT, mesh(0));
        return frame(number, 120, thing -> crate.withState(placed(thing, seconds(number))));
    }

    /** Lines of text, of which one is a counter. */
    static Frame menu(int number) {
        return text(number, 0);
    }

    /** The same lines, gliding up the screen. */
    static Frame scrolling(int number) {
        return text(number, 37 * seconds(number));
    }

    private static Frame text(int number, float scroll) {
        return frame(number, 40, line -> {
            String text = line == 7 ? "Gold " + number * 37 : "Option " + line * 7919;
            ByteBuffer out =
                    ByteBuffer.allocate(text.length() * 6 * SCREEN.stride()).order(ByteOrder.LITTLE_ENDIAN);
            for (int i = 0; i < 6 * text.length(); i++) {
                int corner = "012213".charAt(i % 6) - '0';
                char glyph = text.charAt(i / 6);
                out.putFloat(9 * (i / 6 + corner % 2) + 19.5f).putFloat(14 * (line + corner / 2) - 0.5f - scroll);
                out.putFloat(0).putFloat(1).putInt(line == number / 9 ? 0xFFFFD040 : -1);
                out.putFloat((glyph % 16 + corner % 2) / 16f).putFloat((glyph / 16 + corner / 2) / 8f);
            }
            State state = State.builder().set(RenderState.ALPHAREF, line % 3).build();
            return new Draw(state, PrimitiveType.TRIANGLELIST, SCREEN, Blob.adopt(out.array()));
        });
    }

    static Frame frame(int number, int draws, IntFunction<Command> draw) {
        List<Command> commands = new ArrayList<>(List.of(new Clear(State.DEFAULT, Clear.TARGET, 0xFF203040, 1, 0)));
        IntStream.range(0, draws).mapToObj(draw).forEach(commands::add);
        return new Frame(number, 640, 480, commands);
    }

    static Draw draw(State state, float[] vertices) {
        return new Draw(state, PrimitiveType.TRIANGLELIST, LIT, blob(vertices), TRIANGLES, 0);
    }

    /** Scattered vertices with unit normals. Their texture coordinates are the same for every seed. */
    static float[] mesh(int seed) {
        Random random = new Random(seed * 7919L + 1);
        float[] vertices = new float[VERTICES * FLOATS];
        for (int at = 0; at < vertices.length; at += FLOATS) {
            for (int lane = 0; lane < 3; lane++) {
                vertices[at + lane] = random.nextFloat(-1, 1);
            }
            vertices[at + 3] = 1;
            turn(vertices, at + 3, at + 4, random.nextFloat(7));
            turn(vertices, at + 4, at + 5, random.nextFloat(7));
            vertices[at + 6] = at % 97 / 97f;
            vertices[at + 7] = at % 89 / 89f;
        }
        return vertices;
    }

    private static float seconds(int number) {
        return (number + new Random(number * 104_729L).nextFloat(0.2f)) / 40;
    }

    private static State placed(int thing, float time) {
        float[] matrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 13.1f * thing + time, 40 - time / 3, 7.7f * thing, 1};
        for (int row = 0; row < 12; row += 4) {
            turn(matrix, row, row + 1, thing + time);
            turn(matrix, row + 1, row + 2, thing * (0.3f + time / 99));
        }
        return State.builder().transform(TransformState.WORLD, matrix).build();
    }

    private static void turn(float[] values, int a, int b, float angle) {
        float cosine = (float) StrictMath.cos(angle);
        float sine = (float) StrictMath.sin(angle);
        float x = values[a];
        values[a] = cosine * x - sine * values[b];
        values[b] = sine * x + cosine * values[b];
    }

    private static Blob blob(float[] values) {
        ByteBuffer out = ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        out.asFloatBuffer().put(values);
        return Blob.adopt(out.array());
    }
}
