package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import java.util.List;

/** The back buffer of a frame has alpha. Where the program's has none, blending has to find 1 there. */
final class OpaqueBlending {
    private static final List<RenderState> FACTORS = List.of(RenderState.SRCBLEND, RenderState.DESTBLEND);

    private final StateBuilder states = State.builder();

    Draw lower(Draw draw) {
        if (draw.state().isOn(RenderState.ALPHABLENDENABLE)) {
            for (RenderState factor : FACTORS) {
                int blend = draw.state().get(factor);
                if (blend == Blend.DESTALPHA.id()
                        || blend == Blend.INVDESTALPHA.id()
                        || blend == Blend.SRCALPHASAT.id()) {
                    Blend constant = blend == Blend.DESTALPHA.id() ? Blend.ONE : Blend.ZERO;
                    draw = draw.withState(
                            states.load(draw.state()).set(factor, constant).build());
                }
            }
        }
        return draw;
    }
}
