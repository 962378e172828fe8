package io.github.w3cs.render.gpu;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipelines;
import io.github.w3cs.render.pipeline.Sampling;
import io.github.w3cs.render.pipeline.UniformWriter;
import java.util.ArrayList;
import java.util.HashMap;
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
    private static final int CLEAR_FLAGS = Clear.TARGET | Clear.ZBUFFER | Clear.STENCIL;

    private final GpuDevice<P> device;
    private final Pipelines<Compiled<P>> pipelines;
    private final Map<Integer, P> clearPipelines = new HashMap<>();
    private final ResourceCache<TextureUse> textures;
    private final Geometry geometry;
    private final UniformWriter uniformWriter = new UniformWriter();
    private final float[] uniforms = new float[DrawCall.MAX_UNIFORM_BYTES / Float.BYTES];
    private final Staging stagedUniforms = new Staging();
    private final List<Step<P>> steps = new ArrayList<>();
    private int stepCount;
    private int uniformCapacity;

    private record TextureUse(Texture texture, boolean srgb) {}

    private record Compiled<P>(Adaptation adaptation, P pipeline) {}

    /** A draw, or a clear of the whole target. */
    private static final class Step<P> {
        final DrawCall call = new DrawCall();

        @Nullable
        P pipeline;

        @Nullable
        Clear clear;
    }

    FramePlan(GpuDevice<P> device, Capabilities capabilities) {
        this.device = device;
        pipelines = new Pipelines<>(capabilities, pipeline -> {
            var adaptation = new Adaptation(pipeline);
            return new Compiled<>(adaptation, device.compile(adaptation.gpu));
        });
        textures = new ResourceCache<>(TEXTURE_BUDGET, TEXTURE_IDLE_FRAMES, this::upload, device::deleteTexture);
        geometry = new Geometry(device);
    }

    /** Plans a frame for a target of this size. */
    void plan(Frame frame, int width, int height) {
        try {
            planCommands(frame, width, height);
            if (!geometry.fits()) {
                geometry.forget();
                planCommands(frame, width, height);
            }
        } catch (RuntimeException refused) {
            geometry.forget();
            textures.endFrame();
            throw refused;
        }
    }

    /** Hands the planned frame to the device. */
    void run() {
        geometry.upload();
        if (stagedUniforms.size() + DrawCall.MAX_UNIFORM_BYTES > uniformCapacity) {
            uniformCapacity = stagedUniforms.bytes().length + DrawCall.MAX_UNIFORM_BYTES;
            device.allocate(GpuDevice.Buffer.UNIFORMS, uniformCapacity);
        }
        device.write(GpuDevice.Buffer.UNIFORMS, 0, stagedUniforms.bytes(), stagedUniforms.size());
        for (int i = 0; i < stepCount; i++) {
            Step<P> step = steps.get(i);
            if (step.pipeline != null) {
                device.draw(step.pipeline, step.call);
            } else if (step.clear != null) {
                Clear clear = step.clear;
                device.clear(
                        clear.flags() & CLEAR_FLAGS,
                        clear.color(),
                        DrawCall.unit(clear.depth()),
                        clear.stencil() & 0xFF);
            }
        }
        device.submit();
        textures.endFrame();
    }

    void close() {
        textures.clear();
    }

    private void planCommands(Frame frame, int width, int height) {
        stepCount = 0;
        stagedUniforms.clear();
        Letterbox box = Letterbox.fit(frame.width(), frame.height(), width, height);
        for (Command command : frame.commands()) {
            switch (command) {
                case Clear clear -> planClear(clear, box, width, height);
                case Draw draw -> planDraw(draw, box, width, height);
                default -> {} // queries change no pixel, and surfaces have been refused
            }
        }
    }

    private void planClear(Clear clear, Letterbox box, int width, int height) {
        for (Rect area : clear.areas(box.sourceWidth(), box.sourceHeight())) {
            Step<P> step = nextStep();
            if (box.map(area).equals(new Rect(0, 0, width, height))) {
                step.clear = clear;
                continue;
            }
            var viewport = new Viewport(area.left(), area.top(), area.width(), area.height(), 0, 1);
            if (!step.call
                    .area
                    .set(State.builder().viewport(viewport).build(), box)
                    .isEmpty()) {
                int key = (clear.stencil() & 0xFF) << Byte.SIZE | (clear.flags() & CLEAR_FLAGS);
                step.pipeline = clearPipelines.computeIfAbsent(
                        key, unused -> device.compile(ClearQuad.pipeline(clear.flags(), clear.stencil() & 0xFF)));
                geometry.place(ClearQuad.STRIDE, ClearQuad::stageVertices, step.call);
                stageUniforms(ClearQuad.uniforms(clear), ClearQuad.UNIFORM_FLOATS, step.call);
            }
        }
    }

    private void planDraw(Draw draw, Letterbox box, int width, int height) {
        Compiled<P> compiled = pipelines.of(draw);
        Adaptation adaptation = compiled.adaptation();
        State state = draw.state();
        Step<P> step = nextStep();
        DrawCall call = step.call;
        if (draw.primitiveCount() == 0 || call.area.set(state, box).isEmpty()) {
            return;
        }
        uniformWriter.write(adaptation.source.uniforms(), state, box, uniforms, 0);
        adaptation.loops.check(uniforms);
        adaptation.writeUniforms(state, call.area, width, height, uniforms);
        stageUniforms(uniforms, adaptation.gpu.program().uniformBytes() / Float.BYTES, call);
        List<Sampling> samplers = adaptation.source.samplers();
        for (int unit = 0; unit < samplers.size(); unit++) {
            Texture texture =
                    Objects.requireNonNull(state.texture(samplers.get(unit).sampler()));
            call.textures[unit] = textures.get(
                            new TextureUse(texture, samplers.get(unit).srgb()))
                    .handle();
        }
        Assembler assembler = adaptation.assembler;
        if (assembler == null) {
            geometry.place(draw, adaptation, call);
        } else {
            geometry.place(
                    assembler.stride(), staging -> assembler.assemble(draw, uniforms, call.area, box, staging), call);
        }
        step.pipeline = call.indexCount == 0 ? null : compiled.pipeline();
    }

    private void stageUniforms(float[] floats, int count, DrawCall call) {
        call.uniformOffset = stagedUniforms.size();
        stagedUniforms.add(floats, count);
        stagedUniforms.extend(-stagedUniforms.size() & (DrawCall.UNIFORM_ALIGNMENT - 1));
    }

    private Step<P> nextStep() {
        if (stepCount == steps.size()) {
            steps.add(new Step<>());
        }
        Step<P> step = steps.get(stepCount++);
        step.pipeline = null;
        step.clear = null;
        return step;
    }

    private ResourceCache.Resource upload(TextureUse use) {
        TextureImage image = TextureImage.of(use.texture(), use.srgb(), device.traits());
        return new ResourceCache.Resource(device.createTexture(image), image.bytes());
    }
}
