package io.github.w3cs.binding;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.SwapEffect;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Vector3;
import io.github.w3cs.frame.Viewport;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Direct3D's structures, from the values that pointers to them have in a call. */
final class Structs {
    private static final int NONMASKABLE = 1;
    private static final int LOCKABLE_BACKBUFFER = 1;
    private static final int FLIP = 2;
    private static final int FLIPEX = 5;
    private static final int MEMBERS_IN_VERSION_9 = 14;

    private Structs() {}

    static @Nullable Rect rectOrNull(Value pointer) {
        return pointer.isNull() ? null : rect(pointer.target());
    }

    static Rect rect(Value rect) {
        return new Rect(
                rect.get(0).word(),
                rect.get(1).word(),
                rect.get(2).word(),
                rect.get(3).word());
    }

    /** Returns the slices of a volume that a {@code D3DBOX} takes in, or all for null. */
    static List<Image> slices(Value box, List<Image> slices) {
        int front = box.isNull() ? 0 : box.target().get(4).word();
        int back = box.isNull() ? slices.size() : box.target().get(5).word();
        check(front >= 0 && front < back && back <= slices.size(), "the box leaves the volume");
        return slices.subList(front, back);
    }

    static float[] matrix(Value pointer) {
        if (pointer.content() instanceof byte[]) {
            return pointer.reals();
        }
        Value rows = pointer.target().get(0);
        float[] matrix = new float[16];
        for (int i = 0; i < matrix.length; i++) {
            matrix[i] = rows.get(i / 4).get(i % 4).real();
        }
        return matrix;
    }

    static Viewport viewport(Value pointer) {
        Value v = pointer.target();
        return new Viewport(
                v.get(0).word(),
                v.get(1).word(),
                v.get(2).word(),
                v.get(3).word(),
                v.get(4).real(),
                v.get(5).real());
    }

    static Material material(Value pointer) {
        Value m = pointer.target();
        return new Material(
                color(m.get(0)),
                color(m.get(1)),
                color(m.get(2)),
                color(m.get(3)),
                m.get(4).real());
    }

    static Light light(Value pointer) {
        Value l = pointer.target();
        return new Light(
                l.get(0).word(),
                color(l.get(1)),
                color(l.get(2)),
                color(l.get(3)),
                vector(l.get(4), 0),
                vector(l.get(5), 0),
                l.get(6).real(),
                l.get(7).real(),
                vector(l, 8),
                l.get(11).real(),
                l.get(12).real());
    }

    /** Reads {@code PALETTEENTRY}s, whose flags are alpha. */
    static int[] palette(Value entries) {
        int[] argb = new int[entries.size()];
        for (int i = 0; i < argb.length; i++) {
            Value entry = entries.get(i);
            argb[i] = entry.get(3).word() << 24
                    | entry.get(0).word() << 16
                    | entry.get(1).word() << 8
                    | entry.get(2).word();
        }
        return argb;
    }

    static PresentParameters presentParameters(Value pointer) {
        Value p = pointer.target();

        int quality = p.size() == MEMBERS_IN_VERSION_9 ? 1 : 0; // version 9 has one more member, MultiSampleQuality
        int effect = p.get(5 + quality).word();
        // The format of a window may be unknown, and one of 10 bits is drawn with 8 like any other.
        Format format = D3dValue.find(Format.values(), p.get(2).word());
        return new PresentParameters(
                Math.max(1, p.get(0).word()), // the size stays 0 for a window without a client area
                Math.max(1, p.get(1).word()),
                format == null || !format.hasChannels() ? Format.X8R8G8B8 : format,
                Math.max(1, p.get(3).word()),
                samples(p.get(4).word(), quality == 0 ? 0 : p.get(5).word()),
                effect < FLIP
                        ? SwapEffect.DISCARD
                        : effect == FLIP || effect == FLIPEX ? SwapEffect.FLIP : SwapEffect.COPY,
                (p.get(10 + quality).word() & LOCKABLE_BACKBUFFER) != 0,
                p.get(8 + quality).word() == 0
                        ? null
                        : Format.of(p.get(9 + quality).word()));
    }

    /** Returns the samples of a {@code D3DMULTISAMPLE_TYPE}. Drivers differ in what a quality means; here it doubles. */
    static int samples(int type, int quality) {
        return type == NONMASKABLE ? 2 << Math.clamp(quality, 0, 2) : Math.clamp(type, 1, Surface.MAX_SAMPLES);
    }

    /** Returns the levels of a {@code D3DGAMMARAMP}, one channel after another. */
    static int[] gammaRamp(Value pointer) {
        return IntStream.range(0, 3)
                .mapToObj(pointer.target()::get)
                .flatMapToInt(ramp -> IntStream.range(0, ramp.size())
                        .map(level -> ramp.get(level).word()))
                .toArray();
    }

    private static Color color(Value c) {
        return new Color(
                c.get(0).real(), c.get(1).real(), c.get(2).real(), c.get(3).real());
    }

    private static Vector3 vector(Value v, int first) {
        return new Vector3(
                v.get(first).real(), v.get(first + 1).real(), v.get(first + 2).real());
    }
}
