package io.github.w3cs.render.gpu;

import io.github.w3cs.render.Renderer;

/** A renderer on a graphics API, whose target can follow the size of a canvas and be shown on it. */
public interface GpuRenderer extends Renderer {
    /** Starts afresh with a target of another size, and keeps the cached programs, buffers and textures. */
    void resize(int width, int height);

    /** Shows the target on the canvas of a browser's device. The canvas has the target's size. */
    void present();
}
