package io.github.w3cs.viewer;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;

/** Frames that cost a software GPU next to nothing: a textured square in front, one behind it, and one that is added. */
final class Squares {
    static final int SIDE = 64;

    private Squares() {}

    static Frame frame(int number) {
        byte[] red = {0, 0, -1, -1};
        byte[] texels = new byte[4 * 2 * 2];
        IntStream.range(0, texels.length).forEach(i -> texels[i] = red[i % 4]);
        var texture = new Texture(
                1, TextureFormat.A8R8G8B8, 2, 2, List.of(Blob.adopt(texels), Blob.adopt(new byte[] {-1, 0, 0, -1})));
        return new Frame(
                number,
                SIDE,
                SIDE,
                List.of(
                        new Clear(State.DEFAULT, Clear.TARGET | Clear.ZBUFFER, 0xFF000000 | (number & 0xFF), 1, 0),
                        square(unlit().texture(0, texture), 0.5f, 0.25f, 0xFFFFFFFF),
                        square(unlit().set(RenderState.CULLMODE, Cull.NONE), 0.75f, 0.5f, 0xFF00FF00),
                        square(
                                unlit().set(RenderState.ALPHABLENDENABLE, true).set(RenderState.DESTBLEND, Blend.ONE),
                                0.25f,
                                0.125f,
                                0xFF0000FF)));
    }

    static List<Frame> frames(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(Squares::frame).toList();
    }

    static StateBuilder unlit() {
        return State.builder().set(RenderState.LIGHTING, false);
    }

    static Draw square(StateBuilder state, float reach, float z, int argb) {
        ByteBuffer out = ByteBuffer.allocate(4 * 24).order(ByteOrder.LITTLE_ENDIAN);
        for (int corner = 0; corner < 4; corner++) {
            out.putFloat(corner < 2 ? -reach : reach)
                    .putFloat(corner % 2 == 0 ? -reach : reach)
                    .putFloat(z)
                    .putInt(argb)
                    .putLong(0);
        }
        return new Draw(
                state.build(),
                PrimitiveType.TRIANGLESTRIP,
                VertexLayout.of(Fvf.XYZ | Fvf.DIFFUSE | Fvf.TEX1),
                Blob.adopt(out.array()));
    }
}
