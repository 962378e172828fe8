package io.github.w3cs.device.core;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.frame.Frame;
import org.jspecify.annotations.Nullable;

/**
 * The parts of {@code D3DPRESENT_PARAMETERS} that reach a stream.
 *
 * @param width the width of the back buffer
 * @param height the height of the back buffer
 * @param format the format that the program sees; frames are drawn at 8 bits a channel
 * @param backBuffers how many there are, from 1
 * @param samples the samples in a pixel, from 1
 * @param swapEffect what a present leaves in the back buffer
 * @param lockable whether the back buffer can be locked
 * @param depthFormat the format of the automatic depth surface, or null for none
 */
public record PresentParameters(
        int width,
        int height,
        Format format,
        int backBuffers,
        int samples,
        SwapEffect swapEffect,
        boolean lockable,
        @Nullable Format depthFormat) {
    /** {@code D3DPRESENT_BACK_BUFFERS_MAX_EX}. */
    private static final int MOST_BACK_BUFFERS = 30;

    /** Checks that the components go together. */
    public PresentParameters {
        check(
                Math.min(width, height) > 0 && Math.max(width, height) <= Frame.MAX_SIZE,
                "each side of a back buffer is 1 to 16384 pixels");
        check(backBuffers >= 1 && backBuffers <= MOST_BACK_BUFFERS, "there cannot be so many back buffers");
        check(backBuffers == 1 || swapEffect != SwapEffect.COPY, "the swap effect COPY needs one back buffer");
        check(samples == 1 || swapEffect == SwapEffect.DISCARD, "multisampling needs the swap effect DISCARD");
        check(depthFormat == null || depthFormat.isDepth(), "the depth surface needs a depth format");
        if (!(format.hasChannels() || format == Format.A2R10G10B10) || format.onSurface() == null) {
            throw D3dException.unsupported("a back buffer of " + format);
        }
    }

    /** Asks for one A8R8G8B8 back buffer that a present discards, with D24S8. */
    public PresentParameters(int width, int height) {
        this(width, height, Format.A8R8G8B8, 1, 1, SwapEffect.DISCARD, false, Format.D24S8);
    }

    /** {@return these with another format of the back buffer} */
    public PresentParameters withFormat(Format value) {
        return new PresentParameters(width, height, value, backBuffers, samples, swapEffect, lockable, depthFormat);
    }

    /** {@return these with another number of samples} */
    public PresentParameters withSamples(int value) {
        return new PresentParameters(width, height, format, backBuffers, value, swapEffect, lockable, depthFormat);
    }

    /** {@return these with another swap effect} */
    public PresentParameters withSwapEffect(SwapEffect value) {
        return new PresentParameters(width, height, format, backBuffers, samples, value, lockable, depthFormat);
    }

    /** {@return these with a back buffer that can be locked, or not} */
    public PresentParameters withLockable(boolean value) {
        return new PresentParameters(width, height, format, backBuffers, samples, swapEffect, value, depthFormat);
    }

    /** {@return these with another automatic depth surface, or none} */
    public PresentParameters withDepthFormat(@Nullable Format value) {
        return new PresentParameters(width, height, format, backBuffers, samples, swapEffect, lockable, value);
    }
}
