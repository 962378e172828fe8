package io.github.w3cs.reference.v1;

import static io.github.w3cs.reference.transport.Checks.present;
import static io.github.w3cs.reference.transport.Checks.require;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.reference.transport.Bytes;
import io.github.w3cs.spec.parser.W3csRecord;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A texture: rules 7.3, 7.4 and 7.7. */
final class TextureResource implements Resource {
    private final int id;
    private final TextureFormat format;
    private final int width;
    private final int height;
    private final Layers layers;
    /** A level is null until it is written or sampled. */
    private final @Nullable Blob[] levels;
    /** The levels that no earlier version shares. */
    private final BitSet ownLevels = new BitSet();

    private int generation;
    private @Nullable Texture content;

    private TextureResource(
            int id,
            TextureFormat format,
            int width,
            int height,
            Layers layers,
            @Nullable Blob[] levels,
            int generation) {
        this.layers = layers;
        this.id = id;
        this.format = format;
        this.width = width;
        this.height = height;
        this.levels = levels;
        this.generation = generation;
    }

    static TextureResource create(W3csRecord.CreateTexture record, Limits limits) throws W3csException {
        return create(record, Layers.FLAT, TextureFormat.BASIC, Rule.TEXTURE_CREATE, limits);
    }

    static TextureResource create(W3csRecord.CreateAnyTexture record, Limits limits) throws W3csException {
        Rule rule = Rule.ANY_TEXTURE;
        Layers.Shape shape = present(
                D3dValue.find(Layers.Shape.values(), (int) record.shape()),
                rule,
                "shape " + record.shape() + " is unknown");
        String deep = "a " + shape + " texture cannot be " + record.depth() + " deep";
        require(shape == Layers.Shape.VOLUME ? record.depth() >= 1 : record.depth() == 1, rule, deep);
        limits.check(Limit.TEXTURE_SIZE, record.depth());
        require(record.depth() <= Texture.MAX_SIZE, rule, deep);
        return create(
                record.texture(),
                new Layers(shape, (int) record.depth()),
                List.of(TextureFormat.values()),
                rule,
                limits);
    }

    private static TextureResource create(
            W3csRecord.CreateTexture record, Layers layers, List<TextureFormat> formats, Rule rule, Limits limits)
            throws W3csException {
        require(record.id() != 0, rule, "a texture cannot have id 0");
        TextureFormat format = present(
                D3dValue.find(formats.toArray(TextureFormat[]::new), (int) record.format()),
                rule,
                "texture format " + record.format() + " is unknown");
        String shape = "a " + layers.shape() + " texture of " + record.width() + "x" + record.height() + " texels";
        require(record.width() >= 1 && record.height() >= 1, rule, shape + " is empty");
        long side = Math.max(record.width(), record.height());
        limits.check(Limit.TEXTURE_SIZE, side);
        require(side <= Texture.MAX_SIZE, rule, shape + " is too large");
        int width = (int) record.width();
        int height = (int) record.height();
        require(
                layers.allows(width, height, record.mipLevels()),
                rule,
                shape + " cannot have " + record.mipLevels() + " levels");
        return new TextureResource(
                (int) record.id(), format, width, height, layers, new Blob[(int) record.mipLevels()], (int)
                        record.generation());
    }

    /** {@return a texture that shares the levels of this content} */
    static TextureResource of(Texture content, int generation) {
        return new TextureResource(
                content.id(),
                content.format(),
                content.width(),
                content.height(),
                content.layers(),
                content.levels().toArray(Blob[]::new),
                generation);
    }

    int generation() {
        return generation;
    }

    @Override
    public long storageBytes() {
        return IntStream.range(0, levels.length).mapToLong(this::levelBytes).sum();
    }

    TextureResource writableCopy() {
        return new TextureResource(id, format, width, height, layers, levels.clone(), generation);
    }

    /** {@return the texels as they are now} */
    Texture content() {
        if (content == null) {
            ownLevels.clear(); // they are shared from here on
            content = new Texture(
                    id,
                    format,
                    width,
                    height,
                    layers,
                    IntStream.range(0, levels.length).mapToObj(this::level).toList());
        }
        return content;
    }

    void check(W3csRecord.TextureRegion region) throws W3csException {
        require(
                region.mipLevel() < levels.length,
                Rule.TEXTURE_UPDATE,
                "the texture has no level " + region.mipLevel());
        require(
                (int) region.format() == format.id(),
                Rule.TEXTURE_UPDATE,
                "the update is not in the texture's format, " + format);
        int level = (int) region.mipLevel();
        require(
                fits(region.x(), region.width(), Texture.shrink(width, level))
                        && fits(region.y(), region.height(), layers.stackedHeight(format, height, level)),
                Rule.TEXTURE_UPDATE,
                "the rectangle is not whole blocks of level " + level);
        long rowBytes = format.rowBytes((int) region.width());
        long rows = format.blocks((int) region.height());
        require(
                region.pitch() >= rowBytes,
                Rule.TEXTURE_UPDATE,
                "a pitch of " + region.pitch() + " is less than a row of " + rowBytes + " bytes");
        require(
                region.byteSize() >= region.pitch() * (rows - 1) + rowBytes
                        && region.byteSize() <= region.pitch() * rows,
                Rule.TEXTURE_UPDATE,
                region.byteSize() + " bytes are not " + rows + " rows");
    }

    private boolean fits(long start, long length, int side) {
        int edge = format.blockEdge();
        long end = start + length;
        return length >= 1
                && start % edge == 0
                && end <= (long) format.blocks(side) * edge
                && (end % edge == 0 || end >= side);
    }

    /** Writes a region that has been checked. */
    void write(W3csRecord.TextureRegion region, byte[] data) {
        int level = (int) region.mipLevel();
        if (!ownLevels.get(level) && levels[level] != null) {
            levels[level] = Blob.copyOf(level(level).backingArray());
        }
        ownLevels.set(level);
        content = null;
        for (int row = 0; row < format.blocks((int) region.height()); row++) {
            System.arraycopy(
                    data,
                    (int) (row * region.pitch()),
                    level(level).backingArray(),
                    rowStart(region, row),
                    rowBytes(region));
        }
        generation = (int) region.generation();
    }

    /** {@return a copy of a region that has been checked, in rows without padding} */
    byte[] read(W3csRecord.TextureRegion region) {
        Bytes texels = new Bytes();
        for (int row = 0; row < format.blocks((int) region.height()); row++) {
            texels.bytes(level((int) region.mipLevel()).backingArray(), rowStart(region, row), rowBytes(region));
        }
        return texels.toArray();
    }

    int rowBytes(W3csRecord.TextureRegion region) {
        return format.rowBytes((int) region.width());
    }

    private int rowStart(W3csRecord.TextureRegion region, int row) {
        int levelPitch = format.rowBytes(Texture.shrink(width, (int) region.mipLevel()));
        return (format.blocks((int) region.y()) + row) * levelPitch + format.rowBytes((int) region.x());
    }

    private Blob level(int level) {
        Blob texels = levels[level];
        if (texels == null) {
            texels = Blob.adopt(new byte[(int) levelBytes(level)]);
            levels[level] = texels;
        }
        return texels;
    }

    private long levelBytes(int level) {
        return layers.bytes(format, width, height, level);
    }
}
