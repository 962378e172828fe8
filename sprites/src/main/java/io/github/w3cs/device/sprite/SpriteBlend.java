package io.github.w3cs.device.sprite;

import io.github.w3cs.d3d.Blend;

/** How sprites mix with what is behind them. A texture's colour key always applies. */
public enum SpriteBlend {
    /** They replace it. */
    OPAQUE(Blend.ONE, Blend.ZERO),
    /** They cover it by their alpha. */
    ALPHA(Blend.SRCALPHA, Blend.INVSRCALPHA),
    /** They cover it by their alpha, which their colours are already multiplied by. */
    PREMULTIPLIED(Blend.ONE, Blend.INVSRCALPHA),
    /** They are added to it by their alpha. */
    ADDITIVE(Blend.SRCALPHA, Blend.ONE);

    final Blend source;
    final Blend destination;

    SpriteBlend(Blend source, Blend destination) {
        this.source = source;
        this.destination = destination;
    }
}
