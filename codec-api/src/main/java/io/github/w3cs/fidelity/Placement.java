package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Vector3;

/** Where a draw that has one world matrix stands before the camera. */
final class Placement {
    private static final int ROW = 4;

    private final float[] view = new float[ROW * ROW];
    private final float[] toCamera;

    Placement(State state) {
        state.transform(TransformState.VIEW, view);
        toCamera = Matrices.multiply(state.transform(TransformState.WORLD, new float[ROW * ROW]), view);
    }

    Stretch stretch() {
        return Stretch.of(toCamera);
    }

    /** How near a point of the world can be to a box of the model, in camera space, where lights fade. */
    double leastDistance(Extent box, Vector3 point) {
        double squares = 0;
        for (int axis = 0; axis < Extent.AXES; axis++) {
            double centre = toCamera[Extent.AXES * ROW + axis];
            double reach = 0;
            for (int from = 0; from < Extent.AXES; from++) {
                centre += box.centre(from) * toCamera[from * ROW + axis];
                reach += box.reach(from) * Math.abs(toCamera[from * ROW + axis]);
            }
            double gap = Math.abs(Matrices.transform(view, axis, point.x(), point.y(), point.z()) - centre) - reach;
            squares += gap > 0 ? gap * gap : 0;
        }
        return Math.sqrt(squares);
    }
}
