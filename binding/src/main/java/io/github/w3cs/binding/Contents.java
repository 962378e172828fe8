package io.github.w3cs.binding;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Buffer;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Reads and writes what a running program's objects hold, in place of its locks. Texels are rows of blocks with no
 * padding. What is written to an object that could not be made is dropped, since using that object is refused.
 */
public final class Contents {
    /** The side of a block of the formats whose blocks are hidden. */
    public static final int HIDDEN_BLOCK_EDGE = 4;

    private interface RowCopy {
        void copy(ByteBuffer bits, int offset, int packedOffset, int length);
    }

    private final ComObjects objects;

    Contents(ComObjects objects) {
        this.objects = objects;
    }

    /** {@return whether a format is planes of video, which are written whole and at the program's own pitch} */
    public static boolean isPlanar(Format format) {
        return format.isYuv() && format.blockBytes() == 1;
    }

    /** {@return the size of a hidden block, of which ATI1 has one channel and ATI2 two} */
    public static int hiddenBlockBytes(Format format) {
        return format == Format.ATI1 ? Long.BYTES : 2 * Long.BYTES;
    }

    /** Ends an object, which the program and its Direct3D no longer have. */
    public void destroy(Value object) {
        objects.forget(object.number());
    }

    /** Replaces some bytes of a buffer. */
    public void writeBuffer(Value object, int offset, byte[] bytes) {
        if (objects.find(object) instanceof Buffer buffer) {
            buffer.lock(offset, bytes.length, 0).put(bytes);
            buffer.unlock();
        }
    }

    /** {@return all that a buffer holds} */
    public byte[] readBuffer(Value object) {
        Buffer buffer = objects.get(object, Buffer.class);
        byte[] bytes = new byte[buffer.size()];
        buffer.lock(0, 0, 0).get(bytes);
        buffer.unlock();
        return bytes;
    }

    /** Replaces a {@code D3DBOX} of a surface or a volume, as a lock with some flags would. */
    public void writeImage(Value object, Value box, int flags, byte[] texels) {
        if (!(objects.find(object) instanceof Image image)) {
            return;
        }
        if (isPlanar(image.format())) {
            MappedMemory.writePlanes(image, texels.length / (image.height() + image.height() / 2), flags, 0, texels);
        } else {
            List<Image> slices = Structs.slices(box, slicesOf(image));
            Rect area = image.area(Structs.rectOrNull(box));
            check(texels.length == packedBytes(image, area) * slices.size(), "the texels do not fill the box");
            copyRows(slices, area, flags, (bits, offset, packed, length) -> bits.put(offset, texels, packed, length));
        }
    }

    /** {@return all that a surface or a volume holds, which is rendered if need be} */
    public byte[] readImage(Value object) {
        Image image = objects.get(object, Image.class);
        if (isPlanar(image.format())) {
            throw D3dException.unsupported("reading back " + image.format());
        }
        List<Image> slices = slicesOf(image);
        byte[] texels = new byte[Math.toIntExact(packedBytes(image, image.bounds()) * slices.size())];
        copyRows(
                slices,
                image.bounds(),
                Lock.READONLY,
                (bits, offset, packed, length) -> bits.get(offset, texels, packed, length));
        return texels;
    }

    /** {@return the count of an occlusion query that has ended, which is rendered for it} */
    public long count(Value query) {
        return objects.get(query, QueryReplica.class).count();
    }

    private static List<Image> slicesOf(Image image) {
        return image.container().layers().shape() == Layers.Shape.VOLUME
                ? image.container().levelOf(image)
                : List.of(image);
    }

    private static void copyRows(List<Image> slices, Rect area, int flags, RowCopy copy) {
        int packed = 0;
        for (Image image : slices) {
            int length = rowBytes(image, area);
            LockedRect locked = image.lockRect(area, flags);
            for (int row = 0; row < rows(image, area); row++, packed += length) {
                copy.copy(locked.bits(), row * locked.pitch(), packed, length);
            }
            image.unlockRect();
        }
    }

    private static long packedBytes(Image image, Rect area) {
        return (long) rowBytes(image, area) * rows(image, area);
    }

    /** Hidden blocks travel whole, as one long row. */
    private static int rows(Image image, Rect area) {
        return image.format().hasHiddenBlocks() ? 1 : image.format().blocks(area.height());
    }

    private static int rowBytes(Image image, Rect area) {
        if (image.format().hasHiddenBlocks()) {
            return Math.ceilDiv(area.width(), HIDDEN_BLOCK_EDGE)
                    * Math.ceilDiv(area.height(), HIDDEN_BLOCK_EDGE)
                    * hiddenBlockBytes(image.format());
        }
        return image.format().blocks(area.width()) * image.format().blockBytes();
    }
}
