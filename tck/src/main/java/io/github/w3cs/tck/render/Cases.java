package io.github.w3cs.tck.render;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.SurfaceSupport;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** A group of cases, and the words that they share. */
abstract class Cases {
    static final int BLACK = 0xFF000000;
    static final int WHITE = 0xFFFFFFFF;
    static final int GREY = 0xFF808080;
    static final int RED = 0xFFFF0000;
    static final int GREEN = 0xFF00FF00;
    static final int BLUE = 0xFF0000FF;

    final RendererSuite suite;

    Cases(RendererSuite suite) {
        this.suite = suite;
    }

    /** {@return an empty scene with lighting and culling off} */
    Scene scene() {
        return new Scene(suite.renderer());
    }

    /** {@return an identity matrix with some elements replaced, given as pairs of index and value} */
    static float[] identityWith(double... changes) {
        float[] matrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        for (int i = 0; i < changes.length; i += 2) {
            matrix[(int) changes[i]] = (float) changes[i + 1];
        }
        return matrix;
    }

    /** {@return an A8R8G8B8 texture of one level, in rows of this width} */
    static Texture texture(int width, int... argb) {
        return new Texture(0, TextureFormat.A8R8G8B8, width, argb.length / width, List.of(words(argb)));
    }

    static Blob words(int... words) {
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(words);
        return Blob.adopt(bytes.array());
    }

    static int hex(String digits) {
        return Integer.parseUnsignedInt(digits, 16);
    }

    /** Runs a check of an optional feature, which a renderer without it must refuse and not approximate. */
    void withFeature(Feature feature, Runnable check) {
        when(suite.renderer().capabilities().has(feature), check);
    }

    /** Runs a check that a renderer must pass if {@code has}, and else refuse. */
    void when(boolean has, Runnable check) {
        if (has) {
            check.run();
        } else {
            assertEquals(
                    Reason.UNSUPPORTED,
                    assertThrows(RenderException.class, check::run).reason());
        }
    }

    /** Runs a check that needs a surface like this one. */
    void withSurface(Surface surface, Runnable check) {
        when(surfaces().has(surface), check);
    }

    void withSurfaces(Runnable check) {
        withFeature(Feature.SURFACES, check);
    }

    SurfaceSupport surfaces() {
        return suite.renderer().capabilities().surfaces();
    }

    /** {@return a flat surface of the scene's size} */
    static Surface surface(int id, SurfaceFormat format) {
        return new Surface(id, format, Scene.SIZE, Scene.SIZE);
    }
}
