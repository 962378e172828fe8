package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TexCoordSource;
import io.github.w3cs.d3d.VertexBlend;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout.Attribute;
import io.github.w3cs.frame.VertexLayout.Usage;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How much a fixed-function draw's pixels change with its normals, texture coordinates and point sizes, as a share of
 * the way from black to white. One instance looks at one draw after another.
 */
final class Shading {
    private static final int SET_MASK = 0xFFFF;
    private static final int REMEMBERED_CASCADES = 1024;

    /** A vector whose three floats are each off by one is off by this much. */
    private static final double DIAGONAL = Math.sqrt(Extent.AXES);

    /** A reflection is {@code 2 (v . n) n - v}, which changes by four times the normal's length. */
    private static final int REFLECTION_GAIN = 4;

    private record Stages(StateTable render, StateTable stage, int bound) {}

    private final Map<Stages, Cascade> cascades = new HashMap<>();
    private State state = State.DEFAULT;
    private Cascade cascade = new Cascade(state);
    private @Nullable Lighting lighting;
    private int bound;
    private boolean plainTextures;
    private boolean animated;

    /** Turns to a draw's state. */
    void look(State next) {
        int nextBound = 0;
        for (int stage = 0; stage < State.STAGES; stage++) {
            nextBound |= next.texture(stage) != null || next.surface(stage) != null ? 1 << stage : 0;
        }
        boolean sameSettings = next.sharesSettingsWith(state);
        if (!sameSettings || nextBound != bound) {
            if (cascades.size() == REMEMBERED_CASCADES) {
                cascades.clear();
            }
            cascade = cascades.computeIfAbsent(
                    new Stages(next.table(StateKind.RENDER), next.table(StateKind.STAGE), nextBound),
                    _ -> new Cascade(next));
        }
        lighting = sameSettings ? lighting : null;
        state = next;
        bound = nextBound;
        // Other formats hold values beyond 0 to 1, and the faces of a cube meet at seams.
        plainTextures = true;
        for (int stage = 0; stage < cascade.stages(); stage++) {
            Texture texture = next.texture(stage);
            plainTextures &= next.surface(stage) == null && (texture == null || texture.isBasic());
        }
    }

    /** The gain for a change of one in every float of an attribute. */
    double gain(Draw draw, Geometry geometry, Attribute attribute) {
        if (!plainTextures) {
            return Double.POSITIVE_INFINITY;
        }
        animated = geometry.animated;
        return switch (attribute.usage()) {
            case NORMAL -> ofNormal(geometry, attribute.offset());
            case TEXCOORD -> ofCoordinates(attribute);
            // The edges of points tend to lie just on the centres of pixels.
            case POINT_SIZE -> drawsPoints(draw) ? Double.POSITIVE_INFINITY : 0;
            default -> Double.POSITIVE_INFINITY;
        };
    }

    private boolean drawsPoints(Draw draw) {
        return draw.primitive() == PrimitiveType.POINTLIST || state.get(RenderState.FILLMODE) == FillMode.POINT.id();
    }

    private double ofCoordinates(Attribute set) {
        double gain = 0;
        for (int stage = 0; stage < cascade.stages(); stage++) {
            int selector = state.get(stage, StageState.TEXCOORDINDEX);
            if ((selector & SET_MASK) == set.index() && !isGenerated(selector & ~SET_MASK)) {
                gain += ofStage(stage, set.words());
            }
        }
        return gain;
    }

    private static boolean isGenerated(int source) {
        return source > TexCoordSource.PASSTHRU.id() && source <= TexCoordSource.SPHEREMAP.id();
    }

    private double ofStage(int stage, int lanes) {
        Texture texture = state.texture(stage);
        return texture == null
                ? 0
                : Cascade.product(cascade.ofTexel(stage), Sampler.gain(state, stage, texture, lanes, animated));
    }

    private double ofNormal(Geometry geometry, int offset) {
        if (lighting == null) {
            lighting = new Lighting(state);
        }
        if (lighting.hasHighlights() || state.get(RenderState.VERTEXBLEND) != VertexBlend.DISABLE.id()) {
            return Double.POSITIVE_INFINITY;
        }
        // Normals go by the inverse of the matrix, so they grow as the model shrinks.
        Placement placement = new Placement(state);
        Stretch stretch = placement.stretch();
        boolean normalized = state.isOn(RenderState.NORMALIZENORMALS);
        boolean colored = geometry.layout.find(Usage.COLOR, 0) != null || geometry.layout.find(Usage.COLOR, 1) != null;
        double gain = Cascade.product(cascade.ofLitColor(), lighting.gain(placement, geometry, colored));
        for (int stage = 0; stage < cascade.stages(); stage++) {
            int source = state.get(stage, StageState.TEXCOORDINDEX) & ~SET_MASK;
            if (source == TexCoordSource.CAMERASPACENORMAL.id()) {
                gain += ofStage(stage, Extent.AXES);
            } else if (source == TexCoordSource.CAMERASPACEREFLECTIONVECTOR.id()) {
                double length = normalized ? 1 : geometry.normals(offset).longest() / stretch.least();
                gain += ofStage(stage, Extent.AXES) * REFLECTION_GAIN * Math.max(1, length);
            } else if (source == TexCoordSource.SPHEREMAP.id()) {
                // The whole rim of a sphere map is one direction.
                gain += Cascade.product(ofStage(stage, Extent.AXES), Double.POSITIVE_INFINITY);
            }
        }
        double scale = 1;
        if (normalized) {
            Geometry.Lengths lengths = geometry.normals(offset);
            scale = stretch.most() / (animated ? lengths.typical() : lengths.shortest());
        }
        return Cascade.product(gain, DIAGONAL * scale / stretch.least());
    }
}
