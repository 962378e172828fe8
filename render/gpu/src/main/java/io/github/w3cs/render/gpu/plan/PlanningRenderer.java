package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.frame.Surface;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.gpu.GpuRenderer;
import io.github.w3cs.render.pass.PassRenderer;
import io.github.w3cs.render.pass.Work;
import io.github.w3cs.render.pipeline.PixelLayout;
import java.util.List;

/** The renderer on any {@link GpuDevice}. */
public final class PlanningRenderer extends PassRenderer implements GpuRenderer {
    private final GpuDevice<?> device;
    private final FramePlan<?> plan;

    /**
     * Takes over a device and gives it a target of this size.
     *
     * @throws RenderException if the device cannot have that target; it is then closed
     */
    public PlanningRenderer(GpuDevice<?> device, int width, int height) {
        super(GpuCapabilities.of(device.traits()), 1, 1);
        this.device = device;
        plan = new FramePlan<>(device, capabilities());
        try {
            resize(width, height);
        } catch (RenderException refused) {
            close();
            throw refused;
        }
    }

    @Override
    public void resize(int width, int height) {
        replaceTarget(width, height);
        startedTarget();
    }

    @Override
    public void present() {
        device.present(startedTarget());
    }

    @Override
    protected void activate() {
        device.activate();
    }

    @Override
    protected void run(List<Work> work, boolean newFrame) {
        plan.run(work, newFrame);
    }

    @Override
    protected void await() {
        device.finish();
        plan.collectCounts();
    }

    @Override
    protected void readPixels(Surface surface, int[] words) {
        device.read(surface, words);
        if (PixelLayout.of(surface.format()).isBytes()) {
            for (int i = 0; i < words.length; i++) {
                words[i] = TextureImage.swapRedAndBlue(words[i]);
            }
        }
    }

    @Override
    protected void release(Surface surface) {
        device.deleteSurface(surface);
    }

    @Override
    protected void dispose() {
        plan.close();
        device.close();
    }
}
