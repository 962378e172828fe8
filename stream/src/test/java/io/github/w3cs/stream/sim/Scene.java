package io.github.w3cs.stream.sim;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Frames of about 12 kB: particles that never repeat, a large still texture, and a small one that changes. */
final class Scene {
    private static final VertexLayout POINTS = VertexLayout.of(Fvf.XYZ);
    private static final Texture STILL = texture(1, 512, 0);
    private static final Blob GROUND = noise(-1, 300 * POINTS.stride());

    private Scene() {}

    static Frame frame(int number) {
        State ground = State.builder().texture(0, STILL).build();
        State minimap =
                State.builder().texture(0, texture(2, 8, 1 + number / 3)).build();
        return new Frame(
                number,
                64,
                48,
                List.of(
                        new Draw(ground, PrimitiveType.TRIANGLELIST, POINTS, GROUND),
                        new Draw(
                                minimap,
                                PrimitiveType.POINTLIST,
                                POINTS,
                                noise(1000 + number, 1000 * POINTS.stride()))));
    }

    /** Returns a frame of 300 of a world's textures, which move on by ten with each frame and come in any order. */
    static Frame travelling(int number) {
        List<Draw> draws = new ArrayList<>();
        for (int id = 10 * number; id < 10 * number + 300; id++) {
            State state = State.builder().texture(0, texture(id, 32, id)).build();
            draws.add(new Draw(state, PrimitiveType.TRIANGLELIST, POINTS, GROUND));
        }
        Collections.shuffle(draws, new Random(number));
        return new Frame(number, 64, 48, List.copyOf(draws));
    }

    /** Returns a frame whose 14 kB are all in a texture. */
    static Frame film(int number) {
        State screen = State.builder().texture(0, texture(1, 60, number)).build();
        return new Frame(number, 64, 48, List.of(new Draw(screen, PrimitiveType.TRIANGLELIST, POINTS, GROUND)));
    }

    private static Texture texture(int id, int side, int seed) {
        return new Texture(id, TextureFormat.A8R8G8B8, side, side, List.of(noise(seed, 4 * side * side)));
    }

    private static Blob noise(int seed, int size) {
        byte[] bytes = new byte[size];
        new SplittableRandom(seed).nextBytes(bytes);
        return Blob.adopt(bytes);
    }
}
