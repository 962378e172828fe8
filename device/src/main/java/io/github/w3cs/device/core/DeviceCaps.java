package io.github.w3cs.device.core;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.pipeline.PixelLayout;
import io.github.w3cs.wire.Limit;

/**
 * What an emulator may tell its guest: the numbers of {@code D3DCAPS9} and the answers of the {@code Check} methods.
 * They name what every executor draws on a GPU that has float targets. A device accepts a little more, such as 8 samples.
 */
public final class DeviceCaps {
    /** {@code MaxTextureWidth} and {@code MaxTextureHeight}. */
    public static final int MAX_TEXTURE_SIZE = Limit.TEXTURE_SIZE.defaultValue();

    /** {@code NumSimultaneousRTs}. They may differ in format, and each has its own write mask. */
    public static final int SIMULTANEOUS_TARGETS = Targets.MAX_COLORS;

    /** {@code MaxStreams}. */
    public static final int MAX_STREAMS = 16;

    /** {@code MaxTextureBlendStages} and {@code MaxSimultaneousTextures}. */
    public static final int MAX_STAGES = State.STAGES;

    /** {@code MaxActiveLights}. */
    public static final int MAX_LIGHTS = State.LIGHTS;

    /** {@code MaxUserClipPlanes}. */
    public static final int MAX_CLIP_PLANES = StateKind.CLIP_PLANE.slots();

    /** {@code MaxVertexShaderConst}. */
    public static final int VERTEX_CONSTANTS = StateKind.VERTEX_FLOAT.slots();

    /** The major number of {@code VertexShaderVersion} and {@code PixelShaderVersion}. */
    public static final int SHADER_MODEL = 3;

    private static final int SAMPLES = 4;

    private DeviceCaps() {}

    /** {@return whether a texture of this shape can have a format with these {@link Usage} bits} */
    public static boolean checkTextureFormat(int usage, Layers.Shape shape, Format format) {
        if (format.isDepth() || (usage & Usage.DEPTHSTENCIL) != 0) {
            return format.isDepth()
                    && shape == Layers.Shape.FLAT
                    && (usage & (Usage.RENDERTARGET | Usage.AUTOGENMIPMAP)) == 0
                    && !format.isLockableDepth();
        }
        boolean isVolume = shape == Layers.Shape.VOLUME;
        if ((usage & (Usage.RENDERTARGET | Usage.QUERY_POSTPIXELSHADER_BLENDING)) != 0) {
            return !isVolume && checkSurfaceFormat(usage | Usage.RENDERTARGET, format);
        }
        return (usage & Usage.AUTOGENMIPMAP) == 0 || (!isVolume && format.hasChannels());
    }

    /** {@return whether a surface that stands alone can have a format with these {@link Usage} bits} */
    public static boolean checkSurfaceFormat(int usage, Format format) {
        if (format.isDepth() || (usage & Usage.DEPTHSTENCIL) != 0) {

            return usage == Usage.DEPTHSTENCIL && format.isDepth();
        }
        if ((usage & Usage.QUERY_POSTPIXELSHADER_BLENDING) != 0 && hasFullFloats(format)) {
            return false;
        }
        return (usage & Usage.RENDERTARGET) == 0 || format.onSurface() != null;
    }

    /** {@return whether a render target or a depth surface can have so many samples in a pixel} */
    public static boolean checkMultiSampleType(Format format, int samples) {
        return format.onSurface() != null
                && (samples == 1
                        || (samples == SAMPLES
                                && (format.isDepth() ? !format.isLockableDepth() : format.hasChannels())));
    }

    /** Graphics APIs blend 32-bit floats only as an option, and 16-bit integers are drawn as those. */
    private static boolean hasFullFloats(Format format) {
        SurfaceFormat drawn = format.onSurface();
        PixelLayout.Kind kind = drawn == null ? null : PixelLayout.of(drawn).kind();
        return kind == PixelLayout.Kind.FLOAT || kind == PixelLayout.Kind.SHORT;
    }
}
