package io.github.w3cs.fidelitytests;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.bytecode.Assembler;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Scenes that are animated on the CPU, each with a trap for an encoder that moves vertices. A seed varies them. */
final class MovingScene {
    private static final VertexLayout BARE = VertexLayout.of(Fvf.XYZ);
    private static final Texture SOFT = Props.noise(8, 1);
    private static final Texture SHARP = Props.noise(256, 1);
    private static final int CELLS = 14;

    private final long seed;
    private final double speed;
    private final double height;
    private final float tilt;
    private final float distance;

    MovingScene(long seed) {
        this.seed = seed;
        Random random = new Random(new Random(seed).nextLong());
        speed = random.nextDouble(0.02, 0.4);
        height = random.nextDouble(0.05, 0.3);
        tilt = random.nextInt(3) == 0 ? 0 : random.nextFloat(0.1f, 1.1f);
        distance = random.nextFloat(3, 6);
    }

    List<Draw> figure(int time) {
        return List.of(backdrop(), figure(lit(), time));
    }

    /** Each pose lasts three frames, and in the end it rests. */
    List<Draw> pauses(int time) {
        return figure(Math.min(time / 3, 4));
    }

    /** Half of the sheet never moves, and a part comes to rest. */
    List<Draw> partlyStill(int time) {
        return List.of(sheet(
                textured(SOFT), 0, 1, (x, y) -> x <= 0 ? wave(x, y, 0) : wave(x, y, y < 0 ? Math.min(time, 6) : time)));
    }

    List<Draw> sharpTexture(int time) {
        return List.of(sheet(
                textured(SHARP).transform(TransformState.WORLD, Matrices.scaling(3, 3, 1)),
                0,
                1,
                (x, y) -> wave(x, y, time)));
    }

    List<Draw> whiteOnBlack(int time) {
        return List.of(figure(plain(0xFFFFFFFF), 0.1 * time));
    }

    /** One lies on a wall that stands still, and one on a board that turns. */
    List<Draw> decals(int time) {
        double slope = 0.2 * StrictMath.sin(speed * time);
        StateBuilder decal = plain(0xFFFF2010).set(RenderState.ZWRITEENABLE, seed % 2 == 0);
        return List.of(
                sheet(textured(SOFT), 0, 0.45, (_, _) -> 0),
                Props.grid(decal.build(), BARE, 5, (across, down) ->
                        new double[] {-0.9 + 0.5 * across + 0.01 * time, down - 0.5, -2e-4}),
                sheet(textured(SOFT), 0.55, 1, (x, y) -> slope * (x + y)),
                Props.grid(decal.build(), BARE, 3, (across, down) -> {
                    double x = 0.3 + 0.5 * across;
                    return new double[] {x, down - 0.5, slope * (x + down - 0.5) - 2e-4};
                }));
    }

    /** Two halves that move, and a third part that stands still beside them. */
    List<Draw> seams(int time) {
        Height surface = (x, y) -> Math.max(0, x + 0.5) * wave(x, y, time);
        return List.of(
                sheet(plain(0xFFFFFFFF), 0, 0.25, (_, _) -> 0),
                sheet(plain(0xFFFFFFFF), 0.25, 0.5, surface),
                sheet(plain(0xFFFFFFFF), 0.5, 1, surface));
    }

    /** One patch of water, side by side with itself. */
    List<Draw> tiles(int time) {
        return IntStream.rangeClosed(-1, 1)
                .mapToObj(tile -> sheet(
                        plain(0xFFFFFFFF).transform(TransformState.WORLD, Matrices.translation(2 * tile, 0, 0)),
                        0,
                        1,
                        (x, y) -> wave(Math.abs(x), y, time)))
                .toList();
    }

    /** The second pass has vertices of its own, with the same positions. */
    List<Draw> multipass(int time) {
        StateBuilder glow = plain(0xFF406020)
                .set(RenderState.ZFUNC, CompareFunc.EQUAL)
                .set(RenderState.ALPHABLENDENABLE, true)
                .set(RenderState.DESTBLEND, Blend.ONE);
        Height surface = (x, y) -> wave(x, y, time);
        Draw second = Props.grid(glow.build(), BARE, CELLS, (across, down) -> point(across, down, surface));
        return List.of(sheet(textured(SOFT), 0, 1, surface), seed % 2 == 0 ? second : withoutIndices(second));
    }

