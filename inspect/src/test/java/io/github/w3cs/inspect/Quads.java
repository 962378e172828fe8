package io.github.w3cs.inspect;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.VertexLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Frames of 32x32 pixels, made of coloured squares that face the camera. */
final class Quads {
    static final int SIDE = 32;
    static final int GREY = 0xFF202020;
    static final int RED = 0xFFFF0000;
    static final int GREEN = 0xFF00FF00;
    static final int BLUE = 0xFF0000FF;

    private Quads() {}

    static StateBuilder unlit() {
        return State.builder().set(RenderState.LIGHTING, false);
    }

    static Clear clear() {
        return new Clear(State.DEFAULT, Clear.TARGET | Clear.ZBUFFER | Clear.STENCIL, GREY, 1, 0);
    }

    /** Returns a clockwise square from {@code -reach} to {@code reach} in clip space, as a strip. */
    static Draw square(StateBuilder state, float reach, float z, int argb) {
        ByteBuffer out = ByteBuffer.allocate(4 * 16).order(ByteOrder.LITTLE_ENDIAN);
        for (int corner = 0; corner < 4; corner++) {
            out.putFloat(corner < 2 ? -reach : reach)
                    .putFloat(corner % 2 == 0 ? -reach : reach)
                    .putFloat(z)
                    .putInt(argb);
        }
        return new Draw(
                state.build(),
                PrimitiveType.TRIANGLESTRIP,
                VertexLayout.of(Fvf.XYZ | Fvf.DIFFUSE),
                Blob.adopt(out.array()));
    }

    static Frame frame(Command... commands) {
        return new Frame(1, SIDE, SIDE, List.of(commands));
    }
}
