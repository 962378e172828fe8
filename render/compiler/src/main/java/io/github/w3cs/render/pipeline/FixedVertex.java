package io.github.w3cs.render.pipeline;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TexCoordSource;
import io.github.w3cs.d3d.TextureTransform;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.ir.ShaderBuilder;
import java.util.List;

/** The fixed-function vertex stage. It writes the coordinates of stage n as {@code TEXCOORD n}. */
final class FixedVertex {
    private static final int COORDINATE_SET_MASK = 0xFFFF;

    private final Lowering lowering;
    private final State state;
    private final ShaderBuilder code = new ShaderBuilder();
    private final VertexInputs inputs;
    private final FixedTransform vertex;

    private FixedVertex(State state, List<VertexAttribute> attributes, UniformLayout.Builder layout) {
        this.state = state;
        lowering = new Lowering(state, code, layout);
        inputs = new VertexInputs(code, attributes);
        vertex = new FixedTransform(lowering, inputs);
    }

    /** Returns a vertex shader that writes the position and the {@code wanted} outputs. */
    static Shader lower(
            State state,
            PrimitiveType primitive,
            List<VertexAttribute> attributes,
            List<Semantic> wanted,
            boolean fogged,
            UniformLayout.Builder layout) {
        return new FixedVertex(state, attributes, layout).lower(primitive, wanted, fogged);
    }

    /** Returns whether the render states alone make every point one pixel. */
    static boolean hasUnitPoints(State state) {
        return state.getFloat(RenderState.POINTSIZE) == 1
                && state.getFloat(RenderState.POINTSIZE_MIN) <= 1
                && !state.isOn(RenderState.POINTSCALEENABLE);
    }

    /** Returns whether a stage divides its coordinates by the fourth, where this stage puts the divisor. */
    static boolean isProjected(State state, int stage) {
        return (state.get(stage, StageState.TEXTURETRANSFORMFLAGS) & TextureTransform.PROJECTED.id()) != 0;
    }

    private Shader lower(PrimitiveType primitive, List<Semantic> wanted, boolean fogged) {
        code.output(Semantic.POSITION, vertex.clip);
        if (RasterState.fill(state, primitive) == FillMode.POINT
                && (inputs.has(Semantic.POINT_SIZE) || !hasUnitPoints(state))) {
            code.output(Semantic.POINT_SIZE, pointSize());
        }
        if (state.isOn(RenderState.LIGHTING) && !vertex.pretransformed) {
            var lighting = new FixedLighting(lowering, inputs, vertex);
            code.output(Semantic.color(0), lighting.diffuse());
            code.output(Semantic.color(1), lighting.specular());
        } else {
            code.output(Semantic.color(0), unlitColor(0, 1));
            code.output(Semantic.color(1), unlitColor(1, 0));
        }
        if (vertex.pretransformed && !fogged && inputs.has(Semantic.FOG)) {
            code.output(Semantic.FOG, inputs.get(Semantic.FOG));
        } else if (wanted.contains(Semantic.FOG)) {
            code.output(Semantic.FOG, FixedFog.vertexFactor(lowering, inputs, vertex), vertex.clip[2], vertex.clip[3]);
        }
        for (int stage = 0; stage < State.STAGES; stage++) {
            if (wanted.contains(Semantic.texcoord(stage))) {
                boolean sprite = isSprite(state, primitive);
                code.output(
                        Semantic.texcoord(stage), sprite ? spritePlaceholder(code, vertex.clip) : coordinates(stage));
            }
        }
        if (vertex.pretransformed) {
            passOthers(wanted);
        } else {
            int[] eye = {vertex.eye[0], vertex.eye[1], vertex.eye[2], code.constant(1)};
            ClipPlanes.measure(lowering, UniformSource.CAMERA_CLIP_PLANE, eye);
        }
        return code.build();
    }

    /** A pixel shader 3.0 may read any element of a vertex that arrives in screen space. */
    private void passOthers(List<Semantic> wanted) {
        for (Semantic semantic : wanted) {
            boolean written = switch (semantic.usage()) {
                case POSITION, PSIZE, FOG -> semantic.index() == 0;
                case COLOR -> semantic.index() < 2;
                case TEXCOORD -> semantic.index() < State.STAGES;
                default -> false;
            };
            if (!written && inputs.has(semantic)) {
                code.output(semantic, inputs.get(semantic));
            }
        }
    }

