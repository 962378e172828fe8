package io.github.w3cs.render.gl;

import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.render.gpu.plan.GpuDevice;
import io.github.w3cs.render.gpu.plan.TextureImage.Storage;
import java.util.HashSet;
import java.util.Set;

/**
 * A surface as a texture, or with several samples as a renderbuffer. In OpenGL ES sRGB belongs to a texture's format,
 * so a surface that is used as sRGB gets a twin, and its bytes are moved between the two.
 */
final class GlSurface {
    private final Gl gl;
    private final Surface surface;
    private final int plain;
    private int twin;

    /** The images that the twin has as they are now. */
    private final Set<SurfaceImage> twinned = new HashSet<>();

    GlSurface(Gl gl, Surface surface) {
        this.gl = gl;
        this.surface = surface;
        int format = GlEnums.of(Storage.of(surface.format()));
        if (surface.samples() == 1) {
            plain = allocate(format);
        } else {
            plain = gl.createRenderbuffer();
            gl.bindRenderbuffer(GlEnums.RENDERBUFFER, plain);
            gl.renderbufferStorageMultisample(
                    GlEnums.RENDERBUFFER, GpuDevice.SAMPLES, format, surface.width(), surface.height());
        }
    }

    int texture(boolean srgb) {
        if (srgb && twin == 0) {
            twin = allocate(GlEnums.SRGB8_ALPHA8);
        }
        return srgb ? twin : plain;
    }

    void attach(int framebuffer, int attachment, SurfaceImage image, boolean srgb) {
        if (surface.samples() == 1) {
            gl.framebufferTexture2D(framebuffer, attachment, face(image), texture(srgb), image.level());
        } else {
            gl.framebufferRenderbuffer(framebuffer, attachment, GlEnums.RENDERBUFFER, plain);
        }
    }

    void noteChange(SurfaceImage image) {
        twinned.remove(image);
    }

    void updateTwin(SurfaceImage image) {
        if (twinned.add(image)) {
            move(image, true);
        }
    }

    void takeFromTwin(SurfaceImage image) {
        move(image, false);
    }

    /** The bytes go through a buffer, since a blit would convert them. */
    private void move(SurfaceImage image, boolean toTwin) {
        attach(GlEnums.READ_FRAMEBUFFER, GlEnums.COLOR_ATTACHMENT0, image, !toTwin);
        gl.bindTexture(kind(), texture(toTwin));
        int buffer = gl.createBuffer();
        gl.bindBuffer(GlEnums.PIXEL_PACK_BUFFER, buffer);
        gl.bufferData(GlEnums.PIXEL_PACK_BUFFER, image.width() * image.height() * Integer.BYTES, GlEnums.STREAM_COPY);
        gl.readPixelsToBuffer(image.width(), image.height(), GlEnums.RGBA, GlEnums.UNSIGNED_BYTE);
        gl.bindBuffer(GlEnums.PIXEL_UNPACK_BUFFER, buffer);
        gl.texSubImage2DFromBuffer(
                face(image), image.level(), image.width(), image.height(), GlEnums.RGBA, GlEnums.UNSIGNED_BYTE);
        gl.deleteBuffer(buffer);
    }

    void delete() {
        if (surface.samples() == 1) {
            gl.deleteTexture(plain);
        } else {
            gl.deleteRenderbuffer(plain);
        }
        if (twin != 0) {
            gl.deleteTexture(twin);
        }
    }

    private int allocate(int format) {
        int texture = gl.createTexture();
        gl.bindTexture(kind(), texture);
        gl.texStorage2D(kind(), surface.levels(), format, surface.width(), surface.height());
        return texture;
    }

    private int kind() {
        return surface.layers().equals(Layers.CUBE) ? GlEnums.TEXTURE_CUBE_MAP : GlEnums.TEXTURE_2D;
    }

    private int face(SurfaceImage image) {
        return kind() == GlEnums.TEXTURE_2D ? GlEnums.TEXTURE_2D : GlEnums.TEXTURE_CUBE_MAP_POSITIVE_X + image.face();
    }
}
