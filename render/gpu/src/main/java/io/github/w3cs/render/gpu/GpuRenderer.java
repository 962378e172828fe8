package io.github.w3cs.render.gpu;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.pipeline.Texels;
import java.util.EnumSet;
import java.util.Set;

/** The renderer on any {@link GpuDevice}. */
public final class GpuRenderer implements Renderer {
    private static final int OPAQUE_BLACK = 0xFF000000;

    private final GpuDevice<?> device;
    private final Capabilities capabilities;
    private final FramePlan<?> plan;
    private int width;
    private int height;
    private int sourceWidth;
    private int sourceHeight;
    private boolean closed;

    /**
     * Takes over a device and gives it a target of this size.
     *
     * @throws RenderException if the device cannot have that target; it is then closed
     */
    public GpuRenderer(GpuDevice<?> device, int width, int height) {
        this.device = device;
        GpuDevice.Traits traits = device.traits();
        Set<Feature> features = EnumSet.of(
                Feature.LARGE_POINTS,
                Feature.COORDINATE_WRAP,
                Feature.SRGB,
                Feature.PACKED_VERTICES,
                Feature.LAYERED_TEXTURES);
        if (traits.anisotropic()) {
            features.add(Feature.ANISOTROPY);
        }
        Set<TextureFormat> formats = EnumSet.allOf(TextureFormat.class);
        formats.removeIf(format -> Texels.isWide(format) && !traits.filtersFloats());
        capabilities = new Capabilities(features, formats, traits.maxSize(), traits.maxSize());
        plan = new FramePlan<>(device, capabilities);
        try {
            resize(width, height);
        } catch (RenderException refused) {
            close();
            throw refused;
        }
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    /** Starts afresh with a target of another size, and keeps the cached programs, buffers and textures. */
    public void resize(int newWidth, int newHeight) {
        activate();
        capabilities.requireTarget(newWidth, newHeight);
        device.createTarget(newWidth, newHeight);
        width = newWidth;
        height = newHeight;
        reset();
    }

    @Override
    public void execute(Frame frame) {
        activate();
        frame.surfaces().forEach(capabilities::require);
        plan.plan(frame, width, height);
        if (frame.width() != sourceWidth || frame.height() != sourceHeight) {
            reset();
            sourceWidth = frame.width();
            sourceHeight = frame.height();
        }
        plan.run();
    }

    /** Shows the target on the canvas of a browser's device. The canvas has the target's size. */
    public void present() {
        activate();
        device.present();
    }

    @Override
    public void finish() {
        activate();
        device.finish();
    }

    @Override
    public void read(Picture picture) {
        activate();
        picture.requireSize(width, height);
        int[] pixels = picture.pixels();
        device.read(pixels);
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = TextureImage.swapRedAndBlue(pixels[i]);
        }
    }

    @Override
    public void reset() {
        activate();
        device.clear(Clear.TARGET | Clear.ZBUFFER | Clear.STENCIL, OPAQUE_BLACK, 1, 0);
        device.submit();
    }

    @Override
    public void close() {
        if (!closed) {
            activate();
            closed = true;
            plan.close();
            device.close();
        }
    }

    private void activate() {
        if (closed) {
            throw new IllegalStateException("the renderer is closed");
        }
        device.activate();
    }
}
