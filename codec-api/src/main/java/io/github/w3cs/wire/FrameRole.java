package io.github.w3cs.wire;

/** A frame's place in the recovery graph. */
public enum FrameRole {
    /** Needs no other frame, and travels reliably. */
    RECOVERY(Envelope.KEYFRAME),
    /** Rests on the recovery, and the frames up to the next anchor rest on it. */
    ANCHOR(Envelope.GEOMETRY_ANCHOR),
    /** Its loss costs no other frame. */
    DEPENDENT(0);

    private final int flag;

    FrameRole(int flag) {
        this.flag = flag;
    }

    /** {@return the role that envelope flags give; a frame with both flags is a recovery} */
    static FrameRole of(int flags) {
        return (flags & RECOVERY.flag) != 0 ? RECOVERY : (flags & ANCHOR.flag) != 0 ? ANCHOR : DEPENDENT;
    }

    /** {@return the envelope flag} */
    public int flag() {
        return flag;
    }
}
