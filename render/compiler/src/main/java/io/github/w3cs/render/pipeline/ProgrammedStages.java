package io.github.w3cs.render.pipeline;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.lowering.BytecodeLowering;
import io.github.w3cs.render.lowering.ZeroTimesAnything;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.ShaderException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The stages that run bytecode, with the fixed work that Direct3D does after a shader. */
final class ProgrammedStages {
    private ProgrammedStages() {}

    /** Returns the valid shader of a stage, or refuses it. */
    static Bytecode parse(Blob bytes, boolean vertex) {
        String stage = vertex ? "the vertex shader" : "the pixel shader";
        try {
            Bytecode shader = Bytecode.parse(bytes);
            if (shader.profile().isVertex() != vertex) {
                throw new RenderException(RenderException.Reason.INVALID, stage + " is a " + shader.profile());
            }
            return shader;
        } catch (ShaderException e) {
            throw new RenderException(RenderException.Reason.INVALID, stage + " is not valid: " + e.getMessage(), e);
        }
    }

    static Shader pixel(Bytecode shader, State state, UniformLayout.Builder layout) {
        var code = new ShaderBuilder();
        var lowering = new Lowering(state, code, layout);
        Map<Semantic, int[]> outputs =
                BytecodeLowering.lower(shader, code, new DeviceEnvironment(lowering, shader, code::input));
        TargetFormats targets = TargetFormats.of(state.targets());
        int[] first = outputs.computeIfAbsent(Semantic.color(0), _ -> lowering.constants(0, 0, 0, 0));
        FixedPixel.testAlpha(lowering, code.saturate(first[3]));
        ClipPlanes.discard(lowering);
        for (int target = 0; target < targets.colors().size(); target++) {
            int[] written = outputs.get(Semantic.color(target));
            if (written != null) {
                int[] color = targets.layout(target).isFloating() ? written : vector(4, i -> code.saturate(written[i]));
                boolean fogged = target == 0 && shader.profile().major() < 3;
                code.output(Semantic.color(target), fogged ? FixedFog.apply(lowering, color) : color);
            }
        }
        int[] depth = outputs.get(Semantic.DEPTH);
        if (depth != null) {
            code.output(Semantic.DEPTH, code.saturate(depth[0]));
        }
        return guarded(code, state, StateKind.PIXEL_FLOAT);
    }

    static Shader vertex(
            Bytecode shader,
            Draw draw,
            List<VertexAttribute> attributes,
            boolean fogged,
            UniformLayout.Builder layout) {
        var code = new ShaderBuilder();
        State state = draw.state();
        var lowering = new Lowering(state, code, layout);
        int[] zero = lowering.constants(0, 0, 0, 0);
        var inputs = new VertexInputs(code, attributes);
        var environment = new DeviceEnvironment(lowering, shader, semantic -> inputs.getOr(semantic, zero));
        Map<Semantic, int[]> outputs = BytecodeLowering.lower(shader, code, environment);
        int[] position = outputs.computeIfAbsent(Semantic.POSITION, _ -> zero);
        outputs.putIfAbsent(Semantic.color(0), lowering.constants(1, 1, 1, 1));
        if (fogged) {
            int[] fog = outputs.get(Semantic.FOG);
            int factor = fog != null ? fog[0] : outputs.getOrDefault(Semantic.color(1), zero)[3];
            outputs.put(Semantic.FOG, new int[] {factor, position[2], position[3]});
        }
        int[] size = outputs.remove(Semantic.POINT_SIZE);
        if (RasterState.fill(state, draw.primitive()) == FillMode.POINT
                && (size != null || !FixedVertex.hasUnitPoints(state))) {
            int[] stated = size != null ? size : lowering.uniform(UniformSource.POINT);
            code.output(Semantic.POINT_SIZE, FixedVertex.limitPointSize(lowering, stated[0]));
        }
        for (int set = 0; set < State.STAGES && FixedVertex.isSprite(state, draw.primitive()); set++) {
            outputs.put(Semantic.texcoord(set), FixedVertex.spritePlaceholder(code, position));
        }
        outputs.forEach(code::output);
        ClipPlanes.measure(lowering, UniformSource.CLIP_PLANE, position);
        return guarded(code, state, StateKind.VERTEX_FLOAT);
    }

    private static Shader guarded(ShaderBuilder code, State state, StateKind constants) {
        return ZeroTimesAnything.apply(
                code.build(),
                isWild(state.table(constants)),
                sampler -> Objects.requireNonNull(BoundImage.of(state, sampler))
                        .format()
                        .layout()
                        .isFloating());
    }

    /** Returns whether any of a shader's constants is huge, infinite or NaN. */
    static boolean isWild(StateTable constants) {
        for (int entry = 0, size = constants.size(); entry < size; entry++) {
            for (int i = 0; i < 4; i++) {
                if (!ZeroTimesAnything.isModerate(constants.floatWord(entry, i))) {
                    return true;
                }
            }
        }
        return false;
    }
}