    private static Draw withoutIndices(Draw draw) {
        DoubleStream corners = IntStream.range(0, 3 * draw.elementCount())
                .mapToDouble(
                        at -> draw.vertices().floatAt(draw.vertexAt(at / 3) * BARE.stride() + Float.BYTES * (at % 3)));
        return new Draw(draw.state(), draw.primitive(), BARE, Props.floats(corners));
    }

    /** The volume's near cap is the caster itself, and it is counted where it fails the depth test. */
    List<Draw> stencilShadow(int time) {
        Height surface = (x, y) -> wave(x, y, time);
        StateBuilder volume = plain(0).set(RenderState.COLORWRITEENABLE, 0)
                .set(RenderState.ZWRITEENABLE, false)
                .set(RenderState.ZFUNC, CompareFunc.LESS)
                .set(RenderState.STENCILENABLE, true)
                .set(RenderState.STENCILZFAIL, StencilOp.INVERT);
        List<Draw> draws = new ArrayList<>(List.of(backdrop(), sheet(textured(SOFT), 0, 1, surface)));
        // A sheet with a rim of cells that reaches far behind it: the cap and the sides.
        draws.add(Props.grid(volume.build(), BARE, CELLS + 2, (across, down) -> {
            long column = Math.round(across * (CELLS + 2)) - 1;
            long row = Math.round(down * (CELLS + 2)) - 1;
            double[] at = point(
                    (double) Math.clamp(column, 0, CELLS) / CELLS, (double) Math.clamp(row, 0, CELLS) / CELLS, surface);
            boolean rim = Math.min(column, row) < 0 || Math.max(column, row) > CELLS;
            return rim ? new double[] {at[0] + 3, at[1] - 2, at[2] + 6} : at;
        }));
        draws.add(backdrop()
                .withState(plain(0xFF000000)
                        .set(RenderState.ZENABLE, false)
                        .set(RenderState.STENCILENABLE, true)
                        .set(RenderState.STENCILFUNC, CompareFunc.NOTEQUAL)
                        .build()));
        return draws;
    }

    List<Draw> mirror(int time) {
        float[] reflected = Matrices.multiply(Matrices.scaling(-1, 1, 1), Matrices.translation(1.2f, 0, -1));
        StateBuilder image = lit().transform(TransformState.WORLD, reflected)
                .set(RenderState.CULLMODE, Cull.CW)
                .set(RenderState.CLIPPLANEENABLE, (int) (seed & 1))
                .setVectors(StateKind.CLIP_PLANE, 0, 1, 0, 0, -1);
        return List.of(backdrop(), figure(lit(), time), figure(image, time));
    }

    /** The figure stops while it is small, and the camera closes in. */
    List<Draw> zoom(int time) {
        float field = (float) (2.4 * StrictMath.pow(0.7, Math.max(0, time - 7)));
        return List.of(figure(
                lit().transform(TransformState.PROJECTION, Matrices.perspective(field, 4 / 3f, 0.5f, 100)),
                Math.min(time, 6)));
    }

    /** Four poses in a loop, seen from afar, then not at all, and then from close by. */
    List<Draw> cuts(int time) {
        float[] view = Matrices.translation(time == 9 || time == 10 ? 40 : 0, 0, time < 9 ? 60 : 1.6f);
        return List.of(figure(lit().transform(TransformState.VIEW, view), time % 4));
    }

    /** Streaks all round the camera, each with its own speed. */
    List<Draw> rain(int time) {
        Random random = new Random(seed);
        DoubleStream.Builder ends = DoubleStream.builder();
        for (int drop = 0; drop < 1500; drop++) {
            double x = random.nextDouble(-30, 30);
            double y = random.nextDouble(-10, 14) - time * random.nextDouble(0.1, 0.3);
            double z = random.nextDouble(-30, 30);
            ends.add(x).add(y).add(z).add(x + 0.02).add(y + 0.3).add(z);
        }
        State state = plain(0xFF506070).set(RenderState.ZWRITEENABLE, false).build();
        return List.of(new Draw(state, PrimitiveType.LINELIST, BARE, Props.floats(ends.build())));
    }

