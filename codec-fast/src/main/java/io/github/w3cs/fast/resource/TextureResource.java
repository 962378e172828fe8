package io.github.w3cs.fast.resource;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A texture whose levels change, and which gives frames immutable versions of itself. */
public final class TextureResource implements Resource {
    /** The fields of a texture update, unchecked. */
    public record Update(
            int generation, int level, int x, int y, int width, int height, int pitch, int format, int byteSize) {}

    private final int id;
    private int hint;
    private final TextureFormat format;
    private final int width;
    private final int height;
    private final Layers layers;
    private final Plane[] levels;
    private final History history;
    private Version<Integer> generation;
    private long changedAt;
    private @Nullable Texture snapshot;
    private long snapshotAt;

    TextureResource(
            int id,
            int generation,
            TextureFormat format,
            int width,
            int height,
            Layers layers,
            int levels,
            History history) {
        this.layers = layers;
        this.id = id;
        this.hint = id;
        this.format = format;
        this.width = width;
        this.height = height;
        this.history = history;
        this.generation = new Version<>(generation, history.now());
        this.levels = new Plane[levels];
        for (int level = 0; level < levels; level++) {
            this.levels[level] = new Plane((int) layers.bytes(format, width, height, level), history);
        }
    }

    static long bytes(TextureFormat format, int width, int height, Layers layers, int levels) {
        long total = 0;
        for (int level = 0; level < levels; level++) {
            total += layers.bytes(format, width, height, level);
        }
        return total;
    }

    @Override
    public long storedBytes() {
        return bytes(format, width, height, layers, levels.length);
    }

    /** Returns whether a generation had been delivered at a position. */
    public boolean hasGeneration(int wanted, long position) {
        Integer delivered = generation.at(position);
        return delivered != null && delivered - wanted >= 0;
    }

    /** Returns the content as of a position in the window. */
    public Texture at(long position) {
        if (snapshot == null || (snapshotAt != position && Math.min(snapshotAt, position) < changedAt)) {
            List<Blob> content = new ArrayList<>(levels.length);
            for (Plane level : levels) {
                content.add(level.at(position));
            }
            snapshot = new Texture(hint, format, width, height, layers, content);
            snapshotAt = position;
        }
        return snapshot;
    }

    /** Gives a new resource all its texels, which it shares, and the hint that renderers know its earlier versions by. */
    public void fill(Texture content) {
        hint = content.id();
        for (int level = 0; level < levels.length; level++) {
            Blob texels = content.levels().get(level);
            levels[level].write(new Plane.Region(0, texels.size(), 1, texels.size()), texels, texels.size());
        }
    }

    /** Writes {@code update.byteSize()} bytes of a message. */
    public void write(Update update, byte[] source, int at) throws W3csException {
        Plane.Region region = begin(update);
        levels[update.level()].write(region, source, at, update.pitch());
    }

    /** Adds the differences in a message to a known generation, and checks the result. */
    public void add(Update update, int baseGeneration, int checksum, byte[] source, int at) throws W3csException {
        int before = generation.value();
        Plane.Region region = begin(update);
        String name = "a delta of texture " + Bytes.unsigned(id);
        if (before != baseGeneration || update.pitch() != region.rowBytes()) {
            throw new W3csException(
                    Rule.TEXTURE_DELTA,
                    name + " must have unpadded rows and rest on generation " + Bytes.unsigned(before));
        }
        byte[] sums = levels[update.level()].read(region);
        for (int i = 0; i < sums.length; i++) {
            sums[i] = (byte) (sums[i] + source[at + i]);
        }
        if (Blob.adopt(sums).crc32() != checksum) {
            throw new W3csException(Rule.TEXTURE_DELTA, name + " gives texels that fail their CRC-32");
        }
        levels[update.level()].write(region, sums, 0, region.rowBytes());
    }

    /** Writes a blob. */
    public void write(Update update, Blob source) throws W3csException {
        if (source.size() != update.byteSize()) {
            throw refuse("claims " + Bytes.unsigned(update.byteSize()) + " bytes of a blob of " + source.size());
        }
        Plane.Region region = begin(update);
        levels[update.level()].write(region, source, update.pitch());
    }

    private Plane.Region begin(Update update) throws W3csException {
        if (update.format() != format.id() || update.level() < 0 || update.level() >= levels.length) {
            throw refuse("must be in " + format + " and name one of its " + levels.length + " levels");
        }
        int levelWidth = Texture.shrink(width, update.level());
        if (!fits(update.x(), update.width(), levelWidth)
                || !fits(update.y(), update.height(), layers.stackedHeight(format, height, update.level()))) {
            throw refuse("is not whole blocks within level " + update.level());
        }
        int rowBytes = format.rowBytes(update.width());
        int rows = format.blocks(update.height());
        long pitch = Bytes.unsigned(update.pitch());
        long size = Bytes.unsigned(update.byteSize());
        if (pitch < rowBytes || size < pitch * (rows - 1) + rowBytes || size > pitch * rows) {
            throw refuse("cannot hold " + rows + " rows of " + rowBytes + " bytes, " + pitch + " apart, in " + size);
        }
        if (generation.value() != update.generation()) {
            generation = generation.then(update.generation(), 0, history);
        }
        changedAt = history.now();
        snapshot = null;
        int levelPitch = format.rowBytes(levelWidth);
        int start = format.blocks(update.y()) * levelPitch + format.rowBytes(update.x());
        return new Plane.Region(start, rowBytes, rows, levelPitch);
    }

    private boolean fits(int start, int length, int side) {
        int edge = format.blockEdge();
        long end = Bytes.unsigned(start) + Bytes.unsigned(length);
        return length != 0
                && start % edge == 0
                && end <= (long) format.blocks(side) * edge
                && (end % edge == 0 || end >= side);
    }

    private W3csException refuse(String what) {
        return new W3csException(Rule.TEXTURE_UPDATE, "an update of texture " + Bytes.unsigned(id) + " " + what);
    }
}
