package io.github.w3cs.frame;

import io.github.w3cs.d3d.RenderState;
import java.util.List;

/**
 * Fills the viewport or parts of it in all targets, cut by the scissor if that is enabled.
 *
 * @param state the device state, of which the targets, viewport and scissor matter
 * @param flags any of {@link #TARGET}, {@link #ZBUFFER} and {@link #STENCIL}
 * @param color the colour as ARGB
 * @param depth the depth
 * @param stencil the stencil value
 * @param rectangles the parts to fill, in pixels of the target; none for the whole viewport
 */
public record Clear(State state, int flags, int color, float depth, int stencil, List<Rect> rectangles)
        implements Command {
    /** {@code D3DCLEAR_TARGET}. */
    public static final int TARGET = 1;

    /** {@code D3DCLEAR_ZBUFFER}. */
    public static final int ZBUFFER = 2;

    /** {@code D3DCLEAR_STENCIL}. */
    public static final int STENCIL = 4;

    /** The most rectangles of one clear. A call with more is several clears. */
    public static final int MAX_RECTANGLES = 128;

    /** Checks the number of rectangles and copies the list. */
    public Clear {
        rectangles = List.copyOf(rectangles);
        if (rectangles.size() > MAX_RECTANGLES) {
            throw new IllegalArgumentException("a clear cannot have " + rectangles.size() + " rectangles");
        }
    }

    /** Makes a clear of the whole viewport. */
    public Clear(State state, int flags, int color, float depth, int stencil) {
        this(state, flags, color, depth, stencil, List.of());
    }

    /** {@return the non-empty areas to fill on a target of this size, which may overlap} */
    public List<Rect> areas(int width, int height) {
        Rect area = new Rect(0, 0, width, height)
                .intersect(state.viewport(width, height).bounds());
        if (state.isOn(RenderState.SCISSORTESTENABLE)) {
            area = area.intersect(state.scissor(width, height));
        }
        return (rectangles.isEmpty() ? List.of(area) : rectangles)
                .stream().map(area::intersect).filter(part -> !part.isEmpty()).toList();
    }
}
