package io.github.w3cs.fast.records;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.fast.resource.BlobEntry;
import io.github.w3cs.fast.resource.BufferResource;
import io.github.w3cs.fast.resource.Resources;
import io.github.w3cs.fast.transport.FrameLost;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The input assembler of a frame: its bindings, and the draws that they are checked against. */
final class DrawRecords {
    private static final PrimitiveType[] PRIMITIVES = PrimitiveType.values();

    private final Resources resources;
    private final FrameBlobs blobs;
    private final Layouts layouts;
    private long position;
    private int fvf;
    private List<VertexElement> declaration = List.of();
    private @Nullable VertexLayout declared;
    private int vertexBuffer;
    private long vertexOffset;
    private int stride;
    private @Nullable BufferResource indexBuffer;

    DrawRecords(Resources resources, FrameBlobs blobs, Layouts layouts) {
        this.resources = resources;
        this.blobs = blobs;
        this.layouts = layouts;
    }

    /** Unsets the bindings. */
    void reset(long requiredPosition) {
        position = requiredPosition;
        fvf = 0;
        declaration = List.of();
        vertexBuffer = 0;
        vertexOffset = 0;
        stride = 0;
        indexBuffer = null;
    }

    void setFvf(RecordCursor record) {
        fvf = record.word(0);
        declaration = List.of();
    }

    void setDeclaration(RecordCursor record) throws W3csException {
        if (record.unsigned(0) * Integer.BYTES != record.tailBytes()) {
            throw new W3csException(
                    Rule.RECORD_SIZE, record.unsigned(0) + " elements cannot have " + record.tailBytes() + " bytes");
        }
        try {
            declaration = VertexElement.declaration(Blob.copyOf(record.bytes(), record.tail(), record.tailBytes()));
            declared = null;
        } catch (IllegalArgumentException e) {
            throw new W3csException(Rule.VERTEX_DECLARATION, String.valueOf(e.getMessage()));
        }
    }

    private VertexLayout layout() throws W3csException {
        if (declaration.isEmpty()) {
            return layouts.find(fvf, stride, Rule.DRAW_SETUP).layout();
        }
        try {
            declared = declared != null && declared.stride() == stride
                    ? declared
                    : VertexLayout.declared(declaration, stride);
            return declared;
        } catch (IllegalArgumentException e) {
            throw new W3csException(Rule.DRAW_SETUP, String.valueOf(e.getMessage()));
        }
    }

    void setStreamSource(RecordCursor record) throws W3csException {
        if (record.unsigned(0) >= State.STAGES) {
            throw new W3csException(Rule.STATE_SLOT, "there is no stream " + record.unsigned(0));
        }
        if (record.word(0) == 0) {
            vertexBuffer = record.word(1);
            vertexOffset = record.unsigned(3);
            stride = record.word(4);
        }
    }

    void setIndices(RecordCursor record) {
        indexBuffer = resources.buffer(record.word(0), position);
    }

    Draw draw(RecordCursor record, State state) throws W3csException, FrameLost {
        PrimitiveType primitive = primitive(record);
        VertexLayout layout = layout();
        Blob vertices = vertices(record.word(3), record.unsigned(1), primitive.elementCount(record.word(2)));
        return new Draw(state, primitive, layout, vertices);
    }

    Draw drawIndexed(RecordCursor record, State state) throws W3csException, FrameLost {
        PrimitiveType primitive = primitive(record);
        VertexLayout layout = layout();
        BufferResource buffer = indexBuffer;
        IndexFormat format = buffer == null ? null : buffer.indexFormat();
        if (buffer == null || format == null) {
            throw new W3csException(Rule.DRAW_SETUP, "an indexed draw has no index buffer");
        }
        int minVertex = record.word(2);
        Blob vertices = vertices(record.word(6), record.word(1) + record.unsigned(2), record.unsigned(3));
        long size = primitive.elementCount(record.word(5)) * format.bytes();
        BlobEntry entry = record.word(7) == 0
                ? blobs.slice(buffer, record.unsigned(4) * format.bytes(), size)
                : blob(record.word(7), size);
        Indices indices = entry.asIndices(format);
        if (!indices.within(minVertex, record.word(3))) {
            throw new W3csException(
                    Rule.DRAW_INDEX_RANGE,
                    "a draw has " + indices + " but " + record.unsigned(3) + " vertices from " + record.unsigned(2));
        }
        return new Draw(state, primitive, layout, vertices, indices, minVertex);
    }

    private static PrimitiveType primitive(RecordCursor record) throws W3csException {
        PrimitiveType primitive = D3dValue.find(PRIMITIVES, record.word(0));
        if (primitive == null) {
            throw new W3csException(Rule.DRAW_SETUP, "primitive type " + record.unsigned(0) + " is unknown");
        }
        return primitive;
    }

    private Blob vertices(int blobId, long first, long count) throws W3csException, FrameLost {
        if (blobId != 0) {
            return blob(blobId, count * stride).blob();
        }
        BufferResource buffer = resources.buffer(vertexBuffer, position);
        if (buffer == null || buffer.indexFormat() != null) {
            throw new W3csException(Rule.DRAW_SETUP, "a draw has neither a vertex blob nor a vertex buffer");
        }
        return blobs.slice(buffer, vertexOffset + first * stride, count * stride)
                .blob();
    }

    private BlobEntry blob(int id, long size) throws W3csException, FrameLost {
        BlobEntry entry = blobs.find(id);
        if (entry == null) {
            throw new FrameLost(DropReason.MISSING_BLOB);
        }
        if (entry.blob().size() != size) {
            throw new W3csException(
                    Rule.DRAW_SLICE,
                    "a draw needs " + size + " bytes but blob 0x" + Integer.toHexString(id) + " has "
                            + entry.blob().size());
        }
        return entry;
    }
}
