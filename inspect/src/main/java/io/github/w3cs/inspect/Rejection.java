package io.github.w3cs.inspect;

/** Why a fragment did not reach its target. The order is that of Direct3D's pipeline. */
public enum Rejection {
    /** It lies before the near plane or behind the far one. */
    DEPTH_CLIP("near or far plane"),
    /** Its triangle faces the way that {@code D3DRS_CULLMODE} drops. */
    CULL("back-face culling"),
    /** It lies on the wrong side of a user clip plane. */
    CLIP_PLANE("clip plane"),
    /** It lies outside the scissor rectangle. */
    SCISSOR("scissor test"),
    /** The pixel shader dropped it with {@code texkill}. */
    DISCARD("texkill"),
    /** It failed the alpha test. */
    ALPHA("alpha test"),
    /** It failed the stencil test. */
    STENCIL("stencil test"),
    /** It failed the depth test. */
    DEPTH("depth test");

    private final String description;

    Rejection(String description) {
        this.description = description;
    }

    /** {@return what rejected it, in words} */
    public String description() {
        return description;
    }
}
