package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.cost.WorkBudget;
import io.github.w3cs.render.pass.SampleCounter;
import io.github.w3cs.render.pass.Work;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipelines;
import io.github.w3cs.render.pipeline.Sampling;
import io.github.w3cs.render.pipeline.TargetFormats;
import io.github.w3cs.render.pipeline.UniformWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A frame as calls to a device. All of it is planned before any of it is drawn, so the buffers go up in three writes
 * and a frame that is refused leaves the target as it was.
 */
final class FramePlan<P> {
    private static final long TEXTURE_BUDGET = 256L << 20;
    private static final int TEXTURE_IDLE_FRAMES = 1024;

    private final GpuDevice<P> device;
    private final Pipelines<Compiled<P>> pipelines;
    private final Map<ClearKind, P> clearPipelines = new HashMap<>();
    private final ResourceCache<TextureUse> textures;
    private final Geometry geometry;
    private final WorkBudget budget = new WorkBudget();
    private final UniformWriter uniformWriter = new UniformWriter();
    private final float[] uniforms = new float[DrawCall.MAX_UNIFORM_BYTES / Float.BYTES];
    private final Staging stagedUniforms = new Staging();
    private final List<Step<P>> steps = new ArrayList<>();
    private final Map<Integer, SampleCounter> queries = new HashMap<>();
    private GpuDevice.@Nullable Setup open;
    private int stepCount;
    private int uniformCapacity;

    private record TextureUse(Texture texture, boolean srgb, boolean halves) {}

    private record Compiled<P>(Adaptation adaptation, P pipeline) {}

    private record ClearKind(int flags, int stencil, TargetFormats targets) {}

    /** A draw, or any other call. */
    private static final class Step<P> {
        final DrawCall call = new DrawCall();

        @Nullable
        P pipeline;

        @Nullable
        Runnable other;
    }

    FramePlan(GpuDevice<P> device, Capabilities capabilities) {
        this.device = device;
        pipelines = new Pipelines<>(capabilities, pipeline -> {
            var adaptation = new Adaptation(pipeline, device.traits().abilities());
            return new Compiled<>(adaptation, device.compile(adaptation.gpu));
        });
        textures = new ResourceCache<>(TEXTURE_BUDGET, TEXTURE_IDLE_FRAMES, this::upload, device::deleteTexture);
        geometry = new Geometry(device);
    }

    /** Plans some work and hands it to the device. */
    void run(List<Work> work, boolean newFrame) {
        double cost;
        try {
            plan(work);
            cost = budget.check();
            if (!geometry.fits()) {
                geometry.forget();
                plan(work);
            }
        } catch (RuntimeException refused) {
            geometry.forget();
            textures.endFrame();
            throw refused;
        }
        if (newFrame) {
            forgetQueries();
        }
        if (stepCount > 0) {
            runSteps(device.traits().has(GpuDevice.Ability.QUERIES) ? (int) (cost / WorkBudget.SLIGHT_STEPS) : 0);
        }
        WorkBudget.stopIfInterrupted(Thread.currentThread());
    }

    /** Waits for the passes that are counted. */
    void collectCounts() {
        queries.forEach((query, counter) -> counter.add(device.anyPassed(query) ? 1 : 0));
        forgetQueries();
    }

    private void forgetQueries() {
        queries.keySet().forEach(device::deleteQuery);
        queries.clear();
    }

    /** A GPU cannot be stopped. So where it can be waited for, long work goes to it in parts, with a pause after each. */
    private void runSteps(int pauses) {
        geometry.upload();
        if (stagedUniforms.size() + DrawCall.MAX_UNIFORM_BYTES > uniformCapacity) {
            uniformCapacity = stagedUniforms.bytes().length + DrawCall.MAX_UNIFORM_BYTES;
            device.allocate(GpuDevice.Buffer.UNIFORMS, uniformCapacity);
        }
        device.write(GpuDevice.Buffer.UNIFORMS, 0, stagedUniforms.bytes(), stagedUniforms.size());
        int draws = (int) steps.stream()
                .limit(pauses == 0 ? 0 : stepCount)
                .filter(step -> step.pipeline != null)
                .count();
        for (int i = 0, drawn = 0; i < stepCount; i++) {
            Step<P> step = steps.get(i);
            if (step.pipeline != null) {
                long due = pauses == 0 ? 0 : (drawn + 1L) * pauses / draws - (long) drawn * pauses / draws;
                draw(step.pipeline, step.call, (int) due);
                drawn++;
            } else if (step.other != null) {
                step.other.run();
            }
        }
        device.submit();
        textures.endFrame();
    }

    /** Draws a band of rows before each pause, or all of them at once if there is none. */
    private void draw(P pipeline, DrawCall call, int pauses) {
        DrawArea area = call.area;
        int top = area.top();
        int rows = area.bottom() - top;
        int bands = Math.max(1, Math.min(pauses, rows));
        for (int band = 0; band < bands && !Thread.currentThread().isInterrupted(); band++) {
            area.keepRows(top + rows * band / bands, top + rows * (band + 1) / bands);
            device.draw(pipeline, call);
            if (pauses > 0) {
                device.finish();
            }
        }
    }

    void close() {
        forgetQueries();
        textures.clear();
    }

    private void plan(List<Work> work) {
        budget.begin(work);
        stepCount = 0;
        open = null;
        stagedUniforms.clear();
        for (Work each : work) {
            switch (each) {
                case Work.Pass pass -> plan(pass);
                case Work.Transfer transfer -> {
                    device.createSurface(transfer.target().surface());
                    nextStep().other = () -> device.transfer(transfer.source(), transfer.target());
                }
            }
        }
    }

