package io.github.w3cs.render.gl;

import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.gpu.plan.GpuDevice;
import io.github.w3cs.render.pipeline.PixelLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The surfaces of a context, and the two framebuffers through which they are drawn to and read. */
final class GlSurfaces {
    private final Gl gl;
    private final Map<Surface, GlSurface> all = new HashMap<>();
    private final int drawing;
    private final int reading;

    // What the drawing framebuffer has.
    private List<SurfaceImage> attached = List.of();
    private boolean attachedAsSrgb;

    GlSurfaces(Gl gl) {
        this.gl = gl;
        drawing = gl.createFramebuffer();
        reading = gl.createFramebuffer();
        gl.bindFramebuffer(GlEnums.DRAW_FRAMEBUFFER, drawing);
        gl.bindFramebuffer(GlEnums.READ_FRAMEBUFFER, reading);
    }

    void create(Surface surface) {
        if (all.containsKey(surface)) {
            return;
        }
        all.put(surface, new GlSurface(gl, surface));
        attach(List.of(surface.image()), false);
        if (gl.checkFramebufferStatus(GlEnums.DRAW_FRAMEBUFFER) != GlEnums.FRAMEBUFFER_COMPLETE) {
            delete(surface);
            throw new RenderException(Reason.LIMIT, "GL cannot make " + surface);
        }
    }

    void delete(Surface surface) {
        if (all.containsKey(surface)) {
            attach(List.of(), false);
            all.remove(surface).delete();
        }
    }

    GlSurface get(Surface surface) {
        return Objects.requireNonNull(all.get(surface));
    }

    void begin(GpuDevice.Setup setup) {
        setup.readAsSrgb().forEach(surface -> surface.images().forEach(get(surface)::updateTwin));
        for (SurfaceImage image : setup.targets().colors()) {
            if (isSrgb(image, setup.srgb())) {
                get(image.surface()).updateTwin(image);
            } else {
                get(image.surface()).noteChange(image);
            }
        }
        attach(setup.targets().images(), setup.srgb());
        gl.viewport(0, 0, setup.targets().width(), setup.targets().height());
    }

    void end() {
        for (SurfaceImage image : attached) {
            if (isSrgb(image, attachedAsSrgb)) {
                get(image.surface()).takeFromTwin(image);
            }
        }
    }

    /** Opens the scissor to all of the targets. */
    void uncover() {
        gl.scissor(0, 0, attached.get(0).width(), attached.get(0).height());
    }

    void transfer(SurfaceImage source, SurfaceImage target) {
        attach(List.of(target), false);
        get(target.surface()).noteChange(target);
        blit(source, 0, source.height());
    }

    /** Reads one pixel. Without that, Chromium can show black for a surface whose last change was a clear of all of it. */
    void settle(Surface surface) {
        readFrom(surface.image());
        gl.readPixels(0, 0, 1, 1, GlEnums.RGBA, GlEnums.UNSIGNED_BYTE, new int[1]);
    }

    /** Copies to the canvas, whose row 0 is the bottom. */
    void present(Surface surface) {
        gl.bindFramebuffer(GlEnums.DRAW_FRAMEBUFFER, 0);
        blit(surface.image(), surface.height(), 0);
        gl.bindFramebuffer(GlEnums.DRAW_FRAMEBUFFER, drawing);
    }

    void read(Surface surface, int[] words) {
        readFrom(surface.image());
        int type = PixelLayout.of(surface.format()).isBytes() ? GlEnums.UNSIGNED_BYTE : GlEnums.FLOAT;
        gl.readPixels(0, 0, surface.width(), surface.height(), GlEnums.RGBA, type, words);
    }

    void close() {
        all.values().forEach(GlSurface::delete);
        gl.deleteFramebuffer(drawing);
        gl.deleteFramebuffer(reading);
    }

    private void blit(SurfaceImage source, int toTop, int toBottom) {
        readFrom(source);
        int width = source.width();
        gl.scissor(0, 0, width, source.height());
        gl.blitFramebuffer(
                0, 0, width, source.height(), 0, toTop, width, toBottom, GlEnums.COLOR_BUFFER_BIT, GlEnums.NEAREST);
    }

    private void readFrom(SurfaceImage image) {
        get(image.surface()).attach(GlEnums.READ_FRAMEBUFFER, GlEnums.COLOR_ATTACHMENT0, image, false);
    }

    /** Takes colours and then perhaps a depth. */
    private void attach(List<SurfaceImage> images, boolean srgb) {
        if (images.equals(attached) && srgb == attachedAsSrgb) {
            return;
        }
        for (int i = 0; i < attached.size(); i++) {
            gl.framebufferTexture2D(GlEnums.DRAW_FRAMEBUFFER, attachment(attached, i), GlEnums.TEXTURE_2D, 0, 0);
        }
        attached = images;
        attachedAsSrgb = srgb;
        for (int i = 0; i < images.size(); i++) {
            SurfaceImage image = images.get(i);
            get(image.surface()).attach(GlEnums.DRAW_FRAMEBUFFER, attachment(images, i), image, isSrgb(image, srgb));
        }
        gl.drawBuffers(IntStream.range(0, images.size())
                .map(i -> attachment(images, i))
                .filter(attachment -> attachment != GlEnums.DEPTH_STENCIL_ATTACHMENT)
                .toArray());
    }

    private static int attachment(List<SurfaceImage> images, int index) {
        return images.get(index).surface().format().isDepth()
                ? GlEnums.DEPTH_STENCIL_ATTACHMENT
                : GlEnums.COLOR_ATTACHMENT0 + index;
    }

    private static boolean isSrgb(SurfaceImage image, boolean wanted) {
        return wanted && PixelLayout.of(image.surface().format()).isBytes();
    }
}
