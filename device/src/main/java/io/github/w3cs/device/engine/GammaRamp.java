package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.device.passes.Painter;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.bytecode.Assembler;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table through which a display shows each level. It becomes a last pass of each frame, which no readback sees. */
public final class GammaRamp {
    private static final int LEVELS = 256;
    private static final int CHANNELS = 3;
    private static final Blob LOOK_UP = Assembler.assemble("""
            ps_2_0
            def c0, 0.99609375, 0.001953125, 0, 0 // to the centre of a level's texel
            dcl t0
            dcl_2d s0
            dcl_2d s1
            texld r0, t0, s0
            mad r0.rgb, r0, c0.x, c0.y
            mov r1, r0.r
            mov r2, r0.g
            mov r3, r0.b
            texld r1, r1, s1
            texld r2, r2, s1
            texld r3, r3, s1
            mov r0.r, r1
            mov r0.g, r2
            mov r0.b, r3
            mov oC0, r0
            """);

    private final int textureId = TextureVersions.newId();
    private int[] ramp =
            IntStream.range(0, CHANNELS * LEVELS).map(i -> i % LEVELS * 0x101).toArray();
    private @Nullable Texture table;

    /** {@return the 256 levels of red, then of green and of blue, each from 0 to 65535} */
    public int[] get() {
        return ramp.clone();
    }

    /** Takes levels in the same form. A ramp that changes none by more than one step leaves frames as they are. */
    public void set(int[] levels) {
        check(levels.length == ramp.length, "a gamma ramp has 256 levels each of red, green and blue");
        ramp = levels.clone();
        byte[] texels = new byte[LEVELS * Integer.BYTES];
        boolean neutral = true;
        for (int i = 0; i < ramp.length; i++) {
            int level = ramp[i] >> Byte.SIZE & 0xFF;
            texels[i % LEVELS * Integer.BYTES + CHANNELS - 1 - i / LEVELS] = (byte) level;
            neutral &= Math.abs(level - i % LEVELS) <= 1;
        }
        var next = new Texture(textureId, TextureFormat.X8R8G8B8, LEVELS, 1, List.of(Blob.adopt(texels)));
        table = neutral ? null : next.equals(table) ? table : next;
    }

    List<Command> applyTo(List<Command> frame, Rect size, Painter painter) {
        if (table == null) {
            return frame;
        }
        List<Command> last =
                painter.shade(Surface.backBuffer(size.width(), size.height()).image(), LOOK_UP, table);
        return Stream.concat(frame.stream(), last.stream()).toList();
    }
}
