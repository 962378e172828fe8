package io.github.w3cs.device.legacy;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.core.DepthBuffer;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.device.engine.Level;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.device.engine.Palette;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Rect;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code IDirectDrawSurface4} and 7: primary, back, off-screen or texture. A null rectangle means all of it. */
public final class DdSurface {
    /** What a lock is for. */
    public enum Access {
        /** {@code DDLOCK_READONLY}. */
        READONLY,
        /** {@code DDLOCK_WRITEONLY}. */
        WRITEONLY,
        /** Neither flag. */
        READWRITE
    }

    private final DirectDraw draw;
    private final @Nullable Canvas canvas;
    private final Supplier<Level> image;
    private @Nullable DdPalette palette;
    private @Nullable ColorKey sourceKey;
    private @Nullable ColorKey destinationKey;
    private DepthBuffer depthBuffer = DepthBuffer.NONE;
    private boolean writing;

    DdSurface(DirectDraw draw, Canvas canvas) {
        this.draw = draw;
        this.canvas = canvas;
        image = canvas::image;
    }

    DdSurface(DirectDraw draw, Level level) {
        this.draw = draw;
        canvas = null;
        image = () -> level;
    }

    /** {@return the number of columns} */
    public int width() {
        return image().width();
    }

    /** {@return the number of rows} */
    public int height() {
        return image().height();
    }

    /** {@return the format of its pixels} */
    public Format format() {
        return image().format();
    }

    /** {@return a level of the texture that it belongs to} */
    public DdSurface getMipLevel(int level) {
        return new DdSurface(draw, texture().level(level));
    }

    /** Attaches a depth surface of its own size, or none. */
    public void attachDepthSurface(DepthBuffer buffer) {
        check(canvas != null, "only a surface that Direct3D can draw into takes a depth surface");
        depthBuffer = buffer;
    }

    /** {@return a rectangle of its memory, open until {@link #unlock}} */
    public LockedRect lock(@Nullable Rect rect, Access access) {
        check(!image().isLocked(), "the surface is locked already");
        Rect area = image().area(rect);
        if (canvas != null && access != Access.WRITEONLY) {
            canvas.readBack();
        }
        writing = access != Access.READONLY;
        if (canvas != null && writing) {
            canvas.open(area);
        }
        return image().lockRect(area, writing ? 0 : Lock.READONLY);
    }

    /** Ends the lock. */
    public void unlock() {
        image().unlockRect();
        if (canvas != null && writing) {
            canvas.close();
            draw.surfaceChanged(this);
        }
    }

    /** Fills a rectangle with a pixel in the surface's own format. */
    public void colorFill(@Nullable Rect rect, int pixel) {
        if (canvas == null) {
            image().fill(rect, pixel);
        } else {
            canvas.fill(image().area(rect), pixel);
            draw.surfaceChanged(this);
        }
    }

    /** Fills a rectangle of the attached depth surface with a depth from 0 to 1. */
    public void depthFill(@Nullable Rect rect, float depth) {
        check(depthBuffer != DepthBuffer.NONE, "no depth surface is attached");
        canvas().clearDepth(image().area(rect), Clear.ZBUFFER, depth, 0);
    }

    /** Copies from a surface of the same format, stretching if the rectangles differ in size. */
    public void blt(@Nullable Rect to, DdSurface source, @Nullable Rect from, Blit... effects) {
        check(source.format() == format(), "the surfaces differ in format");
        check(!image().isLocked() && !source.image().isLocked(), "a surface is locked");
        List<Blit> wanted = List.of(effects);
        check(source.sourceKey != null || !wanted.contains(Blit.KEYSRC), "the source has no colour key");
        check(destinationKey != null || !wanted.contains(Blit.KEYDEST), "the destination has no colour key");
        Rect area = source.image().area(from);
        boolean across = wanted.contains(Blit.MIRRORLEFTRIGHT);
        boolean down = wanted.contains(Blit.MIRRORUPDOWN);
        var texels = new Rect(
                across ? area.right() : area.left(),
                down ? area.bottom() : area.top(),
                across ? area.left() : area.right(),
                down ? area.top() : area.bottom());
        var blit = new Blitter(
                source.image(),
                texels,
                image().area(to),
                wanted.contains(Blit.KEYSRC) ? source.sourceKey : null,
                wanted.contains(Blit.KEYDEST) ? destinationKey : null);
        perform(blit, source);
        if (blit.isOpaque() && blit.to().equals(image().bounds())) {
            draw.surfaceReplaced(this, blit.isPlainCopy() && source.canvas != null ? source : this);
        } else {
            draw.surfaceChanged(this);
        }
    }

