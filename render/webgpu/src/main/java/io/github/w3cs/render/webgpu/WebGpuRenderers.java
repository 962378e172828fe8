package io.github.w3cs.render.webgpu;

import io.github.w3cs.render.gpu.GpuRenderer;
import io.github.w3cs.render.gpu.plan.PlanningRenderer;

/** Opens the WebGPU executor on a device that the caller has requested. */
public final class WebGpuRenderers {
    private WebGpuRenderers() {}

    /** {@return a renderer that takes over a device, with a target of this size} */
    public static GpuRenderer open(WebGpu gpu, int width, int height) {
        return new PlanningRenderer(new WebGpuDevice(gpu), width, height);
    }
}
