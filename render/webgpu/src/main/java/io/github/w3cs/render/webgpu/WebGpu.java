package io.github.w3cs.render.webgpu;

import org.jspecify.annotations.Nullable;

/**
 * A WebGPU device, as the class of the same name in {@code webgpu.js} offers it. Only the calls that wait need an answer.
 *
 * <p>Descriptors are WebGPU's own, as JSON. In one, {@code {"$": 7}} is the object with that handle, and {@code {"$":
 * "createSampler", ...}} is what that method of the device makes of the rest. With {@code "of": 7} it is a method of
 * that object.
 */
public interface WebGpu {
    /** {@return one of the device's limits, such as {@code maxTextureDimension2D}} */
    int limit(String name);

    /** {@return whether the device has a feature, such as {@code texture-compression-bc}} */
    boolean hasFeature(String name);

    /** Makes the object that a descriptor stands for, under a handle that has not been used before. */
    void create(int handle, String descriptor);

    /** Forgets an object, and destroys it if it holds memory. */
    void release(int handle);

    /** Writes the first {@code length} bytes of an array into a buffer. */
    void writeBuffer(int buffer, int offset, byte[] bytes, int length);

    /** Calls {@code writeTexture} with these bytes and the members {@code to}, {@code layout} and {@code size}. */
    void writeTexture(String descriptor, byte[] bytes);

    /** Submits a render pass, all of which its {@code occlusionQuerySet} counts. Its commands are numbers: each is one of {@code Pass}'s, and then its arguments. */
    void renderPass(String descriptor, double[] commands);

    /** Calls {@code copyTextureToTexture} with the members {@code from}, {@code to} and {@code size}. */
    void copyTexture(String descriptor);

    /** Copies a texture to the canvas, which has its size. */
    void present(int texture);

    /** {@return the first error that the device has reported, or null} */
    @Nullable
    String error();

    /** {@return whether the calls that wait work} A page cannot wait, so its binding refuses them. */
    boolean canWait();

    /** Waits for all that was submitted. */
    void finish();

    /** Waits, and copies the bytes of a texture into little-endian words.  */
    void read(int texture, int[] words);

    /** {@return whether the first query of a set saw any sample, after waiting for it} */
    boolean anyPassed(int querySet);

    /** Destroys the device. */
    void close();
}
