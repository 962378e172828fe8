package io.github.w3cs.tck.units;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.wire.Opcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A texture that is derived from another by any legal patches (rule 16.3), and its record. */
public final class Derivation {
    public static final int ANY = -1;
    public static final int RAW = 1;
    public static final int PALETTE = 4;

    private static final int CHANGES = 2;
    private static final int TILE = 16;

    private final Dice dice;
    private final Random noise;
    private final Texture base;
    private final Texture texture;
    private final Bytes patches = new Bytes();
    private final int size;
    private final boolean namesAbsentColour;

    // The level that is being written, block by block.
    private int columns;
    private List<Blob> prediction = List.of();
    private List<Blob> result = List.of();

    /** Derives with any codings. */
    public Derivation(Dice dice, int id, Texture base) {
        this(dice, id, base, ANY, false);
    }

    /** Derives with one coding for all levels. A palette may break the rule by naming a colour that it lacks. */
    public Derivation(Dice dice, int id, Texture base, int coding, boolean namesAbsentColour) {
        this.dice = dice;
        this.noise = dice.noise();
        this.base = base;
        this.namesAbsentColour = namesAbsentColour;
        size = base.format().blockBytes();
        List<Blob> levels = new ArrayList<>();
        for (int level = 0; level < base.levels().size(); level++) {
            int chosen = coding != ANY ? coding : dice.among(RAW, CHANGES, 3, size <= 4 ? PALETTE : 3, 0);
            patches.u8(chosen);
            levels.add(chosen == 0 ? base.levels().get(level) : patch(level, chosen));
        }
        texture = new Texture(id, base.format(), base.width(), base.height(), base.layers(), levels);
    }

    public Texture texture() {
        return texture;
    }

    public RawRecord record(int generation) {
        return RawRecord.of(
                Opcode.DERIVE_TEXTURE,
                new Bytes().u32(texture.id(), generation, base.id()).raw(patches.toArray()));
    }

    private Blob patch(int level, int coding) {
        columns = base.format().blocks(base.width(level));
        int rows = base.format().blocks(base.stackedHeight(level));
        int shiftX = dice.below(columns);
        int shiftY = dice.below(rows);
        int across = Math.ceilDiv(columns, TILE);
        int[] tiles = IntStream.range(0, across * Math.ceilDiv(rows, TILE))
                .map(_ -> namesAbsentColour ? 2 : dice.among(2, 3, 1, 0))
                .toArray();
        patches.u32(shiftX, shiftY).u8(tiles);
        prediction = new ArrayList<>();
        List<Integer> coded = new ArrayList<>();
        for (int y = 0; y < rows; y++) {
            for (int x = 0; x < columns; x++) {
                int tile = tiles[y / TILE * across + x / TILE];
                int from = tile % 2 == 0 ? y * columns + x : (y + shiftY) % rows * columns + (x + shiftX) % columns;
                prediction.add(Blob.copyOf(base.levels().get(level).backingArray(), from * size, size));
                coded.addAll(tile >= 2 ? List.of(y * columns + x) : List.of());
            }
        }
        result = new ArrayList<>(prediction);
        if (coding == PALETTE) {
            palette(coded);
        } else {
            coded.forEach(block -> result.set(block, anyBlock()));
            bytes(coding, coded);
        }
        Bytes all = new Bytes();
        result.forEach(block -> all.raw(block.backingArray()));
        return Blob.adopt(all.toArray());
    }

    private Blob anyBlock() {
        byte[] block = new byte[size];
        noise.nextBytes(block);
        return Blob.adopt(block);
    }

    private void bytes(int coding, List<Integer> coded) {
        if (coding == RAW) {
            coded.forEach(block -> patches.raw(result.get(block).backingArray()));
            return;
        }
        for (int k = 0; k < size; k++) {
            for (int block : coded) {
                int green = size == 4 && k % 2 == 0 ? difference(coding, block, 1) : 0;
                patches.u8(difference(coding, block, k) - green);
            }
        }
    }

    private int difference(int coding, int block, int k) {
        int west = byteOf(near(result, block, -1, 0), k);
        int north = byteOf(near(result, block, 0, -1), k);
        int[] three = {west, north, west + north - byteOf(near(result, block, -1, -1), k)};
        Arrays.sort(three);
        return byteOf(result.get(block), k) - (coding == CHANGES ? byteOf(prediction.get(block), k) : three[1]);
    }

    private void palette(List<Integer> coded) {
        List<Blob> colours = Stream.generate(this::anyBlock)
                .limit(namesAbsentColour ? 3 : dice.among(3, 1, 2, 5, 256))
                .toList();
        Coder out = new Coder(dice, null, null);
        coded.forEach(block -> result.set(block, texel(out, block, colours)));
        byte[] stream = out.finish(0);
        patches.u8(colours.size() - 1);
        colours.forEach(colour -> patches.raw(colour.backingArray()));
        patches.u32(stream.length).raw(stream);
    }

    private Blob texel(Coder out, int block, List<Blob> colours) {
        Blob w = near(result, block, -1, 0);
        Blob n = near(result, block, 0, -1);
        Blob nw = near(result, block, -1, -1);
        Blob ne = near(result, block, 1, -1);
        Blob p = prediction.get(block);
        int steady = Collections.frequency(
                List.of(w.equals(near(prediction, block, -1, 0)), n.equals(near(prediction, block, 0, -1))), true);
        String context = "SAME_BLOCK"
                + Coder.at(
                        steady,
                        w.equals(n),
                        w.equals(nw),
                        n.equals(nw),
                        n.equals(ne),
                        w.equals(near(result, block, -2, 0)));
        for (Blob c : (steady == 2 ? Stream.of(p, w, n, ne) : Stream.of(w, n, ne, p))
                .distinct()
                .toList()) {
            String likeness = Coder.at(c.equals(w), c.equals(n), c.equals(ne), c.equals(p));
            if (out.flag(context + likeness, !namesAbsentColour && noise.nextInt(3) == 0)) {
                return c;
            }
        }
        int shade = IntStream.range(0, Math.min(3, size)).map(k -> byteOf(w, k)).sum() >> 4;
        int place = noise.nextInt(colours.size());
        out.tree("COLOUR" + shade, Coder.bitLength(colours.size() - 1), namesAbsentColour ? colours.size() : place);
        return colours.get(place);
    }

    private Blob near(List<Blob> level, int block, int right, int down) {
        int x = block % columns + right;
        int y = block / columns + down;
        return x < 0 || x >= columns || y < 0 ? Blob.adopt(new byte[size]) : level.get(y * columns + x);
    }

    private static int byteOf(Blob block, int k) {
        return Byte.toUnsignedInt(block.backingArray()[k]);
    }
}
