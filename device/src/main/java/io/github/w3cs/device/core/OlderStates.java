package io.github.w3cs.device.core;

import io.github.w3cs.d3d.SamplerState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The states that Direct3D 7 and 8 share and Direct3D 9 moved or replaced. */
public final class OlderStates {
    /** {@code D3DRS_ZBIAS}: 0 to 16, where higher is nearer. */
    public static final int ZBIAS = 47;

    /** {@code D3DTSS_ADDRESSU}. The sampler states follow it among the stage states. */
    public static final int ADDRESSU = 13;

    /** {@code D3DTSS_ADDRESSV}. */
    public static final int ADDRESSV = 14;

    /** {@code D3DTSS_MAGFILTER}. */
    public static final int MAGFILTER = 16;

    /** {@code D3DTSS_MINFILTER}. */
    public static final int MINFILTER = 17;

    /** {@code D3DTSS_MIPFILTER}. */
    public static final int MIPFILTER = 18;

    private static final int ADDRESSW = 25;
    private static final List<SamplerState> FROM_ADDRESSU = List.of(
            SamplerState.ADDRESSU,
            SamplerState.ADDRESSV,
            SamplerState.BORDERCOLOR,
            SamplerState.MAGFILTER,
            SamplerState.MINFILTER,
            SamplerState.MIPFILTER,
            SamplerState.MIPMAPLODBIAS,
            SamplerState.MAXMIPLEVEL,
            SamplerState.MAXANISOTROPY);

    // Each driver chose its own step. This is one step of a 16-bit depth buffer.
    private static final float DEPTH_PER_ZBIAS = -1f / 0xFFFF;

    private OlderStates() {}

    /** {@return the sampler state that has a stage state's number, or null} */
    public static @Nullable SamplerState sampler(int stageState) {
        int index = stageState - ADDRESSU;
        if (index >= 0 && index < FROM_ADDRESSU.size()) {
            return FROM_ADDRESSU.get(index);
        }
        return stageState == ADDRESSW ? SamplerState.ADDRESSW : null;
    }

    /** {@return the bits of the depth bias that stands for a value of {@link #ZBIAS}} */
    public static int depthBias(int value) {
        return value == 0 ? 0 : Float.floatToIntBits(value * DEPTH_PER_ZBIAS);
    }
}