    List<Draw> scrollingCoordinates(int time) {
        return List.of(Props.grid(textured(SOFT).build(), Props.TEXTURED, 30, (across, down) -> new double[] {
            2 * across - 1, 2 * down - 1, 0, across + 0.1 * StrictMath.sin(5 * down + speed * time), down + 0.013 * time
        }));
    }

    List<Draw> vertexShader(int time) {
        return List.of(figure(shaded("m4x4 oPos, v0, c0"), time));
    }

    /** The shader magnifies a small part of each position, so no error in it is safe. */
    List<Draw> foldingShader(int time) {
        return List.of(figure(
                shaded("mul r0, v0, c4.x\nfrc r0.xy, r0\nmov r1, v0\nmad r1.xy, r0, c4.y, v0\nm4x4 oPos, r1, c0"),
                time));
    }

    private StateBuilder shaded(String position) {
        float[] matrix = Matrices.multiply(view(), Matrices.perspective(1, 4 / 3f, 0.5f, 100));
        StateBuilder state = textured(SOFT)
                .vertexShader(
                        Assembler.assemble("vs_1_1\ndcl_position v0\ndcl_texcoord v1\n" + position + "\nmov oT0, v1"))
                .setVectors(StateKind.VERTEX_FLOAT, 4, 500, 0.1f, 0, 0);
        for (int column = 0; column < 4; column++) {
            state.setVectors(
                    StateKind.VERTEX_FLOAT,
                    column,
                    matrix[column],
                    matrix[4 + column],
                    matrix[8 + column],
                    matrix[12 + column]);
        }
        return state;
    }

    private interface Height {
        double at(double x, double y);
    }

    private double wave(double x, double y, double time) {
        return height * StrictMath.sin(3 * x + speed * time) * StrictMath.cos(2 * y * (1 + x) - 0.7 * speed * time);
    }

    private static double[] point(double across, double down, Height height) {
        return new double[] {2 * across - 1, 2 * down - 1, height.at(2 * across - 1, 2 * down - 1)};
    }

    /** A strip of the square from -1 to 1. */
    private static Draw sheet(StateBuilder state, double from, double to, Height height) {
        return Props.grid(state.build(), Props.TEXTURED, CELLS, (across, down) -> {
            double[] at = point(from + across * (to - from), down, height);
            return new double[] {at[0], at[1], at[2], across, down};
        });
    }

    /** A ball that bulges. */
    private Draw figure(StateBuilder state, double time) {
        return Props.grid(state.build(), Props.LIT, 24, (across, down) -> {
            double ring = StrictMath.sin(Math.PI * down);
            double x = ring * StrictMath.cos(2 * Math.PI * (across % 1));
            double y = StrictMath.cos(Math.PI * down);
            double z = ring * StrictMath.sin(2 * Math.PI * (across % 1));
            double radius = 0.5 + wave(x, y + z, time) / 2;
            double lean = wave(y, x, time);
            return new double[] {radius * x, radius * y, radius * z, x + lean, y, z - lean, across, down};
        });
    }

    private Draw backdrop() {
        return Props.grid(textured(SOFT).build(), Props.TEXTURED, 2, (across, down) ->
                new double[] {12 * across - 6, 12 * down - 6, 1, across, down});
    }

    private float[] view() {
        return Matrices.multiply(Matrices.rotation(0, tilt), Matrices.translation(0, 0, distance));
    }

    private StateBuilder textured(Texture texture) {
        return Props.sampling(Props.camera(), 0, texture, TextureFilter.LINEAR).transform(TransformState.VIEW, view());
    }

    private StateBuilder lit() {
        return Props.sunlit(textured(SOFT));
    }

    private StateBuilder plain(int argb) {
        return Props.camera()
                .transform(TransformState.VIEW, view())
                .set(RenderState.TEXTUREFACTOR, argb)
                .set(0, StageState.COLOROP, TextureOp.SELECTARG1)
                .set(0, StageState.COLORARG1, TextureArg.TFACTOR);
    }
}
