package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.pipeline.Texels;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Decodes ATI1 and ATI2, each of whose channels is coded as the alpha of DXT5. */
final class HiddenBlocks {
    private static final TextureFormat DXT5 = TextureFormat.DXT5;
    private static final int CHANNEL_BYTES = 8;
    private static final int OPAQUE_BLACK = 0xFF000000;
    private static final int OPAQUE_BLUE = 0xFF0000FF;

    private HiddenBlocks() {}

    /** Returns the rows of bytes that an image takes, which are those of whole blocks. */
    static int rows(int height) {
        return DXT5.blocks(height) * DXT5.blockEdge();
    }

    /** Returns an image that starts at an offset as A8R8G8B8. */
    static Blob decode(Format format, byte[] memory, int start, int width, int height) {
        boolean hasGreen = format == Format.ATI2;
        int stride = hasGreen ? 2 * CHANNEL_BYTES : CHANNEL_BYTES;
        int[] first = channel(memory, start, stride, width, height);
        int[] red = hasGreen ? channel(memory, start + CHANNEL_BYTES, stride, width, height) : first;
        var argb = ByteBuffer.allocate(Integer.BYTES * red.length).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < red.length; i++) {
            argb.putInt(red[i] >>> 24 << 16 | (hasGreen ? first[i] >>> 24 << 8 | OPAQUE_BLUE : OPAQUE_BLACK));
        }
        return Blob.adopt(argb.array());
    }

    /** Returns texels whose alpha is one channel. */
    private static int[] channel(byte[] memory, int start, int stride, int width, int height) {
        byte[] blocks = new byte[(int) DXT5.imageBytes(width, height)];
        for (int block = 0; block < blocks.length / DXT5.blockBytes(); block++) {
            System.arraycopy(memory, start + block * stride, blocks, block * DXT5.blockBytes(), CHANNEL_BYTES);
        }
        int[] texels = new int[width * height];
        Texels.decode(new Texture(0, DXT5, width, height, List.of(Blob.adopt(blocks))), 0, texels, 0, width);
        return texels;
    }
}
