package io.github.w3cs.reference.v1;

import static io.github.w3cs.reference.transport.Checks.require;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.spec.parser.W3csRecord;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;

/** Applies the records of a reliable message: section 7. */
public final class ResourceReader {
    private final DecoderOptions options;
    private final Resources resources;
    private final BlobReader blobs;
    private final DerivedTextures.Patcher patcher;
    private long derivedBytes;

    /** Writes to a session's resources. A fault is fatal, so nothing is undone. */
    public ResourceReader(DecoderOptions options, Resources resources, DerivedTextures.Patcher patcher) {
        this.patcher = patcher;
        this.options = options;
        this.resources = resources;
        this.blobs = new BlobReader(options, resources);
    }

    /** Applies the records from an offset on, as those of a RESOURCE or a RESOURCE_BUNDLE. */
    public void read(Blob payload, int start, int version, MessageKind kind) throws W3csException {
        require(
                kind != MessageKind.RESOURCE_BUNDLE || start < payload.size(),
                Rule.BUNDLE_CONTENT,
                "the bundle has no records");
        derivedBytes = 0;
        try {
            Records.walk(payload, start, version, kind, options, (_, body, _) -> apply(body));
        } catch (Drop missing) {
            throw new IllegalStateException("only frames are dropped", missing);
        }
    }

    private void apply(Object body) throws W3csException, Drop {
        switch (body) {
            case W3csRecord.CreateBuffer create ->
                resources.put(create.id(), BufferResource.create(create, options.limits()));
            case W3csRecord.UpdateBuffer update -> updateBuffer(update);
            case W3csRecord.CreateTexture create ->
                resources.put(create.id(), TextureResource.create(create, options.limits()));
            case W3csRecord.CreateAnyTexture create ->
                resources.put(create.texture().id(), TextureResource.create(create, options.limits()));
            case W3csRecord.UpdateTexture update -> updateTexture(update.region(), update.data());
            case W3csRecord.UpdateTextureBlob update ->
                updateTexture(update.region(), blobs.visible(update.blob()).backingArray());
            case W3csRecord.UpdateTextureDelta delta -> addToTexture(delta);
            case W3csRecord.DeriveTexture derive -> deriveTexture(derive);
            case W3csRecord.DefineUnit definition -> resources.addDefinitionUnit(definition.unit());
            case W3csRecord.DestroyResource destroy -> resources.destroy(destroy.id());
            case W3csRecord.ResetBlobCache reset -> resources.resetBlobs();
            case W3csRecord.ResourceSnapshotBegin marker -> {}
            case W3csRecord.ResourceSnapshotEnd marker -> {}
            case W3csRecord.SetCursor image -> resources.setCursor(Cursors.withImage(resources.cursor(), image));
            case W3csRecord.ShowCursor show ->
                resources.setCursor(resources.cursor().withVisible(show.visible() != 0));
            default -> blobs.define(body);
        }
    }

    /** Rule 7.2. */
    private void updateBuffer(W3csRecord.UpdateBuffer update) throws W3csException {
        long id = update.id();
        if (!(resources.resource(id) instanceof BufferResource buffer)) {
            throw new W3csException(Rule.BUFFER_UPDATE, "there is no buffer " + id);
        }
        require(
                update.offset() + update.byteSize() <= buffer.size(),
                Rule.BUFFER_UPDATE,
                "the update ends past the buffer's " + buffer.size() + " bytes");
        resources.checkStorage(id, buffer.size());
        BufferResource next = resources.isNew(id) && buffer.isWritable() ? buffer : buffer.writableCopy();
        next.write((int) update.offset(), update.data());
        resources.put(id, next);
    }

    /** Rule 16.2, of version 2. */
    private void addToTexture(W3csRecord.UpdateTextureDelta delta) throws W3csException {
        W3csRecord.TextureRegion region = delta.region();
        TextureResource texture = checkedTexture(region);
        byte[] texels = texture.read(region);
        require(
                region.pitch() == texture.rowBytes(region),
                Rule.TEXTURE_DELTA,
                "the rows of a texture delta are padded");
        require(
                texture.generation() == (int) delta.baseGeneration(),
                Rule.TEXTURE_DELTA,
                "the texture is not at generation " + delta.baseGeneration());
        for (int i = 0; i < texels.length; i++) {
            texels[i] += delta.data()[i];
        }
        require(
                Blob.adopt(texels).crc32() == (int) delta.checksum(),
                Rule.TEXTURE_DELTA,
                "the new texels do not match their CRC-32");
        updateTexture(region, texels);
    }

    /** Rule 16.3, of version 2. */
    private void deriveTexture(W3csRecord.DeriveTexture record) throws W3csException {
        require(record.id() != 0, Rule.DERIVED_TEXTURE, "a texture cannot have id 0");
        if (!(resources.resource(record.base()) instanceof TextureResource base)) {
            throw new W3csException(Rule.DERIVED_TEXTURE, "there is no texture " + record.base());
        }
        derivedBytes += base.storageBytes();
        options.limits().check(Limit.STORAGE_BYTES, derivedBytes);
        Texture old = base.content();
        resources.put(record.id(), TextureResource.of(old, (int) record.generation())); // so that 11.8 comes first
        resources.put(record.id(), TextureResource.of(patcher.apply(old, record.patches()), (int) record.generation()));
    }

    /** Rule 7.4. */
    private TextureResource checkedTexture(W3csRecord.TextureRegion region) throws W3csException {
        if (!(resources.resource(region.id()) instanceof TextureResource texture)) {
            throw new W3csException(Rule.TEXTURE_UPDATE, "there is no texture " + region.id());
        }
        texture.check(region);
        return texture;
    }

    private void updateTexture(W3csRecord.TextureRegion region, byte[] data) throws W3csException {
        long id = region.id();
        TextureResource texture = checkedTexture(region);
        require(
                data.length == region.byteSize(),
                Rule.TEXTURE_UPDATE,
                "an update of " + region.byteSize() + " bytes names a blob of " + data.length);
        TextureResource next = resources.isNew(id) ? texture : texture.writableCopy();
        next.write(region, data);
        resources.put(id, next);
    }
}
