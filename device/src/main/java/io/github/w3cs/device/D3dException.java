package io.github.w3cs.device;

/** A call that a device refuses. The call has had no effect, and the device can go on. */
public final class D3dException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The failure that an emulator hands back to its guest. */
    public enum Result {
        /** {@code D3DERR_INVALIDCALL}: the call breaks a rule of Direct3D or DirectDraw. */
        INVALIDCALL(0x8876086C),
        /** {@code D3DERR_NOTAVAILABLE}: the call is legal, and this device cannot record it. */
        NOTAVAILABLE(0x8876086A),
        /** {@code D3DERR_DEVICENOTRESET}: a reset has failed, and has to be made again. */
        DEVICENOTRESET(0x88760869);

        private final int code;

        Result(int code) {
            this.code = code;
        }

        /** {@return the {@code HRESULT}} */
        public int code() {
            return code;
        }
    }

    /** The kind of failure. */
    private final Result result;

    private D3dException(Result result, String cause) {
        super(cause);
        this.result = result;
    }

    /** {@return the refusal of a call that breaks a rule} */
    public static D3dException invalid(String cause) {
        return new D3dException(Result.INVALIDCALL, cause);
    }

    /** {@return the refusal of a legal call that needs something which a device cannot record} */
    public static D3dException unsupported(String what) {
        return unavailable(what + " is not supported");
    }

    /** {@return the refusal of a legal call that needs something which cannot be had here} */
    public static D3dException unavailable(String cause) {
        return new D3dException(Result.NOTAVAILABLE, cause);
    }

    /** {@return the answer of a device whose last reset failed} */
    public static D3dException notReset() {
        return new D3dException(Result.DEVICENOTRESET, "the last reset failed");
    }

    /** Refuses a call as invalid unless a rule holds. */
    public static void check(boolean holds, String rule) {
        if (!holds) {
            throw invalid(rule);
        }
    }

    /** {@return the kind of failure} */
    public Result result() {
        return result;
    }
}
