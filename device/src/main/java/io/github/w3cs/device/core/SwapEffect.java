package io.github.w3cs.device.core;

/** {@code D3DSWAPEFFECT}: what the back buffer holds after it has been presented. */
public enum SwapEffect {
    /** Nothing that a program may rely on. Here it is black. */
    DISCARD,
    /** What the next buffer of a ring held, of which the front buffer is one. */
    FLIP,
    /** The same picture. */
    COPY
}
