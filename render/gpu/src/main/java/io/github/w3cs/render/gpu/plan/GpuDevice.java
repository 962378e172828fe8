package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import java.util.Set;

/**
 * One graphics API. Row 0 of a surface is its top, and a multisampled one has {@link #SAMPLES} samples.
 *
 * @param <P> the device's form of a pipeline, which may be dropped at any time and so must own no resource
 */
public interface GpuDevice<P> {
    /** The only number of samples above 1 that every device has. */
    int SAMPLES = 4;

    /** The buffers that draws read. */
    enum Buffer {
        /** Vertices. */
        VERTICES,
        /** Indices of 32 bits. */
        INDICES,
        /** Uniforms. */
        UNIFORMS
    }

    /** What only some devices do. */
    enum Ability {
        /** Sampling DXT blocks. */
        DXT,
        /** Anisotropic filtering. */
        ANISOTROPY,
        /** Taking flat varyings from a triangle's last corner, and not from its first. */
        LAST_CORNER_PROVOKES,
        /** Filtering 32-bit floats. */
        FLOAT_FILTERING,
        /** Drawing to floats of 16 and 32 bits. */
        FLOAT_TARGETS,
        /** Blending into 32-bit floats. */
        FLOAT_BLENDING,
        /** Several samples of 16-bit floats in a pixel. */
        MULTISAMPLED_HALVES,
        /** Switching a multisampled surface to sRGB. */
        MULTISAMPLED_SRGB,
        /** A write mask for each colour target. */
        SEPARATE_MASKS,
        /** Drawing many instances in one call. */
        INSTANCING,
        /** Waiting for the result of a query, which a page cannot. */
        QUERIES
    }

    /**
     * How devices differ.
     *
     * @param maxSize the longest side of a surface, or of a flat or cube texture
     * @param maxVolumeSize the longest side of a volume texture
     * @param abilities what it does
     */
    record Traits(int maxSize, int maxVolumeSize, Set<Ability> abilities) {
        /** {@return whether the device does something} */
        public boolean has(Ability ability) {
            return abilities.contains(ability);
        }
    }

    /**
     * What a run of clears and draws works on.
     *
     * @param targets what they write to
     * @param srgb whether they write the targets of bytes as sRGB; clears never do
     * @param readAsSrgb the surfaces that they sample as sRGB
     */
    record Setup(Targets targets, boolean srgb, Set<Surface> readAsSrgb) {}

    /** {@return what this device has} */
    Traits traits();

    /** Is called before each run of other calls, since another device may have used the thread meanwhile. */
    void activate();

    /** Makes a surface of undefined content, unless the device has it. */
    void createSurface(Surface surface);

    /** Frees a surface, if the device has it, once the work that uses it has completed. */
    void deleteSurface(Surface surface);

    /** {@return the handle of a texture that reads a surface, for as long as that lasts} */
    int textureOf(Surface surface, boolean srgb);

    /** {@return the handle of a new query, for one pass} */
    int createQuery();

    /** {@return whether any sample passed in a query's pass, after waiting for it} */
    boolean anyPassed(int query);

    /** Frees a query. */
    void deleteQuery(int query);

    /** {@return the device's form of a pipeline, with its shaders compiled} */
    P compile(GpuPipeline pipeline);

    /** {@return the handle of a new texture} */
    int createTexture(TextureImage image);

    /** Frees a texture once the draws that use it have completed. */
    void deleteTexture(int texture);

    /** Replaces a buffer with one of this size in bytes. */
    void allocate(Buffer buffer, int size);

    /** Writes the first {@code length} bytes of an array into a buffer. */
    void write(Buffer buffer, int offset, byte[] bytes, int length);

    /** Starts a pass, whose samples go to a query unless that is 0. */
    void beginPass(Setup setup, int query);

    /** Fills the parts of the whole targets that the flags of a {@link Clear} name. */
    void clear(int flags, int argb, float depth, int stencil);

    /** Draws. The device must not keep the call. */
    void draw(P pipeline, DrawCall call);

    /** Ends the pass. */
    void endPass();

    /** Copies or resolves all of a colour image to one of its size and storage, outside any pass. */
    void transfer(SurfaceImage source, SurfaceImage target);

    /** Ends a frame and starts whatever has not been started. */
    void submit();

    /** Waits until everything submitted has completed. */
    void finish();

    /** Waits, and copies a surface of one image of {@code RGBA8} or {@code RGBA32F} into little-endian words. */
    void read(Surface surface, int[] words);

    /** Shows a surface on the device's canvas, which has its size. */
    void present(Surface surface);

    /** Frees everything but the textures and queries, which have been deleted. */
    void close();
}
