package io.github.w3cs.render.gl;

import io.github.w3cs.render.gpu.GpuRenderer;
import io.github.w3cs.render.gpu.plan.PlanningRenderer;

/** Opens the GL executor on a context that the caller has made. */
public final class GlRenderers {
    private GlRenderers() {}

    /** {@return a renderer that takes over a context in its initial state, with a target of this size} */
    public static GpuRenderer open(Gl gl, int width, int height) {
        return new PlanningRenderer(new GlDevice(gl), width, height);
    }
}
