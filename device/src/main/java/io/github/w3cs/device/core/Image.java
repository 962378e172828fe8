package io.github.w3cs.device.core;

import io.github.w3cs.frame.Rect;
import org.jspecify.annotations.Nullable;

/**
 * A surface: one level or face of a {@link MipTexture}. A surface that stands alone is the only level of one.
 *
 * <p>Its content is in memory, unless it is {@linkplain #isDrawn drawn}. Then the device owns it, and the program
 * reaches it only through the device's copies, or by a lock if it was made lockable.
 */
public interface Image {
    /** {@return the number of columns} */
    int width();

    /** {@return the number of rows} */
    int height();

    /** {@return all of its pixels} */
    Rect bounds();

    /** {@return a rectangle that is checked to be inside and not empty, or all of the surface for null} */
    Rect area(@Nullable Rect rect);

    /** {@return whether the device owns its content} */
    boolean isDrawn();

    /** {@return the samples in a pixel: 1, 2, 4 or 8} */
    int samples();

    /** {@return the format of its texels} */
    Format format();

    /** {@return the texture that it is a level of} */
    MipTexture container();

    /** {@return whether it is locked} */
    boolean isLocked();

    /**
     * {@return a rectangle, or all for null, open until {@link #unlockRect}} The flags are {@link Lock} bits.
     *
     * <p>As on Windows XP, any rectangle is taken. One that cuts through blocks grows to hold them, an empty one reaches
     * to the far corner, and what lies outside the surface is dropped. The view's capacity goes on through the smaller
     * levels, which follow in memory, and what is written there counts too.
     */
    LockedRect lockRect(@Nullable Rect rect, int flags);

    /** {@return the pixels for GDI to draw on, as the bitmap of a device context, open until {@link #releaseDc}} */
    LockedRect getDc();

    /** Takes back what {@link #getDc} gave out. */
    void releaseDc();

    /** Ends the lock. Later draws see what was written. */
    void unlockRect();

    /** Copies a rectangle, or all for null, of an image of the same format to a place in this one. */
    void copy(Image source, @Nullable Rect rect, int x, int y);

    /** Sets a rectangle, or all for null, to a texel in the image's own format. */
    void fill(@Nullable Rect rect, int texel);

    /** {@return the uncompressed texels of a rectangle, row after row, in the image's own format} */
    int[] read(Rect rect);

    /** Replaces the uncompressed texels of a rectangle, given as {@link #read} returns them. */
    void write(Rect rect, int[] texels);
}