    private void plan(Work.Pass pass) {
        pass.targets().images().forEach(image -> device.createSurface(image.surface()));
        for (Command command : pass.commands()) {
            if (command instanceof Draw draw) {
                planDraw(draw, pass);
            } else if (command instanceof Clear clear) {
                planClear(clear, pass);
            }
        }
        endPass();
    }

    /** Returns the open pass of the device, which is a new one at each switch of sRGB writing. */
    private GpuDevice.Setup enter(Work.Pass pass, boolean srgb) {
        if (open != null && open.srgb() == srgb) {
            return open;
        }
        endPass();
        var setup = new GpuDevice.Setup(pass.targets(), srgb, new HashSet<>());
        SampleCounter counter = pass.counter();
        nextStep().other = () -> device.beginPass(setup, counter == null ? 0 : query(counter));
        open = setup;
        return setup;
    }

    private int query(SampleCounter counter) {
        int query = device.createQuery();
        queries.put(query, counter);
        return query;
    }

    private void endPass() {
        if (open != null) {
            nextStep().other = device::endPass;
            open = null;
        }
    }

    private void planClear(Clear clear, Work.Pass pass) {
        enter(pass, false);
        Letterbox box = pass.box();
        var kind = new ClearKind(clear.flags(), clear.stencil() & 0xFF, TargetFormats.of(pass.targets()));
        for (Rect area : clear.areas(box.sourceWidth(), box.sourceHeight())) {
            Step<P> step = nextStep();
            if (box.map(area).equals(pass.targets().colors().get(0).bounds())) {
                step.other =
                        () -> device.clear(kind.flags(), clear.color(), DrawCall.unit(clear.depth()), kind.stencil());
                continue;
            }
            var viewport = new Viewport(area.left(), area.top(), area.width(), area.height(), 0, 1);
            if (!step.call
                    .area
                    .set(State.builder().viewport(viewport).build(), box)
                    .isEmpty()) {
                step.pipeline = clearPipelines.computeIfAbsent(
                        kind, _ -> device.compile(ClearQuad.pipeline(kind.flags(), kind.stencil(), kind.targets())));
                geometry.place(ClearQuad.STRIDE, ClearQuad::stageVertices, step.call);
                stageUniforms(
                        ClearQuad.uniforms(clear, box.map(area), pass.targets()), ClearQuad.UNIFORM_FLOATS, step.call);
            }
        }
    }

    private void planDraw(Draw draw, Work.Pass pass) {
        Letterbox box = pass.box();
        Draw instances = pass.instances(draw);
        Compiled<P> compiled = pipelines.of(draw, instances);
        Adaptation adaptation = compiled.adaptation();
        State state = draw.state();
        GpuDevice.Setup setup = enter(pass, adaptation.gpu.blend().srgb());
        Step<P> step = nextStep();
        DrawCall call = step.call;
        if (draw.primitiveCount() == 0 || call.area.set(state, box).isEmpty()) {
            return;
        }
        uniformWriter.write(adaptation.source.uniforms(), state, box, uniforms, 0);
        adaptation.requireShortLoops(uniforms);
        budget.add(pass, draw, adaptation.source);
        adaptation.writeUniforms(
                state, call.area, pass.targets().width(), pass.targets().height(), uniforms);
        stageUniforms(uniforms, adaptation.gpu.program().uniformBytes() / Float.BYTES, call);
        List<Sampling> samplers = adaptation.source.samplers();
        for (int unit = 0; unit < samplers.size(); unit++) {
            call.textures[unit] = texture(draw, samplers.get(unit), pass, setup);
        }
        CpuShading cpuShading = adaptation.cpuShading;
        if (cpuShading == null) {
            geometry.place(draw, instances, adaptation, call);
        } else {
            geometry.place(
                    cpuShading.stride(),
                    staging -> cpuShading.assemble(draw, instances, uniforms, call.area, box, staging),
                    call);
        }
        step.pipeline = call.indexCount == 0 ? null : compiled.pipeline();
    }

    private int texture(Draw draw, Sampling sampling, Work.Pass pass, GpuDevice.Setup setup) {
        Surface surface = pass.sampled(draw, sampling.sampler());
        if (surface == null) {
            Texture texture = Objects.requireNonNull(draw.state().texture(sampling.sampler()));
            boolean halves =
                    sampling.wide() && !sampling.precise() && !device.traits().has(GpuDevice.Ability.FLOAT_FILTERING);
            return textures.get(new TextureUse(texture, sampling.srgb(), halves))
                    .handle();
        }
        boolean srgb = sampling.srgb() && !sampling.wide();
        if (srgb) {
            setup.readAsSrgb().add(surface);
        }
        return device.textureOf(surface, srgb);
    }

    private void stageUniforms(float[] floats, int count, DrawCall call) {
        call.uniformOffset = stagedUniforms.size();
        stagedUniforms.add(floats, 0, count);
        stagedUniforms.extend(-stagedUniforms.size() & (DrawCall.UNIFORM_ALIGNMENT - 1));
    }

    private Step<P> nextStep() {
        if (stepCount == steps.size()) {
            steps.add(new Step<>());
        }
        Step<P> step = steps.get(stepCount++);
        step.pipeline = null;
        step.other = null;
        return step;
    }

    private ResourceCache.Resource upload(TextureUse use) {
        TextureImage image = TextureImage.of(use.texture(), use.srgb(), use.halves(), device.traits());
        return new ResourceCache.Resource(device.createTexture(image), image.bytes());
    }
}
