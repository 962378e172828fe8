package io.github.w3cs.render.software;

import io.github.w3cs.frame.Draw;
import io.github.w3cs.render.geometry.ShadedLayout;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Sampling;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.Routine;
import io.github.w3cs.render.software.raster.Bins;
import io.github.w3cs.render.software.raster.Target;
import io.github.w3cs.render.software.shade.Instances;
import io.github.w3cs.render.software.texture.DecodedTexture;
import io.github.w3cs.render.software.texture.TexelImage;
import java.util.List;

/** One draw. The same job and its arrays serve a draw of every frame. */
final class DrawJob implements Job {
    final Instances instances = new Instances();

    private final DrawArea area = new DrawArea();
    private Draw draw;
    private CompiledPipeline pipeline;
    private Letterbox box;
    private Target target;
    private Object[] bindings = new Object[0];
    private float[] uniforms = new float[0];
    private float[] scalars = new float[0];

    /** Finds what a draw's sampler reads. */
    interface Images {
        TexelImage of(Draw draw, int sampler);
    }

    DrawJob(Draw draw, CompiledPipeline pipeline, Letterbox box, Target target, Images images) {
        set(draw, pipeline, box, target, images);
    }

    void set(Draw newDraw, CompiledPipeline newPipeline, Letterbox newBox, Target newTarget, Images images) {
        draw = newDraw;
        pipeline = newPipeline;
        box = newBox;
        target = newTarget;
        List<Sampling> samplers = pipeline.source().samplers();
        if (bindings.length <= samplers.size()) {
            bindings = new Object[samplers.size() + 1];
        }
        for (int i = 0; i < samplers.size(); i++) {
            bindings[i] = images.of(draw, samplers.get(i).sampler());
        }
        bindings[samplers.size()] = target;
    }

    @Override
    public void bin(Worker worker, Bins bins) {
        if (area.set(draw.state(), box).isEmpty()) {
            return;
        }
        Registers registers = worker.registers;
        Routine vertexRoutine = pipeline.vertices().routine;
        Routine pixelRoutine = pipeline.pixels().routine();
        uniforms = atLeast(uniforms, pipeline.source().uniforms().size());
        scalars = atLeast(scalars, Math.max(vertexRoutine.scalarCount(), pixelRoutine.scalarCount()));
        worker.uniforms.write(pipeline.source().uniforms(), draw.state(), box, uniforms, 0);
        for (int i = 0; i < pipeline.source().samplers().size(); i++) {
            if (bindings[i] instanceof DecodedTexture texture) {
                texture.decode(worker.texels);
            }
        }
        ShadedLayout layout = pipeline.pixels().layout();
        registers.bindings = bindings;
        vertexRoutine.prepare(registers, uniforms, scalars);
        worker.assembler.begin(layout, instances.count * draw.vertexCount(), area, target, box);
        pipeline.vertices().run(draw, instances, registers, layout, worker.assembler);
        for (int instance = 0; instance < instances.count; instance++) {
            worker.assembler.assemble(layout, draw, instance * draw.vertexCount());
        }
        if (bins.end()) {
            pixelRoutine.prepare(registers, uniforms, scalars);
        }
    }

    @Override
    public int run(Worker worker, int tile, Bins bins, int position) {
        Registers registers = worker.registers;
        pipeline.pixels().routine().bind(registers, uniforms, scalars);
        registers.bindings = bindings;
        target.bind(registers);
        return worker.rasterizer.draw(pipeline.pixels(), area, target, tile, bins, position);
    }

    private static float[] atLeast(float[] array, int length) {
        return array.length >= length ? array : new float[length];
    }
}
