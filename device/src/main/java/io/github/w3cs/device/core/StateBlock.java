package io.github.w3cs.device.core;

/** Some of a device's state, kept so that it can be set again in one call. */
public interface StateBlock extends Resource {
    /** {@code D3DSTATEBLOCKTYPE}. */
    enum Type {
        /** All state, with the bindings. */
        ALL,
        /** What decides how pixels are shaded and written. */
        PIXELSTATE,
        /** What decides how vertices are processed, with the lights and without the matrices. */
        VERTEXSTATE
    }

    /** Takes the device's present values of the states that the block holds. */
    void capture();

    /** Sets the states that the block holds. */
    void apply();
}