    /** Copies a rectangle to a place without stretching. */
    public void bltFast(int x, int y, DdSurface source, @Nullable Rect from, Blit... effects) {
        Rect area = source.image().area(from);
        blt(new Rect(x, y, x + area.width(), y + area.height()), source, area, effects);
    }

    /** Takes the levels, palette and colour key of a texture of the same shape, as {@code IDirect3DTexture2::Load}. */
    public void load(DdSurface source) {
        MipChain from = source.texture();
        check(
                from.levelCount() == texture().levelCount()
                        && from.level(0).bounds().equals(texture().level(0).bounds()),
                "the textures differ in size or levels");
        for (int level = 0; level < from.levelCount(); level++) {
            texture().level(level).copy(from.level(level), null, 0, 0);
        }
        setColorKey(source.sourceKey);
        if (source.palette != null) {
            setPalette(source.palette);
        }
    }

    /** Sets the texels that keyed blits and keyed draws leave out, or none. */
    public void setColorKey(@Nullable ColorKey key) {
        image().container().setColorKey(key);
        sourceKey = key;
    }

    /** {@return the texels that keyed blits and keyed draws leave out, or null} */
    public @Nullable ColorKey getColorKey() {
        return sourceKey;
    }

    /** {@return the attached palette, or null} */
    public @Nullable DdPalette getPalette() {
        return palette;
    }

    /** Sets the pixels that a {@link Blit#KEYDEST} blit may write, or none. */
    public void setDestinationColorKey(@Nullable ColorKey key) {
        destinationKey = key;
    }

    /** Attaches a palette, or none, to a P8 surface. That of the primary surface colours the screen. */
    public void setPalette(@Nullable DdPalette colors) {
        check(format() == Format.P8, "only a P8 surface takes a palette");
        if (palette != null) {
            palette.users().remove(this);
        }
        palette = colors;
        if (colors != null) {
            colors.users().add(this);
        }
        paletteChanged();
    }

    private void perform(Blitter blit, DdSurface source) {
        Rect whole = image().bounds();
        if (canvas != null
                && source.canvas != null
                && blit.isPlainCopy()
                && blit.to().equals(whole)) {
            if (!source.equals(this)) {
                canvas.replaceWith(source.canvas);
            }
            return;
        }
        if (source.canvas != null) {
            source.canvas.readBack();
        }
        if (canvas == null) {
            blit.writeTo(image());
        } else if (source.canvas == null
                && blit.destinationKey() == null
                && source.texture().levelCount() == 1) {
            canvas.blit(blit);
        } else {
            if (!blit.isOpaque()) {
                canvas.readBack();
            }
            canvas.open(blit.to());
            blit.writeTo(image());
            canvas.close();
        }
    }

    void paletteChanged() {
        if (canvas == null) {
            texture().setPalette(colors());
        }
        draw.surfaceChanged(this);
    }

    DirectDraw draw() {
        return draw;
    }

    Palette colors() {
        return palette == null ? Palette.BLACK : palette.colors();
    }

    Level image() {
        return image.get();
    }

    MipChain texture() {
        check(canvas == null, "a surface that can reach the screen cannot be a texture");
        return image().container();
    }

    Canvas canvas() {
        if (canvas == null) {
            throw D3dException.invalid("Direct3D cannot draw into this surface");
        }
        return canvas;
    }

    DepthBuffer depthBuffer() {
        return depthBuffer;
    }

    /** Clears as Direct3D does, and keeps the shadow image right. */
    void clear(List<Rect> rects, Rect viewport, int flags, int argb, float depth, int stencil) {
        check((flags & ~depthBuffer.clearFlags()) == 0, "a clear flag names a buffer that is not attached");
        for (Rect rect : rects) {
            Rect area = rect.intersect(viewport).intersect(image().bounds());
            if (!area.isEmpty() && (flags & Clear.TARGET) != 0) {
                colorFill(area, format().fromArgb(argb));
            }
            if ((flags & ~Clear.TARGET) != 0) {
                canvas().clearDepth(area, flags & ~Clear.TARGET, depth, stencil);
            }
        }
    }

    void drawnInto() {
        draw.surfaceChanged(this);
    }
}
