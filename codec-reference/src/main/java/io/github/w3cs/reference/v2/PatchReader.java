package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.transport.Checks.require;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Applies the patch of one level of a derived texture: rule 16.3. */
public final class PatchReader {
    private static final int TILE = 16;
    private static final int SHIFTED = 1;
    private static final int CODED = 2;
    private static final int RAW = 1;
    private static final int CHANGES = 2;
    private static final int SMOOTH = 3;
    private static final int PALETTE = 4;

    private final ByteBuffer in;
    private final int columns;
    private final int rows;
    private final int size;
    private final byte[] prediction;
    private final byte[] result;

    private PatchReader(Texture base, int level, ByteBuffer in) {
        this.in = in;
        columns = base.format().blocks(base.width(level));
        rows = base.format().blocks(base.stackedHeight(level));
        size = base.format().blockBytes();
        prediction = new byte[columns * rows * size];
        result = new byte[prediction.length];
    }

    /** {@return what the tail of a DERIVE_TEXTURE record makes of its base} */
    public static Texture derive(Texture base, byte[] patches) throws W3csException {
        ByteBuffer in = ByteBuffer.wrap(patches);
        Texture derived = base;
        for (int level = 0; level < base.levels().size(); level++) {
            int coding = Byte.toUnsignedInt(take(in, 1)[0]);
            require(coding <= PALETTE, Rule.DERIVED_TEXTURE, "coding " + coding + " is unknown");
            if (coding != 0) {
                Blob old = base.levels().get(level);
                derived = derived.withLevel(level, new PatchReader(base, level, in).read(coding, old.backingArray()));
            }
        }
        require(!in.hasRemaining(), Rule.DERIVED_TEXTURE, "bytes follow the last patch");
        return derived;
    }

    private Blob read(int coding, byte[] base) throws W3csException {
        long shiftX = u32();
        long shiftY = u32();
        require(shiftX < columns && shiftY < rows, Rule.DERIVED_TEXTURE, "a shift is past its level");
        int across = Math.ceilDiv(columns, TILE);
        byte[] tiles = take(in, (long) across * Math.ceilDiv(rows, TILE));
        IntStream.Builder coded = IntStream.builder();
        for (int block = 0; block < columns * rows; block++) {
            int x = block % columns;
            int y = block / columns;
            int tile = tiles[y / TILE * across + x / TILE];
            require(tile >= 0 && tile <= (SHIFTED | CODED), Rule.DERIVED_TEXTURE, "a tile has unknown bits");
            long from = (tile & SHIFTED) == 0 ? block : (y + shiftY) % rows * columns + (x + shiftX) % columns;
            System.arraycopy(base, (int) from * size, prediction, block * size, size);
            if ((tile & CODED) != 0) {
                coded.add(block);
            }
        }
        System.arraycopy(prediction, 0, result, 0, result.length);
        if (coding == PALETTE) {
            palette(coded.build().toArray());
        } else {
            bytes(coding, coded.build().toArray());
        }
        return Blob.adopt(result);
    }

    private void bytes(int coding, int[] blocks) throws W3csException {
        int n = blocks.length;
        byte[] data = take(in, (long) n * size);
        for (int i = 0; i < n; i++) {
            int x = blocks[i] % columns;
            int y = blocks[i] / columns;
            for (int k = 0; k < size; k++) {
                int value = data[k * n + i] + (size == 4 && (k == 0 || k == 2) ? data[n + i] : 0);
                int w = byteAt(result, x - 1, y, k);
                int up = byteAt(result, x, y - 1, k);
                int nw = byteAt(result, x - 1, y - 1, k);
                result[blocks[i] * size + k] = (byte)
                        switch (coding) {
                            case RAW -> data[i * size + k];
                            case CHANGES -> value + byteAt(prediction, x, y, k);
                            case SMOOTH -> value + Math.clamp((long) w + up - nw, Math.min(w, up), Math.max(w, up));
                            default -> throw new IllegalArgumentException("coding " + coding + " has no bytes");
                        };
            }
        }
    }

    private void palette(int[] blocks) throws W3csException {
        require(size <= 4, Rule.DERIVED_TEXTURE, "a palette cannot have blocks of " + size + " bytes");
        List<Integer> colours = new ArrayList<>();
        for (int left = Byte.toUnsignedInt(take(in, 1)[0]); left >= 0; left--) {
            colours.add(Blob.adopt(Arrays.copyOf(take(in, size), Integer.BYTES)).intAt(0));
        }
        byte[] coded = take(in, u32());
        try {
            Values stream = new StreamReader(coded, new Context(), new Model());
            for (int block : blocks) {
                int colour = colour(stream, block % columns, block / columns, colours);
                for (int k = 0; k < size; k++) {
                    result[block * size + k] = (byte) (colour >>> (Byte.SIZE * k));
                }
            }
            stream.finish(0, 0);
        } catch (W3csException fault) {
            throw new W3csException(Rule.DERIVED_TEXTURE, fault.detail());
        }
    }

    private int colour(Values stream, int x, int y, List<Integer> colours) throws W3csException {
        int w = blockAt(result, x - 1, y);
        int n = blockAt(result, x, y - 1);
        int nw = blockAt(result, x - 1, y - 1);
        int ne = blockAt(result, x + 1, y - 1);
        int p = blockAt(prediction, x, y);
        int steady = bits(w == blockAt(prediction, x - 1, y)) + bits(n == blockAt(prediction, x, y - 1));
        int pattern = bits(w == n, w == nw, n == nw, n == ne, w == blockAt(result, x - 2, y));
        List<Integer> order = steady == 2 ? List.of(p, w, n, ne) : List.of(w, n, ne, p);
        for (int i = 0; i < order.size(); i++) {
            int c = order.get(i);
            if (order.indexOf(c) == i
                    && stream.flag("SAME_BLOCK", steady, pattern, bits(c == w, c == n, c == ne, c == p))) {
                return c;
            }
        }
        int shade = ((w & 0xFF) + (w >> 8 & 0xFF) + (w >> 16 & 0xFF)) >> 4;
        int depth = Integer.SIZE - Integer.numberOfLeadingZeros(colours.size() - 1);
        return colours.get(StreamReader.in(stream.tree(depth, "COLOUR", shade), 0, colours.size() - 1L));
    }

    /** {@return the number whose bits, lowest first, are these conditions} */
    private static int bits(boolean... conditions) {
        int number = 0;
        for (int i = 0; i < conditions.length; i++) {
            number |= conditions[i] ? 1 << i : 0;
        }
        return number;
    }

    private int blockAt(byte[] level, int x, int y) {
        int block = 0;
        for (int k = 0; k < size; k++) {
            block |= byteAt(level, x, y, k) << (Byte.SIZE * k);
        }
        return block;
    }

    private int byteAt(byte[] level, int x, int y, int k) {
        return x < 0 || x >= columns || y < 0 ? 0 : Byte.toUnsignedInt(level[(y * columns + x) * size + k]);
    }

    private long u32() throws W3csException {
        return Integer.toUnsignedLong(ByteBuffer.wrap(take(in, Integer.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt());
    }

    private static byte[] take(ByteBuffer in, long count) throws W3csException {
        require(count <= in.remaining(), Rule.DERIVED_TEXTURE, "a patch is cut short");
        byte[] bytes = new byte[(int) count];
        in.get(bytes);
        return bytes;
    }
}
