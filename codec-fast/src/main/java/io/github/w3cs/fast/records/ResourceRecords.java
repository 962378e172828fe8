package io.github.w3cs.fast.records;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.resource.BlobEntry;
import io.github.w3cs.fast.resource.BufferResource;
import io.github.w3cs.fast.resource.Display;
import io.github.w3cs.fast.resource.Resources;
import io.github.w3cs.fast.resource.TextureResource;
import io.github.w3cs.fast.v2.format.LevelPatch;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordPlace;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import org.jspecify.annotations.Nullable;

/** Applies the records of reliable messages. A fault ends the session, so none is ever undone. */
public final class ResourceRecords {
    /** CREATE_BUFFER's kind for vertices. */
    public static final int VERTEX_BUFFER = 1;
    /** CREATE_BUFFER's kind for indices. */
    public static final int INDEX_BUFFER = 2;

    private final Resources resources;
    private final Limits limits;
    private final RecordCursor record;
    private final BlobRecords blobs;
    private final BlobRecords.Scope scope = new ReliableScope();
    private long derivedBytes;

    public ResourceRecords(Resources resources, DecoderOptions options, Kernels kernels) {
        this.resources = resources;
        this.limits = options.limits();
        this.record = new RecordCursor(options, kernels);
        this.blobs = new BlobRecords(options, kernels, new Layouts());
    }

    /** Says which version's records are known. */
    public void setProtocol(int version) {
        record.setProtocol(version);
    }

    /** Applies a RESOURCE message. */
    public void apply(Output payload) throws W3csException {
        record.open(payload, 0, RecordPlace.RESOURCE);
        derivedBytes = 0;
        try {
            while (record.next()) {
                applyRecord();
            }
        } catch (W3csException fault) {
            throw record.place(fault);
        }
    }

    /** Applies the records of a bundle, which start at {@code from}. */
    public void applyBundle(Output payload, int from) throws W3csException {
        record.openBundle(payload, from);
        try {
            boolean pure = from < payload.size();
            while (pure && record.next()) {
                pure = record.opcode() == Opcode.DEFINE_BLOB && blobs.define(record, scope);
            }
            if (!pure) {
                throw new W3csException(Rule.BUNDLE_CONTENT, "a bundle holds one or more DEFINE_BLOB and nothing else");
            }
        } catch (W3csException fault) {
            throw record.place(fault);
        }
    }

    private void applyRecord() throws W3csException {
        switch (record.opcode()) {
            case CREATE_BUFFER -> createBuffer();
            case UPDATE_BUFFER -> updateBuffer();
            case CREATE_TEXTURE -> createTexture(Layers.FLAT, Rule.TEXTURE_CREATE);
            case CREATE_ANY_TEXTURE -> createTexture(layers(), Rule.ANY_TEXTURE);
            case UPDATE_TEXTURE -> {
                record.checkTail(9);
                updatedTexture().write(textureUpdate(), record.bytes(), record.tail());
            }
            case UPDATE_TEXTURE_BLOB -> {
                TextureResource texture = updatedTexture();
                BlobEntry content = scope.find(record.word(10));
                if (content == null) {
                    throw missingBlob();
                }
                texture.write(textureUpdate(), content.blob());
            }
            case UPDATE_TEXTURE_DELTA -> {
                record.checkTail(9);
                updatedTexture().add(textureUpdate(), record.word(10), record.word(11), record.bytes(), record.tail());
            }
            case DERIVE_TEXTURE -> deriveTexture();
            case DEFINE_UNIT ->
                resources.units().add(resources.now(), Blob.copyOf(record.bytes(), record.tail(), record.tailBytes()));
            case DESTROY_RESOURCE -> resources.destroy(record.word(0));
            case DEFINE_BLOB, DEFINE_BLOB_XOR, DEFINE_BLOB_XOR_MASK, DEFINE_BLOB_FLOAT16_DELTA -> {
                if (!blobs.define(record, scope)) {
                    throw missingBlob();
                }
            }
            case RESET_BLOB_CACHE -> resources.resetBlobs();
            case SET_CURSOR, SHOW_CURSOR -> {
                Display now = resources.display(resources.now());
                resources.setDisplay(new Display(now.width(), now.height(), CursorRecords.apply(record, now.cursor())));
            }
            case RESOURCE_SNAPSHOT_BEGIN, RESOURCE_SNAPSHOT_END -> {}
            default ->
                throw new IllegalStateException(
                        "add a case for " + record.opcode() + " to ResourceRecords.applyRecord");
        }
    }

