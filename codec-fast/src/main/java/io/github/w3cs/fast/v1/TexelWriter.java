package io.github.w3cs.fast.v1;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.transport.TexelSpan;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Opcode;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Sends a new texture as blobs, which a receiver can keep, and a changed one as the rectangle that differs. */
public final class TexelWriter implements TextureTable.Texels {
    private static final int UPDATE_OVERHEAD = Opcode.HEADER_BYTES + Opcode.UPDATE_TEXTURE.fixedBytes();
    /** A smaller level costs less inside its update than a blob's identity does. */
    private static final int SMALLEST_BLOB = 64;

    private final ReliableWriter writer;
    private final ReliableBlobs blobs;
    private final Definition definition;
    private final boolean plain;

    TexelWriter(ReliableWriter writer, ReliableBlobs blobs, Definition definition, EncoderOptions options) {
        this.writer = writer;
        this.blobs = blobs;
        this.definition = definition;
        this.plain = options.form() == Form.CAPTURE;
    }

    /** Sends any bytes as a blob that a receiver can keep, and returns its id; 0 if that does not pay or fit. */
    public int store(Blob content) {
        Sent sent = asBlob(content, null);
        return sent == null ? 0 : sent.id();
    }

    /** Returns whether {@link #store} would get by with a reference. */
    public Holding holding(Blob content) {
        return blobs.holding(content, definition);
    }

    @Override
    public void send(TextureTable.Slot slot, @Nullable Texture previous, Texture next) {
        TextureFormat format = next.format();
        for (int level = 0; level < next.levels().size(); level++) {
            Blob content = next.levels().get(level);
            Rect all = new Rect(0, 0, format.blocks(next.width(level)), format.blocks(next.stackedHeight(level)));
            Sent blob =
                    previous == null ? asBlob(content, TexelSpan.of(format, next.width(level), content.size())) : null;
            if (blob != null) {
                header(Opcode.UPDATE_TEXTURE_BLOB, slot, next, level, all).putInt(blob.id());
            } else if (previous == null) {
                sendBlocks(slot, next, level, all);
            } else if (!previous.levels().get(level).equals(content)) {
                sendBlocks(slot, next, level, changed(previous.levels().get(level), content, all, format));
            }
        }
    }

    private @Nullable Sent asBlob(Blob content, @Nullable TexelSpan span) {
        Sent sent = plain ? null : blobs.find(content);
        if (sent != null) {
            return sent.serves(null) ? sent : null;
        }
        boolean worthwhile = !plain && content.size() >= SMALLEST_BLOB && blobs.hasSpareRoom(content.size());
        sent = worthwhile ? blobs.add(content, definition.plan(content, null, null), 0) : null;
        if (sent != null && span != null) {
            writer.markTexels(span);
        }
        return sent;
    }

    /** Returns the blocks around all that differ in a band of whole rows. */
    public static Rect changed(Blob before, Blob after, Rect all, TextureFormat format) {
        byte[] a = before.backingArray();
        byte[] b = after.backingArray();
        int pitch = all.width() * format.blockBytes();
        int left = pitch;
        int right = 0;
        int top = all.bottom();
        int bottom = 0;
        for (int row = all.top(), at = row * pitch; row < all.bottom(); row++, at += pitch) {
            int first = ByteBuffer.wrap(a, at, pitch).mismatch(ByteBuffer.wrap(b, at, pitch));
            if (first >= 0) {
                int last = pitch - 1;
                while (last > right && a[at + last] == b[at + last]) {
                    last--;
                }
                left = Math.min(left, first);
                right = last;
                top = Math.min(top, row);
                bottom = row;
            }
        }
        return new Rect(left / format.blockBytes(), top, right / format.blockBytes() + 1, bottom + 1);
    }

    /** Sends blocks in as many updates as the size of a message demands. */
    public void sendBlocks(TextureTable.Slot slot, Texture texture, int level, Rect blocks) {
        int blockBytes = texture.format().blockBytes();
        int pitch = texture.format().rowBytes(texture.width(level));
        int room = (writer.maxRecordBytes() - UPDATE_OVERHEAD) / blockBytes;
        int columns = Math.min(room, blocks.width());
        int rows = room / columns;
        for (int top = blocks.top(); top < blocks.bottom(); top += rows) {
            for (int left = blocks.left(); left < blocks.right(); left += columns) {
                Rect part = new Rect(left, top, left + columns, top + rows).intersect(blocks);
                Output out = header(Opcode.UPDATE_TEXTURE, slot, texture, level, part);
                for (int row = top; row < part.bottom(); row++) {
                    byte[] texels = texture.levels().get(level).backingArray();
                    out.put(texels, row * pitch + left * blockBytes, part.width() * blockBytes);
                }
            }
        }
    }

    /** Writes a record up to the end of its region, and returns where the rest goes. */
    public Output header(Opcode opcode, TextureTable.Slot slot, Texture texture, int level, Rect blocks) {
        int edge = texture.format().blockEdge();
        int pitch = blocks.width() * texture.format().blockBytes();
        int size = pitch * blocks.height();
        return writer.record(opcode, opcode.hasTail() ? size : 0)
                .putInt(slot.id())
                .putInt(slot.generation())
                .putInt(level)
                .putInt(blocks.left() * edge)
                .putInt(blocks.top() * edge)
                .putInt(Math.min(blocks.right() * edge, texture.width(level)) - blocks.left() * edge)
                .putInt(Math.min(blocks.bottom() * edge, texture.stackedHeight(level)) - blocks.top() * edge)
                .putInt(pitch)
                .putInt(texture.format().id())
                .putInt(size);
    }
}
