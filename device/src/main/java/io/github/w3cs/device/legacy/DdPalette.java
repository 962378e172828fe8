package io.github.w3cs.device.legacy;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.engine.Palette;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/** {@code IDirectDrawPalette}. A change shows in every surface that it is attached to. */
public final class DdPalette {
    private static final int OPAQUE = 0xFF000000;

    private final Set<DdSurface> users = Collections.newSetFromMap(new WeakHashMap<>());
    private Palette colors = Palette.BLACK;

    DdPalette() {}

    /** Replaces the entries from {@code first} with RGB colours. */
    public void setEntries(int first, int... rgb) {
        colors = colors.with(
                first, Arrays.stream(rgb).map(color -> color | OPAQUE).toArray());
        List.copyOf(users).forEach(DdSurface::paletteChanged);
    }

    /** {@return one entry as RGB} */
    public int getEntry(int index) {
        check(index >= 0 && index < Palette.SIZE, "a palette has 256 entries");
        return colors.argb(index) & ~OPAQUE;
    }

    Palette colors() {
        return colors;
    }

    Set<DdSurface> users() {
        return users;
    }
}
