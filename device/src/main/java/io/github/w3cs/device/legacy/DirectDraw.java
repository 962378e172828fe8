package io.github.w3cs.device.legacy;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.SwapChain;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.device.engine.Screens;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.RendererProvider;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * {@code IDirectDraw4} and {@code IDirectDraw7}, in one display mode.
 *
 * <p>A frame ends at a flip, at a blit over the whole primary surface, or at {@link #waitForVerticalBlank} if the
 * primary surface has changed in another way. Like the later devices, it opens a renderer when it first needs pixels
 * that Direct3D has drawn, and has to be closed for that.
 */
public final class DirectDraw implements AutoCloseable {
    private static final int MOST_BACK_BUFFERS = 3;

    private final Format format;
    private final int width;
    private final int height;
    private final FrameSink sink;
    private final List<DdSurface> chain = new ArrayList<>();
    private final Screens screens;
    private final Map<MipChain, WeakReference<DdSurface>> textures = new WeakHashMap<>();
    private boolean changed;
    private int presented;

    /** Sets a display mode, whose format is P8 or a colour without alpha, and the sink of its frames. */
    public DirectDraw(int width, int height, Format format, FrameSink sink) {
        check(format.isPlain() && !format.hasAlpha(), "no display mode has this format");
        this.format = format;
        check(
                Math.min(width, height) > 0 && Math.max(width, height) <= Frame.MAX_SIZE,
                "each side of a display is 1 to 16384 pixels");
        this.width = width;
        this.height = height;
        this.sink = sink;
        screens = new Screens(width, height);
    }

    /** Gets the pixels that it needs from another kind of renderer than the one named {@code software}. */
    public void readBackWith(RendererProvider provider) {
        screens.journal().renderWith(provider);
    }

    /** Gets them from a renderer of the display's size, which stays the caller's to close. */
    public void readBackWith(Renderer renderer) {
        check(renderer.width() == width && renderer.height() == height, "the renderer must have the display's size");
        screens.journal().renderWith(renderer);
    }

    /** Frees its renderer, if it has opened one. A later call that needs pixels opens another. */
    @Override
    public void close() {
        screens.journal().close();
    }

    /** {@return the mode that it was made with} */
    public SwapChain.DisplayMode getDisplayMode() {
        return new SwapChain.DisplayMode(width, height, format);
    }

    /** {@return the primary surface, with a flipping chain of 0 to 3 back buffers} */
    public DdSurface createPrimarySurface(int backBuffers) {
        check(chain.isEmpty(), "there is a primary surface already");
        check(backBuffers >= 0 && backBuffers <= MOST_BACK_BUFFERS, "a primary surface has 0 to 3 back buffers");
        for (int i = 0; i <= backBuffers; i++) {
            chain.add(createRenderSurface());
        }
        return chain.get(0);
    }

    /** {@return the surface that the next flip shows} */
    public DdSurface getBackBuffer() {
        check(chain.size() > 1, "there is no flipping chain");
        return chain.get(1);
    }

    /** {@return an off-screen surface of the display's size and format that Direct3D can draw into} */
    public DdSurface createRenderSurface() {
        return new DdSurface(this, new Canvas(screens, format));
    }

    /** {@return an off-screen surface in the display's format} */
    public DdSurface createOffscreenSurface(int width, int height) {
        return createTexture(width, height, 1, format);
    }

    /** {@return the largest level of a texture; 0 levels means the whole chain} */
    public DdSurface createTexture(int width, int height, int levels, Format texelFormat) {
        MipChain texture = MipChain.create(width, height, Layers.FLAT, levels, 0, texelFormat, Pool.MANAGED);
        var surface = new DdSurface(this, texture.level(0));
        textures.put(texture, new WeakReference<>(surface));
        return surface;
    }

    /** {@return a palette whose first entries are these RGB colours, and the rest black} */
    public DdPalette createPalette(int... rgb) {
        var palette = new DdPalette();
        palette.setEntries(0, rgb);
        return palette;
    }

    /** Shows the back buffer. Each surface of the chain takes the pixels of the one after it. */
    public void flip() {
        check(chain.size() > 1, "there is no flipping chain");
        check(chain.stream().noneMatch(surface -> surface.image().isLocked()), "a surface of the chain is locked");
        for (int i = 1; i < chain.size(); i++) {
            chain.get(i - 1).canvas().exchange(chain.get(i).canvas());
        }
        present(chain.getFirst());
    }

    /** Ends a frame if the primary surface or its palette has changed since the last one. It does not wait. */
    public void waitForVerticalBlank() {
        if (changed) {
            present(chain.getFirst());
        }
    }

    /** Returns the surface that a texture was made as, or another once the program has let that go. */
    DdSurface surfaceOf(MipChain texture) {
        WeakReference<DdSurface> made = textures.get(texture);
        DdSurface surface = made == null ? null : made.get();
        return surface == null ? new DdSurface(this, texture.level(0)) : surface;
    }

    void surfaceChanged(DdSurface surface) {
        changed |= isPrimary(surface);
    }

    /** Notes that a surface now holds just what another does, whose commands can then be the frame's. */
    void surfaceReplaced(DdSurface surface, DdSurface same) {
        if (isPrimary(surface)) {
            present(same);
        }
    }

    private boolean isPrimary(DdSurface surface) {
        return !chain.isEmpty() && surface.equals(chain.getFirst());
    }

    private void present(DdSurface shown) {
        changed = false;
        sink.accept(new Frame(
                ++presented,
                width,
                height,
                shown.canvas().present(chain.getFirst().colors())));
    }
}
