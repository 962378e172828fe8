package io.github.w3cs.fidelitytests;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.Vector3;
import io.github.w3cs.frame.VertexLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What the scenes of these tests are made of. */
final class Props {
    static final VertexLayout TEXTURED = VertexLayout.of(Fvf.XYZ | Fvf.TEX1);
    static final VertexLayout LIT = VertexLayout.of(Fvf.XYZ | Fvf.NORMAL | Fvf.TEX1);

    /** Gives the floats of the vertex at a place of a grid, whose sides run from 0 to 1. */
    interface Sheet {
        double[] at(double across, double down);
    }

    private Props() {}

    static Frame frame(int number, int width, int height, List<? extends Command> draws) {
        List<Command> commands = new ArrayList<>();
        commands.add(new Clear(State.DEFAULT, Clear.TARGET | Clear.ZBUFFER | Clear.STENCIL, 0xFF203040, 1, 0));
        commands.addAll(draws);
        return new Frame(number, width, height, commands);
    }

    /** A camera at the origin that looks along z, without lights or culling. */
    static StateBuilder camera() {
        return State.builder()
                .transform(TransformState.PROJECTION, Matrices.perspective(1, 4 / 3f, 0.5f, 100))
                .set(RenderState.CULLMODE, Cull.NONE)
                .set(RenderState.LIGHTING, false);
    }

    static StateBuilder sunlit(StateBuilder state) {
        return state.set(RenderState.LIGHTING, true)
                .material(new Material(Color.WHITE, Color.ZERO, Color.ZERO, Color.ZERO, 0))
                .light(0, Light.directional(Color.WHITE, new Vector3(0.4f, -0.5f, 0.75f)))
                .enableLight(0, true);
    }

    static StateBuilder sampling(StateBuilder state, int stage, Texture texture, TextureFilter filter) {
        return state.texture(stage, texture)
                .set(stage, SamplerState.MINFILTER, filter)
                .set(stage, SamplerState.MAGFILTER, filter);
    }

    /** Texels of random colour and alpha, on which any shift shows. Each level has its own. */
    static Texture noise(int side, int levels) {
        Random random = new Random(side);
        List<Blob> images = new ArrayList<>();
        for (int level = 0; level < levels; level++) {
            byte[] texels = new byte[2 * Texture.shrink(side, level) * Texture.shrink(side, level)];
            // Large ones repeat a run whose length shares no factor with a row, so that they compress quickly.
            byte[] run = new byte[10_007];
            random.nextBytes(run);
            for (int at = 0; at < texels.length; at += run.length) {
                System.arraycopy(run, 0, texels, at, Math.min(run.length, texels.length - at));
            }
            images.add(Blob.adopt(texels));
        }
        return new Texture(side + levels, TextureFormat.A4R4G4B4, side, side, images);
    }

    static Blob floats(DoubleStream values) {
        double[] all = values.toArray();
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * all.length).order(ByteOrder.LITTLE_ENDIAN);
        for (double value : all) {
            bytes.putFloat((float) value);
        }
        return Blob.adopt(bytes.array());
    }

    /** A grid of so many cells a side. */
    static Draw grid(State state, VertexLayout layout, int cells, Sheet sheet) {
        int side = cells + 1;
        Blob vertices = floats(IntStream.range(0, side * side)
                .mapToObj(vertex ->
                        sheet.at((double) (vertex % side) / cells, (double) Math.floorDiv(vertex, side) / cells))
                .flatMapToDouble(DoubleStream::of));
        int[] indices = IntStream.range(0, cells * cells)
                .map(cell -> cell / cells * side + cell % cells)
                .flatMap(at -> IntStream.of(at, at + 1, at + side, at + side, at + 1, at + side + 1))
                .toArray();
        return new Draw(
                state, PrimitiveType.TRIANGLELIST, layout, vertices, Indices.of(IndexFormat.INDEX16, indices), 0);
    }

    /** Separate quads, four vertices each: top left, top right, bottom left and bottom right. */
    static Draw quads(State state, VertexLayout layout, Blob vertices) {
        int[] indices = IntStream.range(0, vertices.size() / layout.stride() / 4)
                .flatMap(quad -> IntStream.of(0, 1, 2, 2, 1, 3).map(corner -> 4 * quad + corner))
                .toArray();
        return new Draw(
                state, PrimitiveType.TRIANGLELIST, layout, vertices, Indices.of(IndexFormat.INDEX16, indices), 0);
    }

    /** A ball round the origin that has turned by an angle, with normals of some length. */
    static Draw ball(State state, double radius, double normal, double angle) {
        return grid(state, LIT, 20, (across, down) -> {
            double ring = StrictMath.sin(Math.PI * down);
            double x = ring * StrictMath.cos(2 * Math.PI * across + angle);
            double y = StrictMath.cos(Math.PI * down);
            double z = ring * StrictMath.sin(2 * Math.PI * across + angle);
            return new double[] {
                radius * x, radius * y, radius * z, normal * x, normal * y, normal * z, across + angle / 7, down
            };
        });
    }
}
