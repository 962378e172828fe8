package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.core.Format;
import java.util.Arrays;

/** The 256 colours of a {@link Format#P8} image. Immutable. */
public final class Palette {
    /** The number of entries. */
    public static final int SIZE = 256;

    /** All entries opaque black. */
    public static final Palette BLACK = new Palette(new int[SIZE]).opaque();

    private final int[] colors;

    private Palette(int[] colors) {
        this.colors = colors;
    }

    /** {@return this palette with the entries from {@code first} replaced by ARGB colours} */
    public Palette with(int first, int... argb) {
        check(first >= 0 && argb.length <= SIZE - first, "a palette has 256 entries");
        int[] next = colors.clone();
        System.arraycopy(argb, 0, next, first, argb.length);
        return Arrays.equals(next, colors) ? this : new Palette(next);
    }

    /** {@return the colour of an index as ARGB} */
    public int argb(int index) {
        return colors[index];
    }

    private Palette opaque() {
        return new Palette(Arrays.stream(colors).map(argb -> argb | 0xFF000000).toArray());
    }
}
