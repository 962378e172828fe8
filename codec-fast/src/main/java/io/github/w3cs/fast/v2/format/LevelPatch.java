package io.github.w3cs.fast.v2.format;

import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** How a level of a derived texture follows from its base's: tile by tile, in place or shifted, as it is or coded. */
public final class LevelPatch {
    /** The side of a tile, in blocks. */
    public static final int TILE = 16;

    // The bits of a tile.
    public static final int SHIFTED = 1;
    public static final int CODED = 2;

    // The codings.
    public static final int UNCHANGED = 0;
    public static final int RAW = 1;
    public static final int CHANGES = 2;
    public static final int SMOOTH = 3;
    public static final int PALETTE = 4;

    public final int columns;
    public final int rows;
    public final int blockBytes;

    /** The tiles in one row of them. */
    public final int across;

    public final byte[] tiles;
    public int shiftX;
    public int shiftY;

    /** Starts a patch that changes nothing. */
    public LevelPatch(Texture texture, int level) {
        columns = texture.format().blocks(texture.width(level));
        rows = texture.format().blocks(texture.stackedHeight(level));
        blockBytes = texture.format().blockBytes();
        across = (columns + TILE - 1) / TILE;
        tiles = new byte[across * ((rows + TILE - 1) / TILE)];
    }

    /** Returns the texture that the tail of a DERIVE_TEXTURE record makes of a base. It has the base's id as its hint. */
    public static Texture derive(Texture base, byte[] message, int at, int length) throws W3csException {
        ByteBuffer in = ByteBuffer.wrap(message, at, length).order(ByteOrder.LITTLE_ENDIAN);
        List<Blob> levels = new ArrayList<>(base.levels());
        try {
            for (int level = 0; level < levels.size(); level++) {
                int coding = need(in, 1).get() & 0xFF;
                if (coding != UNCHANGED) {
                    byte[] old = levels.get(level).backingArray();
                    levels.set(level, Blob.adopt(new LevelPatch(base, level).read(coding, old, message, in)));
                }
            }
            check(!in.hasRemaining(), "bytes follow a texture's last patch");
        } catch (Malformed fault) {
            throw new W3csException(Rule.DERIVED_TEXTURE, fault.toFault().detail());
        }
        return new Texture(base.id(), base.format(), base.width(), base.height(), base.layers(), levels);
    }

    private byte[] read(int coding, byte[] base, byte[] message, ByteBuffer in) {
        shiftX = need(in, 2 * Integer.BYTES + tiles.length).getInt();
        shiftY = in.getInt();
        in.get(tiles);
        check(
                coding <= PALETTE && shiftX >= 0 && shiftX < columns && shiftY >= 0 && shiftY < rows,
                "a patch has an unknown coding, or a shift past its level");
        for (byte tile : tiles) {
            check((tile & ~(SHIFTED | CODED)) == 0, "a tile has unknown bits");
        }
        byte[] predicted = predict(base);
        byte[] image = predicted.clone();
        if (coding == PALETTE) {
            PaletteSyntax.read(this, image, predicted, message, in);
            return image;
        }
        int size = codedBlocks() * blockBytes;
        int at = need(in, size).position();
        in.position(at + size);
        if (coding == RAW) {
            int[] next = {at};
            eachRun(CODED, (first, count) -> {
                System.arraycopy(message, next[0], image, first * blockBytes, count * blockBytes);
                next[0] += count * blockBytes;
            });
        } else {
            new BytePlanes(this, coding == SMOOTH, image, predicted, message, at).join();
        }
        return image;
    }

    /** Writes the patch that gives an image, in any coding but a palette. */
    public void write(int coding, byte[] image, byte[] predicted, Output out) {
        writeTiles(coding, out);
        if (coding == RAW) {
            eachRun(CODED, (first, count) -> out.put(image, first * blockBytes, count * blockBytes));
        } else {
            int size = codedBlocks() * blockBytes;
            new BytePlanes(this, coding == SMOOTH, image, predicted, out.reserve(size), out.size()).split();
            out.setSize(out.size() + size);
        }
    }

    /** Writes the patch with a palette, or returns false and writes nothing if the image has too many colours. */
    public boolean writeWithPalette(byte[] image, byte[] predicted, Output out) {
        int[] colours = PaletteSyntax.colours(this, image, predicted);
        if (colours != null) {
            writeTiles(PALETTE, out);
            PaletteSyntax.write(this, image, predicted, colours, out);
        }
        return colours != null;
    }

    private void writeTiles(int coding, Output out) {
        out.putByte(coding).putInt(shiftX).putInt(shiftY).put(tiles, 0, tiles.length);
    }

    /** Returns the prediction of every block, which is the base itself if no tile is shifted. */
    public byte[] predict(byte[] base) {
        if (blocks(SHIFTED) == 0) {
            return base;
        }
        byte[] predicted = base.clone();
        eachRun(SHIFTED, (first, count) -> {
            int row = (first / columns + shiftY) % rows * columns;
            int x = (first + shiftX) % columns;
            int straight = Math.min(count, columns - x);
            System.arraycopy(base, (row + x) * blockBytes, predicted, first * blockBytes, straight * blockBytes);
            System.arraycopy(
                    base,
                    row * blockBytes,
                    predicted,
                    (first + straight) * blockBytes,
                    (count - straight) * blockBytes);
        });
        return predicted;
    }

    public int codedBlocks() {
        return blocks(CODED);
    }

    private int blocks(int bit) {
        int blocks = 0;
        for (int tile = 0; tile < tiles.length; tile++) {
            if ((tiles[tile] & bit) != 0) {
                blocks += Math.min(TILE, columns - tile % across * TILE) * Math.min(TILE, rows - tile / across * TILE);
            }
        }
        return blocks;
    }

    /** Blocks that follow each other in a row. */
    interface Run {
        void accept(int first, int count);
    }

    /** Goes through the blocks of the tiles that have a bit, in the order of the level. */
    void eachRun(int bit, Run run) {
        for (int y = 0; y < rows; y++) {
            int row = y / TILE * across;
            for (int tile = 0; tile < across; tile++) {
                int start = tile;
                while (tile < across && (tiles[row + tile] & bit) != 0) {
                    tile++;
                }
                if (tile > start) {
                    run.accept(y * columns + start * TILE, Math.min(columns, tile * TILE) - start * TILE);
                }
            }
        }
    }

    static ByteBuffer need(ByteBuffer in, int bytes) {
        check(bytes >= 0 && bytes <= in.remaining(), "a texture's patch is cut short");
        return in;
    }

    static void check(boolean holds, String otherwise) {
        Malformed.check(holds, Rule.DERIVED_TEXTURE, otherwise);
    }
}
