package io.github.w3cs.device.core;

/** {@code D3DSWAPEFFECT}: what the back buffer holds after it has been presented. */
public enum SwapEffect {
    /** What the next back buffer held. So a single one keeps its picture, as a window does on Windows. */
    DISCARD,
    /** What the next buffer of a ring held, of which the front buffer is one. */
    FLIP,
    /** The same picture. */
    COPY
}
