package io.github.w3cs.inspect.replay;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.BlendOp;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import java.util.ArrayList;
import java.util.List;

/** Changes of state that make a draw tell something else than its colours. */
public final class Variants {
    /** The write mask of all four channels. */
    public static final int ALL_CHANNELS = 0xF;

    private Variants() {}

    /** {@return the state, set to give every pixel one colour and to discard none but by the clip planes} */
    public static StateBuilder plainColor(StateBuilder state, int argb) {
        return state.pixelShader(null)
                .set(0, StageState.COLOROP, TextureOp.SELECTARG1)
                .set(0, StageState.COLORARG1, TextureArg.TFACTOR)
                .set(0, StageState.ALPHAOP, TextureOp.SELECTARG1)
                .set(0, StageState.ALPHAARG1, TextureArg.TFACTOR)
                .set(0, StageState.RESULTARG, TextureArg.CURRENT)
                .set(1, StageState.COLOROP, TextureOp.DISABLE)
                .set(RenderState.TEXTUREFACTOR, argb)
                .set(RenderState.SPECULARENABLE, false)
                .set(RenderState.FOGENABLE, false)
                .set(RenderState.ALPHATESTENABLE, false);
    }

    /** {@return the state, set to add these multiples of a pixel and of the target in the channels of a mask} */
    public static StateBuilder blend(StateBuilder state, Blend source, Blend destination, int mask) {
        return state.set(RenderState.ALPHABLENDENABLE, true)
                .set(RenderState.SEPARATEALPHABLENDENABLE, false)
                .set(RenderState.BLENDOP, BlendOp.ADD)
                .set(RenderState.SRCBLEND, source)
                .set(RenderState.DESTBLEND, destination)
                .set(RenderState.SRGBWRITEENABLE, false)
                .set(RenderState.COLORWRITEENABLE, mask);
    }

    /** {@return the state, set to write within a rectangle only} */
    public static StateBuilder within(StateBuilder state, Rect area) {
        return state.set(RenderState.SCISSORTESTENABLE, true).scissor(area);
    }

    /** {@return a picture of how many fragments the first so many commands give each pixel of an image, in blue} */
    public static Texture overdraw(Replay replay, SurfaceImage image, int count) {
        Surface counts = replay.scratch(0, image.width(), image.height(), 1);
        Targets targets = Targets.of(counts, null);
        StateBuilder state = State.builder();
        List<Command> commands = new ArrayList<>();
        for (Command command : Frames.visible(replay.frame(), 0, count)) {
            if (command instanceof Draw draw && replay.targets(draw).images().contains(image)) {
                blend(plainColor(state.load(draw.state()), 1), Blend.ONE, Blend.ONE, ALL_CHANNELS);
                commands.add(draw.withState(state.targets(targets).build()));
            } else {
                commands.add(command); // a vertex shader may sample what it draws
            }
        }
        return replay.run(commands).read(counts);
    }
}
