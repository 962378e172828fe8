package io.github.w3cs.render.software.texture;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.pipeline.BoundImage;
import io.github.w3cs.render.pipeline.Texels;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The image of a texture, which is decoded when a draw first needs it. */
public final class DecodedTexture extends TexelImage {
    /** One thread's room for decoding a level. */
    public static final class Scratch {
        private int[] words = new int[0];

        private float[] numbers = new float[0];

        private float[] numbers(int length) {
            if (numbers.length < length) {
                numbers = new float[length];
            }
            return numbers;
        }

        private int[] words(int length) {
            if (words.length < length) {
                words = new int[length];
            }
            return words;
        }
    }

    private final @Nullable Blob[] decoded;
    private Texture source;

    DecodedTexture(Texture texture) {
        super(BoundImage.of(texture), Texels.isWide(texture.format()) ? 4 : 1);
        source = texture;
        decoded = new Blob[levels];
    }

    Texture source() {
        return source;
    }

    /** Makes this the image of another texture of the same shape. */
    void reuseFor(Texture texture) {
        source = texture;
    }

    /** Frees the texels. They are decoded again if a draw needs them. */
    synchronized void release() {
        texels = new byte[0];
        Arrays.fill(decoded, null);
    }

    long bytes() {
        return decodedBytes() + source.bytes();
    }

    /** Decodes the levels that are not decoded yet. Call it before sampling; any thread may. */
    @SuppressWarnings("ReferenceEquality") // a new version of a texture shares the levels that did not change
    public synchronized void decode(Scratch scratch) {
        for (int level = 0; level < levels; level++) {
            if (decoded[level] != source.levels().get(level)) {
                decoded[level] = source.levels().get(level);
                for (int layer = 0; layer < source.layers().count(level); layer++) {
                    decode(level, layer, scratch);
                }
            }
        }
    }

    private void decode(int level, int layer, Scratch scratch) {
        int count = source.width(level) * source.height(level);
        int[] words = scratch.words(count);
        if (planes == 1) {
            Texels.decode(source, level, layer, words, 0, source.width(level));
            store(level, layer, 0, words);
            return;
        }
        float[] numbers = scratch.numbers(count * planes);
        Texels.decodeWide(source, level, layer, numbers);
        for (int plane = 0; plane < planes; plane++) {
            for (int i = 0; i < count; i++) {
                words[i] = Float.floatToRawIntBits(numbers[i * planes + plane]);
            }
            store(level, layer, plane, words);
        }
    }
}
