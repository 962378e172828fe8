package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.pipeline.BlendState;
import io.github.w3cs.render.pipeline.DepthStencilState;
import io.github.w3cs.render.pipeline.TargetFormats;
import io.github.w3cs.render.pipeline.VertexAttribute;
import java.util.List;

/** Clears a part of the target by drawing over it, as WebGPU has no other way to. */
final class ClearQuad {
    /** The colour; the area's corner and size in clip space; the depth. */
    static final int UNIFORM_FLOATS = 12;

    static final int STRIDE = 2 * Float.BYTES;

    private static final int AREA = 4;
    private static final int DEPTH = 8;

    /** Just the area, since llvmpipe's scissor lets through some samples of the pixels around it. */
    private static final float[] SQUARE = {0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1};

    private static final GpuProgram PROGRAM = program();

    private ClearQuad() {}

    static GpuPipeline pipeline(int flags, int stencil, TargetFormats targets) {
        var replace = new DepthStencilState.Face(CompareFunc.ALWAYS, StencilOp.KEEP, StencilOp.KEEP, StencilOp.REPLACE);
        int mask = (flags & Clear.TARGET) == 0 ? 0 : BlendState.ALL_CHANNELS;
        return new GpuPipeline(
                PROGRAM,
                List.of(new VertexAttribute(Semantic.POSITION, DeclType.FLOAT2, 0)),
                List.of(),
                Cull.NONE,
                new DepthStencilState(
                        CompareFunc.ALWAYS,
                        (flags & Clear.ZBUFFER) != 0,
                        (flags & Clear.STENCIL) == 0
                                ? null
                                : new DepthStencilState.Stencil(stencil, 0xFF, 0xFF, replace, replace)),
                new BlendState(
                        BlendState.Equation.REPLACE, BlendState.Equation.REPLACE, 0, List.of(mask), false, false),
                targets);
    }

    static void stageVertices(Staging staging) {
        staging.add(SQUARE, 0, SQUARE.length);
    }

    static float[] uniforms(Clear clear, Rect area, Targets targets) {
        float across = 2f / targets.width();
        float down = 2f / targets.height();
        Color color = Color.ofArgb(clear.color());
        return new float[] {
            color.red(),
            color.green(),
            color.blue(),
            color.alpha(),
            area.left() * across - 1,
            area.top() * down - 1,
            area.width() * across,
            area.height() * down,
            DrawCall.unit(clear.depth()),
            0,
            0,
            0
        };
    }

    private static GpuProgram program() {
        var vertex = new ShaderBuilder();
        int[] corner = vertex.input(Semantic.POSITION);
        int[] place = ShaderBuilder.vector(
                2, i -> vertex.multiplyAdd(corner[i], vertex.uniform(AREA + 2 + i), vertex.uniform(AREA + i)));
        vertex.output(Semantic.POSITION, place[0], place[1], vertex.uniform(DEPTH), vertex.constant(1));
        var pixel = new ShaderBuilder();
        pixel.output(Semantic.color(0), pixel.uniforms(0, 4));
        return new GpuProgram(new Program(vertex.build(), pixel.build()), UNIFORM_FLOATS / 4, false);
    }
}
