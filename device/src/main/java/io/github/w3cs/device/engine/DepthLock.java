package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.passes.DepthSurface;
import io.github.w3cs.frame.Blob;
import java.util.Arrays;

/** A lock of depth, which lends the program a copy in a colour format of the same bits. */
final class DepthLock {
    final Level lent;
    private final DepthSurface depth;
    private final Blob before;

    DepthLock(Level image) {
        depth = image.container().drawn().depth();
        Level floats = MipChain.createSurface(image.width(), image.height(), Format.G32R32F, Pool.SYSTEMMEM);
        floats.unpack(VideoMemory.rendering(depth::read));
        lent = floats.as(image.format() == Format.D16_LOCKABLE ? Format.L16 : Format.R32F);
        before = lent.packed();
    }

    /** Takes back what was written. */
    void close() {
        if (!lent.packed().equals(before)) {
            byte[] floats = lent.as(Format.G32R32F).packed().toByteArray();
            for (int at = 0; at < floats.length; at += TextureFormat.G32R32F.blockBytes()) {
                Arrays.fill(floats, at + Float.BYTES, at + 2 * Float.BYTES, (byte) 0); // these formats have no stencil
            }
            depth.load(Blob.adopt(floats));
        }
    }
}
