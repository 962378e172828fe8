package io.github.w3cs.render.software.shade;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.render.cost.ShaderCost;
import io.github.w3cs.render.geometry.ShadedLayout;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.pipeline.DepthStencilState;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.TargetFormats;
import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.LaneMath;
import io.github.w3cs.render.software.lanes.Op;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import io.github.w3cs.render.software.lanes.Step;
import io.github.w3cs.render.software.raster.DepthStencil;
import io.github.w3cs.render.software.raster.EachSample;
import io.github.w3cs.render.software.raster.LateTest;
import io.github.w3cs.render.software.raster.Pixels;
import io.github.w3cs.render.software.raster.QuadShader;
import io.github.w3cs.render.software.raster.Quads;
import io.github.w3cs.render.software.raster.Target;
import io.github.w3cs.render.software.texture.Samplers;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compiles all that happens to a quad: interpolation, the pixel shader, the tests that wait for it, and blending. */
public final class PixelStage {
    private final RoutineBuilder routine;
    private final List<Input> varyings;

    private PixelStage(Pipeline pipeline, Kernels kernels) {
        routine = new RoutineBuilder(kernels);
        varyings = pipeline.program().varyings();
    }

    /** The routine's bindings are the pipeline's textures and then the {@link Target}. */
    public static QuadShader compile(Pipeline pipeline, ShadedLayout layout, Kernels kernels) {
        return new PixelStage(pipeline, kernels).build(pipeline, layout, kernels);
    }

    private QuadShader build(Pipeline pipeline, ShadedLayout layout, Kernels kernels) {
        Shader code = pipeline.program().pixel();
        var shader = new Translator(routine, code, new Samplers(kernels, pipeline.samplers()), this::input);
        DepthStencilState state = pipeline.depthStencil();
        boolean biased = pipeline.raster().depthBias() != 0 || pipeline.raster().slopeScaledDepthBias() != 0;
        boolean setsDepth = code.outputs().contains(Semantic.DEPTH);
        Lane lost = pipeline.blend().alphaToCoverage()
                ? shader.discarded()
                        .max(shader.output(Semantic.color(0), 3).saturate().complement())
                : shader.discarded();
        Lane discarded = lost.times(pipeline.targets().samples());
        boolean late = setsDepth || (!discarded.is(0) && (state.depthWrite() || state.stencil() != null));
        var test = new DepthStencil(state, biased);
        Step lateTest = null;
        if (late || !discarded.is(0)) {
            int depth =
                    setsDepth ? routine.inRegister(quantize(shader.output(Semantic.DEPTH, 0))) : LateTest.INTERPOLATED;
            int gone = routine.inRegister(discarded.plus(0.5f).toInt());
            lateTest = new LateTest(
                    late ? test : DepthStencil.OFF,
                    gone,
                    depth,
                    pipeline.samplers().size());
        }
        write(pipeline, shader, lateTest);
        DepthStencil early = !late ? test : setsDepth ? DepthStencil.OFF : previewOf(state, biased);
        return new QuadShader(layout, early, routine.build(), new ShaderCost(code).straightSteps());
    }

    private void write(Pipeline pipeline, Translator shader, @Nullable Step lateTest) {
        TargetFormats targets = pipeline.targets();
        List<Blender> blenders = IntStream.range(0, targets.colors().size())
                .filter(target -> pipeline.blend().writeMasks().get(target) != 0)
                .mapToObj(target -> new Blender(
                        routine,
                        pipeline.blend(),
                        target,
                        targets.layout(target),
                        IntStream.range(0, 4)
                                .mapToObj(i -> shader.output(Semantic.color(target), i))
                                .toList()))
                .toList();
        if (targets.samples() > 1) {
            blenders.forEach(Blender::computeOnce);
            routine.beginBlock();
        }
        if (lateTest != null) {
            routine.step(lateTest);
        }
        blenders.forEach(Blender::write);
        if (targets.samples() > 1) {
            int spare = routine.newRegister();
            routine.endBlock(steps -> new EachSample(targets.samples(), spare, steps));
        }
    }

    /** Returns a test that writes nothing and fails only pixels that the real test, made later, is sure to fail. */
    private static DepthStencil previewOf(DepthStencilState state, boolean biased) {
        // The pixels that are still being shaded can only make these comparisons harder to pass.
        boolean tightens = state.stencil() == null && state.depthTest() != CompareFunc.NOTEQUAL;
        return tightens
                ? new DepthStencil(new DepthStencilState(state.depthTest(), false, null), biased)
                : DepthStencil.OFF;
    }

    private static Lane quantize(Lane depth) {
        Lane scaled = depth.clamp(0, 1).times(Pixels.MAX_DEPTH);
        Lane whole = scaled.like(LaneMath.ALWAYS_WHOLE);
        return scaled.ifLess(whole, scaled.plus(whole).minus(whole), scaled).toInt();
    }

    private Lane input(Input input) {
        if (input.semantic().equals(Semantic.FACE)) {
            return field(Quads.FACING);
        }
        if (input.semantic().equals(Semantic.PIXEL)) {
            return input.component() < 2
                    ? offset(input.component())
                            .plus(field(Quads.ORIGIN + input.component()))
                            .plus(routine.source(Op.SCALAR, true, Quads.TILE, input.component(), 0))
                    : routine.number(0);
        }
        Lane w = routine.number(1).over(plane(Quads.RHW_SLOPES, field(Quads.RHW)));
        Lane second = plane(Quads.WEIGHT_SLOPES, routine.number(0)).times(w);
        Lane third = plane(Quads.WEIGHT_SLOPES + 2, routine.number(0)).times(w);
        int at = Quads.VARYINGS + 3 * varyings.indexOf(input);
        return third.fma(field(at + 2), second.fma(field(at + 1), field(at)));
    }

    private Lane plane(int slopes, Lane atOrigin) {
        return offset(0).fma(field(slopes), offset(1).fma(field(slopes + 1), atOrigin));
    }

    private Lane offset(int axis) {
        return routine.source(Op.LOAD_QUAD, true, Quads.COORDINATES + axis, Quads.PLACE + axis, 0)
                .minus(field(Quads.ORIGIN + axis));
    }

    private Lane field(int offset) {
        return routine.source(Op.LOAD_QUAD, true, Quads.TRIANGLES, Quads.TRIANGLE, offset * Quads.COPIES);
    }
}
