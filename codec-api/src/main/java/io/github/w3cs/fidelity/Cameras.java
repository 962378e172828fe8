package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.d3d.VertexBlend;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.frame.Viewport;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the projection of each draw, from its matrices or from its vertex shader. */
final class Cameras {
    private static final VertexElement POSITION = new VertexElement(0, DeclType.FLOAT3, DeclUsage.POSITION, 0);

    private final float[] scratch = new float[Projection.SIZE * Projection.SIZE];
    private @Nullable StateTable transforms;
    private double[] viewProjection = {};
    private @Nullable VertexShaders shaders;

    /** Whether vertices start with a position of three floats, which is the only kind that is understood. */
    static boolean hasPositions(VertexLayout layout) {
        return layout.elements().contains(POSITION);
    }

    /**
     * A draw's projection, or null if no one matrix places its vertices.
     *
     * @param scale the viewer's pixels for each of the frame's
     */
    @Nullable
    Projection of(Draw draw, Frame frame, double scale) {
        State state = draw.state();
        double[] matrix =
                state.vertexShader() == null ? fixed(state) : shaders().projection(draw);
        Viewport viewport = state.viewport(frame.width(), frame.height());
        return matrix == null
                ? null
                : new Projection(
                        matrix,
                        scale * Integer.toUnsignedLong(viewport.width()) / 2,
                        scale * Integer.toUnsignedLong(viewport.height()) / 2);
    }

    /** The {@linkplain Allowance#place place} of a draw. A shader's world is not known, so its whole projection counts. */
    long place(State state, @Nullable Projection projection) {
        if (state.vertexShader() != null && projection != null) {
            return projection.hash();
        }
        long place = 0;
        for (float element : state.transform(TransformState.WORLD, scratch)) {
            place = Hashes.mix(place, Float.floatToRawIntBits(element + 0f));
        }
        return place;
    }

    @SuppressWarnings("ReferenceEquality") // draws share the table until the camera changes
    private double @Nullable [] fixed(State state) {
        if (state.get(RenderState.VERTEXBLEND) != VertexBlend.DISABLE.id()) {
            return null;
        }
        if (state.table(StateKind.TRANSFORM) != transforms) {
            transforms = state.table(StateKind.TRANSFORM);
            viewProjection =
                    Projection.product(matrix(state, TransformState.VIEW), matrix(state, TransformState.PROJECTION));
        }
        return Projection.product(matrix(state, TransformState.WORLD), viewProjection);
    }

    private double[] matrix(State state, int id) {
        return Projection.widen(state.transform(id, scratch));
    }

    private VertexShaders shaders() {
        if (shaders == null) {
            shaders = ServiceLoader.load(VertexShaders.class).findFirst().orElse(_ -> null);
        }
        return shaders;
    }
}
