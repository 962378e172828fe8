package io.github.w3cs.inspect.describe;

import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.pipeline.Texels;
import org.jspecify.annotations.Nullable;

/** One image of a texture or surface, decoded so that it can be shown a channel at a time and read a texel at a time. */
public final class Image {
    /** What of an image is shown. Depth is its red, and stencil its green. */
    public enum Channels {
        /** The colour, opaque. */
        RGB(0),
        /** The colour and its alpha. */
        RGBA(0),
        /** Red, as grey. */
        R(0),
        /** Green, as grey. */
        G(1),
        /** Blue, as grey. */
        B(2),
        /** Alpha, as grey. */
        A(3),
        /** Depth as grey, stretched over the values that are nearer than the far plane. */
        DEPTH(0),
        /** Stencil as grey, stretched up to the largest value. */
        STENCIL(1);

        private final int component;

        Channels(int component) {
            this.component = component;
        }
    }

    private static final int OPAQUE = 0xFF000000;
    private static final int COMPONENTS = 4;

    /** Where red, green, blue and alpha lie in ARGB. */
    private static final int[] SHIFTS = {16, 8, 0, 24};

    private final Picture bytes;

    /** Four for each texel, if bytes cannot hold the format. */
    private final float @Nullable [] floats;

    /** Decodes one face or slice of a level. */
    public Image(Texture texture, int level, int layer) {
        if (level < 0
                || level >= texture.levels().size()
                || layer < 0
                || layer >= texture.layers().count(level)) {
            throw new IllegalArgumentException(
                    Textures.name(texture) + " has no level " + level + " of a face or slice " + layer);
        }
        bytes = new Picture(texture.width(level), texture.height(level));
        Texels.decode(texture, level, layer, bytes.pixels(), 0, bytes.width());
        float[] wide = Texels.isWide(texture.format()) ? new float[COMPONENTS * bytes.pixels().length] : null;
        if (wide != null) {
            Texels.decodeWide(texture, level, layer, wide);
        }
        floats = wide;
    }

    /** Takes over a picture. */
    public Image(Picture picture) {
        bytes = picture;
        floats = null;
    }

    /** {@return the values that black and white stand for} Floats outside 0 to 1 widen it for a single channel. */
    public float[] range(Channels channels) {
        boolean depth = channels == Channels.DEPTH;
        float low = depth ? 1 : 0;
        float high = depth ? 0 : 1;
        boolean single = channels != Channels.RGB && channels != Channels.RGBA;
        for (int at = channels.component; single && floats != null && at < floats.length; at += COMPONENTS) {
            float value = floats[at];
            if (Float.isFinite(value) && !(depth && value >= 1)) {
                low = value < low ? value : low;
                high = value > high ? value : high;
            }
        }
        // The far plane stays whiter than anything that was drawn.
        return high > low ? new float[] {low, depth ? Math.min(1, high + (high - low) / 8) : high} : new float[] {0, 1};
    }

    /** {@return some channels as a picture} */
    public Picture show(Channels channels) {
        var picture = new Picture(bytes.width(), bytes.height());
        int[] source = bytes.pixels();
        int[] shown = picture.pixels();
        float[] range = range(channels);
        for (int i = 0; i < shown.length; i++) {
            if (channels == Channels.RGB || channels == Channels.RGBA) {
                shown[i] = source[i] | (channels == Channels.RGB ? OPAQUE : 0);
            } else {
                float share = (value(i, channels.component) - range[0]) / (range[1] - range[0]);
                shown[i] = OPAQUE | (share >= 1 ? 0xFF : share > 0 ? (int) (share * 0xFF + 0.5f) : 0) * 0x010101;
            }
        }
        return picture;
    }

    /** {@return a texel in words, or nothing outside the image} */
    public String texel(int x, int y, Channels channels) {
        if (x < 0 || y < 0 || x >= bytes.width() || y >= bytes.height()) {
            return "";
        }
        int i = y * bytes.width() + x;
        if (floats == null) {
            return Commands.hex(bytes.pixels()[i]);
        }
        return switch (channels) {
            case DEPTH -> "depth " + value(i, 0);
            case STENCIL -> "stencil " + Math.round(value(i, 1));
            default -> value(i, 0) + ", " + value(i, 1) + ", " + value(i, 2) + ", " + value(i, 3);
        };
    }

    private float value(int texel, int component) {
        return floats != null
                ? floats[COMPONENTS * texel + component]
                : (bytes.pixels()[texel] >>> SHIFTS[component] & 0xFF) / 255f;
    }
}