    /** A declaration may store a colour in a type that leaves 0..1. */
    private int[] unlitColor(int index, float otherwise) {
        Semantic semantic = Semantic.color(index);
        int[] color = inputs.getOr(semantic, lowering.constants(otherwise, otherwise, otherwise, otherwise));
        return inputs.format(semantic) == DeclType.D3DCOLOR ? color : vector(4, i -> code.saturate(color[i]));
    }

    static boolean isSprite(State state, PrimitiveType primitive) {
        return primitive == PrimitiveType.POINTLIST && state.isOn(RenderState.POINTSPRITEENABLE);
    }

    /** The rasterizer supplies a sprite's coordinates; any value that varies keeps their place. */
    static int[] spritePlaceholder(ShaderBuilder code, int[] position) {
        return new int[] {position[0], position[1], code.constant(0), code.constant(1)};
    }

    private int pointSize() {
        int[] limits = lowering.uniform(UniformSource.POINT);
        int size = inputs.getOr(Semantic.POINT_SIZE, limits)[0];
        if (state.isOn(RenderState.POINTSCALEENABLE) && !vertex.pretransformed) {
            int[] terms = lowering.uniform(UniformSource.POINT, 0, 1);
            int distance = code.length(vertex.eye);
            int shrink = code.multiplyAdd(code.multiplyAdd(terms[2], distance, terms[1]), distance, terms[0]);
            size = code.divide(code.multiply(size, limits[3]), code.compute(Operator.SQRT, shrink));
        }
        return limitPointSize(lowering, size);
    }

    static int limitPointSize(Lowering lowering, int size) {
        ShaderBuilder code = lowering.code();
        int[] limits = lowering.uniform(UniformSource.POINT);
        return code.compute(Operator.MIN, code.compute(Operator.MAX, size, limits[1]), limits[2]);
    }

    private int[] coordinates(int stage) {
        int selector = state.get(stage, StageState.TEXCOORDINDEX);
        Semantic set = Semantic.texcoord(selector & COORDINATE_SET_MASK);
        TexCoordSource source = vertex.pretransformed
                ? TexCoordSource.PASSTHRU
                : Settings.member(TexCoordSource.values(), selector & ~COORDINATE_SET_MASK, 0);
        int[] raw = switch (source) {
            case PASSTHRU -> inputs.get(set);
            case CAMERASPACENORMAL -> vertex.normal;
            case CAMERASPACEPOSITION -> vertex.eye;
            case CAMERASPACEREFLECTIONVECTOR -> reflection();
            case SPHEREMAP -> sphereMap();
        };
        int size = source == TexCoordSource.PASSTHRU ? inputs.size(set) : raw.length;
        int count = state.get(stage, StageState.TEXTURETRANSFORMFLAGS) & ~TextureTransform.PROJECTED.id();
        boolean counted = count >= TextureTransform.COUNT1.id() && count <= TextureTransform.COUNT4.id();
        // Drivers disagree on a count of 1, and most leave the coordinates as they are.
        boolean transformed = counted && count > TextureTransform.COUNT1.id() && !vertex.pretransformed;
        // The component after the last stored one is 1, so a 2D coordinate is translated by the third row.
        int[] padded = vector(4, i -> i < size ? raw[i] : code.constant(i == (size == 0 ? 3 : size) ? 1 : 0));
        int[] result = transformed ? lowering.transform(UniformSource.TEXTURE_MATRIX, stage, padded) : padded;
        int kept = transformed ? count : size;
        int divisor = counted ? count : size;
        return vector(4, i -> {
            if (i == 3 && isProjected(state, stage)) {
                return divisor > 1 ? result[divisor - 1] : code.constant(1);
            }
            return i < kept ? result[i] : code.constant(i == 3 ? 1 : 0);
        });
    }

    private int[] reflection() {
        int[] toViewer = vertex.towardsViewer();
        int twice = code.multiply(code.dot(3, toViewer, vertex.normal), code.constant(2));
        return vector(3, i -> code.subtract(code.multiply(twice, vertex.normal[i]), toViewer[i]));
    }

    private int[] sphereMap() {
        int[] reflected = reflection();
        int[] halfway =
                code.normalize(new int[] {reflected[0], reflected[1], code.add(reflected[2], code.constant(1))});
        int half = code.constant(0.5f);
        return new int[] {
            code.multiplyAdd(halfway[0], half, half), code.multiplyAdd(halfway[1], half, half), code.constant(0)
        };
    }
}
