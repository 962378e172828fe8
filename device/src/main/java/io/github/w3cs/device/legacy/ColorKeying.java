package io.github.w3cs.device.legacy;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.engine.Core;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import java.util.function.UnaryOperator;

/** Lowers the colour key of a draw's first texture: keyed texels get alpha 0, and an alpha test leaves them out. */
final class ColorKeying implements UnaryOperator<State> {
    private final Core core;
    private final StateBuilder lowered = State.builder();

    ColorKeying(Core core) {
        this.core = core;
    }

    @Override
    public State apply(State state) {
        MipChain texture = core.settings().texture(0);
        ColorKey key = texture == null ? null : texture.colorKey();
        if (texture == null
                || key == null
                || core.settings().local(OldRenderState.COLORKEYENABLE.id()) == 0
                || state.get(0, StageState.COLOROP) == TextureOp.DISABLE.id()) {
            return state;
        }
        lowered.load(state).texture(0, texture.version(core.palette(), key));
        routeTextureAlpha(state);
        // A test of the program's own stays if it already refuses alpha 0.
        if (!state.isOn(RenderState.ALPHATESTENABLE) || passesEveryAlpha(state)) {
            lowered.set(RenderState.ALPHATESTENABLE, true)
                    .set(RenderState.ALPHAFUNC, CompareFunc.GREATER)
                    .set(RenderState.ALPHAREF, 0);
        }
        return lowered.build();
    }

    /** Makes the first stage's alpha depend on the texture's, where it only selects another. */
    private void routeTextureAlpha(State state) {
        int op = state.get(0, StageState.ALPHAOP);
        int selected;
        if (op == TextureOp.SELECTARG1.id() || op == TextureOp.SELECTARG2.id()) {
            selected = state.get(0, op == TextureOp.SELECTARG1.id() ? StageState.ALPHAARG1 : StageState.ALPHAARG2);
        } else {
            selected = (op == TextureOp.DISABLE.id() ? TextureArg.DIFFUSE : TextureArg.TEXTURE).id();
        }
        if (selected != TextureArg.TEXTURE.id()) {
            // Where nothing reads alpha, a vertex's alpha of 0 must not hide the whole texture.
            boolean read = state.isOn(RenderState.ALPHABLENDENABLE) || state.isOn(RenderState.ALPHATESTENABLE);
            lowered.set(0, StageState.ALPHAOP, read ? TextureOp.MODULATE : TextureOp.SELECTARG1)
                    .set(0, StageState.ALPHAARG1, TextureArg.TEXTURE)
                    .set(0, StageState.ALPHAARG2, selected);
        }
    }

    private static boolean passesEveryAlpha(State state) {
        int function = state.get(RenderState.ALPHAFUNC);
        return function == CompareFunc.ALWAYS.id()
                || (function == CompareFunc.GREATEREQUAL.id() && state.get(RenderState.ALPHAREF) == 0);
    }
}
