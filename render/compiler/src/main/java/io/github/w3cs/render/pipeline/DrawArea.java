package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;

/**
 * A draw's viewport and scissor in the pixels of the target. It is mutable, so that one serves every draw.
 *
 * <p>Target coordinates run right and down from the top left corner, with pixel centres at halves. A vertex lands at
 * {@code offset + scale * clip / w}; the offsets hold Direct3D 9's half pixel.
 */
public final class DrawArea {
    /** The least depth range that drivers give a viewport. */
    private static final float MIN_DEPTH_RANGE = 0.001f;

    private static final int LEFT = 0;
    private static final int TOP = 1;
    private static final int RIGHT = 2;
    private static final int BOTTOM = 3;

    private float scaleX;
    private float scaleY;
    private float offsetX;
    private float offsetY;
    private float minDepth;
    private float maxDepth;
    private int left;
    private int top;
    private int right;
    private int bottom;

    /** Makes an empty area. */
    public DrawArea() {}

    /** Takes the viewport and scissor of a state, and returns this. */
    public DrawArea set(State state, Letterbox box) {
        long x = ViewportWords.x(state);
        long y = ViewportWords.y(state);
        long width = ViewportWords.width(state, box.sourceWidth());
        long height = ViewportWords.height(state, box.sourceHeight());
        scaleX = (float) (width / 2.0 * box.scaleX());
        scaleY = (float) (height / -2.0 * box.scaleY());
        offsetX = (float) (box.area().left() + (x + width / 2.0 + 0.5) * box.scaleX());
        offsetY = (float) (box.area().top() + (y + height / 2.0 + 0.5) * box.scaleY());
        minDepth = ViewportWords.minZ(state);
        maxDepth = Math.max(ViewportWords.maxZ(state), minDepth + MIN_DEPTH_RANGE);
        left = box.column(x);
        top = box.row(y);
        right = box.column(x + width);
        bottom = box.row(y + height);
        StateTable scissor = state.table(StateKind.SCISSOR);
        if (scissor.size() > 0 && state.isOn(RenderState.SCISSORTESTENABLE)) {
            left = Math.max(left, box.column(scissor.word(0, LEFT)));
            top = Math.max(top, box.row(scissor.word(0, TOP)));
            right = Math.min(right, box.column(scissor.word(0, RIGHT)));
            bottom = Math.min(bottom, box.row(scissor.word(0, BOTTOM)));
        }
        return this;
    }

    /** Keeps just the rows from one up to another. */
    public void keepRows(int first, int end) {
        top = first;
        bottom = end;
    }

    /** {@return half the viewport's width} */
    public float scaleX() {
        return scaleX;
    }

    /** {@return minus half the viewport's height} */
    public float scaleY() {
        return scaleY;
    }

    /** {@return where clip x = 0 lands} */
    public float offsetX() {
        return offsetX;
    }

    /** {@return where clip y = 0 lands} */
    public float offsetY() {
        return offsetY;
    }

    /** {@return the depth of clip z = 0} */
    public float minDepth() {
        return minDepth;
    }

    /** {@return the depth of clip z = w} */
    public float maxDepth() {
        return maxDepth;
    }

    /** {@return the first column that the draw may touch} */
    public int left() {
        return left;
    }

    /** {@return the first row that the draw may touch} */
    public int top() {
        return top;
    }

    /** {@return one past the last column that the draw may touch} */
    public int right() {
        return right;
    }

    /** {@return one past the last row that the draw may touch} */
    public int bottom() {
        return bottom;
    }

    /** {@return whether the draw may touch no pixel} */
    public boolean isEmpty() {
        return right <= left || bottom <= top;
    }
}