    private void createBuffer() throws W3csException {
        int kind = record.bytes()[record.tail() - 1] & 0xFF;
        IndexFormat format = kind == INDEX_BUFFER ? D3dValue.find(IndexFormat.values(), record.word(4)) : null;
        if (record.word(0) == 0 || (kind != VERTEX_BUFFER && format == null)) {
            throw new W3csException(
                    Rule.BUFFER_CREATE,
                    "buffer " + record.unsigned(0) + " needs a non-zero id, and vertices or 16- or 32-bit indices");
        }
        limits.check(Limit.BUFFER_BYTES, record.unsigned(2));
        resources.createBuffer(record.word(0), record.word(2), format);
    }

    private void updateBuffer() throws W3csException {
        record.checkTail(3);
        BufferResource buffer = resources.buffer(record.word(0), resources.now());
        if (buffer == null || record.unsigned(2) + record.tailBytes() > buffer.size()) {
            throw new W3csException(
                    Rule.BUFFER_UPDATE, "buffer " + record.unsigned(0) + " does not exist, or ends before its update");
        }
        resources.updateBuffer(buffer, record.word(2), record.bytes(), record.tail(), record.tailBytes());
    }

    private Layers layers() throws W3csException {
        Layers.Shape shape = D3dValue.find(Layers.Shape.values(), record.word(8));
        if (shape == null || record.word(9) == 0 || (shape != Layers.Shape.VOLUME && record.word(9) != 1)) {
            throw new W3csException(
                    Rule.ANY_TEXTURE,
                    "a texture cannot have shape " + record.unsigned(8) + " and depth " + record.unsigned(9));
        }
        limits.check(Limit.TEXTURE_SIZE, record.unsigned(9));
        if (record.unsigned(9) > Texture.MAX_SIZE) {
            throw new W3csException(Rule.ANY_TEXTURE, "a volume cannot be " + record.unsigned(9) + " deep");
        }
        return new Layers(shape, record.word(9));
    }

    private void createTexture(Layers layers, Rule rule) throws W3csException {
        TextureFormat format = D3dValue.find(TextureFormat.values(), record.word(6));
        String name = "texture " + record.unsigned(0);
        if (record.word(0) == 0 || format == null || (rule == Rule.TEXTURE_CREATE && !format.isBasic())) {
            throw new W3csException(rule, name + " needs a non-zero id and a known format, not " + record.unsigned(6));
        }
        long width = record.unsigned(2);
        long height = record.unsigned(3);
        long levels = record.unsigned(4);
        limits.check(Limit.TEXTURE_SIZE, Math.max(width, height));
        if (!layers.allows(width, height, levels)) {
            throw new W3csException(rule, name + " cannot be " + width + "x" + height + " with " + levels + " levels");
        }
        resources.createTexture(
                record.word(0), record.word(1), format, (int) width, (int) height, layers, (int) levels);
    }

    private void deriveTexture() throws W3csException {
        TextureResource live = resources.texture(record.word(2), resources.now());
        if (record.word(0) == 0 || live == null) {
            throw new W3csException(
                    Rule.DERIVED_TEXTURE, "texture " + record.unsigned(0) + " needs a non-zero id and a live base");
        }
        Texture base = live.at(resources.now());
        derivedBytes += base.bytes();
        limits.check(Limit.STORAGE_BYTES, derivedBytes);
        resources
                .createTexture(
                        record.word(0),
                        record.word(1),
                        base.format(),
                        base.width(),
                        base.height(),
                        base.layers(),
                        base.levels().size())
                .fill(LevelPatch.derive(base, record.bytes(), record.tail(), record.tailBytes()));
    }

    private TextureResource updatedTexture() throws W3csException {
        TextureResource texture = resources.texture(record.word(0), resources.now());
        if (texture == null) {
            throw new W3csException(Rule.TEXTURE_UPDATE, "texture " + record.unsigned(0) + " does not exist");
        }
        return texture;
    }

    private TextureResource.Update textureUpdate() {
        RecordCursor r = record;
        return new TextureResource.Update(
                r.word(1), r.word(2), r.word(3), r.word(4), r.word(5), r.word(6), r.word(7), r.word(8), r.word(9));
    }

    private W3csException missingBlob() {
        return new W3csException(Rule.BLOB_LIFETIME, record.opcode() + " names a blob that is not a reliable one");
    }

    private final class ReliableScope implements BlobRecords.Scope {
        @Override
        public @Nullable BlobEntry find(int id) {
            return resources.blob(id, resources.now());
        }

        @Override
        public void checkRoom(int id, long size) throws W3csException {
            if (find(id) == null) {
                resources.checkRoomForBlob(size);
            }
        }

        @Override
        public void define(int id, Blob blob) {
            if (find(id) == null) {
                resources.addBlob(id, blob);
            }
        }
    }
}
