package io.github.w3cs.fast.v2.texture;

import static io.github.w3cs.fast.v2.format.LevelPatch.CODED;
import static io.github.w3cs.fast.v2.format.LevelPatch.SHIFTED;
import static io.github.w3cs.fast.v2.format.LevelPatch.TILE;

import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.v2.format.LevelPatch;
import io.github.w3cs.frame.Texture;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Chooses the patches that make one texture of another: which tiles changed, whether they scrolled, and a coding. */
final class PatchSearch {
    private static final int[] PLAIN_CODINGS = {LevelPatch.RAW, LevelPatch.CHANGES, LevelPatch.SMOOTH};
    private static final int FEWEST_BLOCKS_TO_SHIFT = 4 * TILE * TILE;

    /** Codings are tried on about this many bytes of a level. */
    private static final int SAMPLE_BYTES = 48 << 10;

    /** A palette takes a decoder ten times as long as the other codings, so it is kept to about a VGA screen. */
    private static final int MOST_PALETTE_BLOCKS = 400_000;

    private static final int LIKENESS_SAMPLES = 64;

    private final ToIntFunction<Output> packedSize;
    private final Output trial = new Output();
    private final Output patches = new Output();

    PatchSearch(ToIntFunction<Output> packedSize) {
        this.packedSize = packedSize;
    }

    /** Returns the share of some blocks of the top level that two textures of one shape have in common. */
    static double likeness(Texture a, Texture b) {
        byte[] first = a.levels().getFirst().backingArray();
        byte[] second = b.levels().getFirst().backingArray();
        int step = a.format().blockBytes();
        int equal = 0;
        for (long sample = 0; sample < LIKENESS_SAMPLES; sample++) {
            int at = (int) (sample * 0x9E3779B1L % (first.length / step)) * step;
            equal += Arrays.equals(first, at, at + step, second, at, at + step) ? 1 : 0;
        }
        return (double) equal / LIKENESS_SAMPLES;
    }

    /** Returns the share of the top level that lies in tiles which changed. */
    static double changedShare(Texture base, Texture next) {
        LevelPatch patch = changes(base, next, 0);
        return (double) patch.codedBlocks() / patch.columns / patch.rows;
    }

    /** Returns the tail of a DERIVE_TEXTURE record, valid until the next call. */
    Output patches(Texture base, Texture next) {
        patches.clear();
        for (int level = 0; level < next.levels().size(); level++) {
            byte[] old = base.levels().get(level).backingArray();
            byte[] image = next.levels().get(level).backingArray();
            LevelPatch patch = changes(base, next, level);
            if (patch.codedBlocks() == 0) {
                patches.putByte(LevelPatch.UNCHANGED);
                continue;
            }
            if (patch.codedBlocks() >= FEWEST_BLOCKS_TO_SHIFT && ShiftSearch.find(patch, old, image)) {
                shiftTiles(patch, old, image);
            }
            write(patch, image, patch.predict(old));
        }
        return patches;
    }

    @SuppressWarnings("ReferenceEquality") // versions share the levels that did not change
    private static LevelPatch changes(Texture base, Texture next, int level) {
        LevelPatch patch = new LevelPatch(next, level);
        byte[] old = base.levels().get(level).backingArray();
        byte[] image = next.levels().get(level).backingArray();
        int pitch = patch.columns * patch.blockBytes;
        int tileBytes = TILE * patch.blockBytes;
        for (int y = 0; old != image && y < patch.rows; y++) {
            int end = (y + 1) * pitch;
            for (int at = y * pitch; at < end; ) {
                int same = Arrays.mismatch(old, at, end, image, at, end);
                if (same < 0) {
                    break;
                }
                int column = (at + same - y * pitch) / tileBytes;
                patch.tiles[y / TILE * patch.across + column] = CODED;
                at = y * pitch + (column + 1) * tileBytes;
            }
        }
        return patch;
    }

    /** Shifts each changed tile that is then more like its image; one that is then right needs no coding. */
    private static void shiftTiles(LevelPatch patch, byte[] old, byte[] image) {
        byte[] changed = patch.tiles.clone();
        for (int tile = 0; tile < changed.length; tile++) {
            patch.tiles[tile] = (byte) (changed[tile] == 0 ? 0 : SHIFTED);
        }
        byte[] shifted = patch.predict(old);
        for (int tile = 0; tile < changed.length; tile++) {
            int wrong = changed[tile] == 0 ? 0 : wrongBytes(patch, tile, shifted, image);
            if (wrong > 0) {
                patch.tiles[tile] = (byte) (wrong < wrongBytes(patch, tile, old, image) ? SHIFTED | CODED : CODED);
            }
        }
    }

    private static int wrongBytes(LevelPatch patch, int tile, byte[] predicted, byte[] image) {
        int left = tile % patch.across * TILE;
        int top = tile / patch.across * TILE;
        int length = Math.min(TILE, patch.columns - left) * patch.blockBytes;
        int wrong = 0;
        for (int y = top; y < Math.min(patch.rows, top + TILE); y++) {
            int start = (y * patch.columns + left) * patch.blockBytes;
            int same = Arrays.mismatch(predicted, start, start + length, image, start, start + length);
            for (int at = start + same; same >= 0 && at < start + length; at++) {
                wrong += predicted[at] == image[at] ? 0 : 1;
            }
        }
        return wrong;
    }

    private void write(LevelPatch patch, byte[] image, byte[] predicted) {
        int blocks = patch.codedBlocks();
        byte[] all = patch.tiles.clone();
        thinOut(patch, Math.ceilDiv(blocks * patch.blockBytes, SAMPLE_BYTES));
        double scale = blocks == 0 ? 1 : (double) blocks / patch.codedBlocks();
        int best = LevelPatch.RAW;
        double least = Double.MAX_VALUE;
        for (int coding : PLAIN_CODINGS) {
            patch.write(coding, image, predicted, trial.clear());
            double size = scale * packedSize.applyAsInt(trial);
            if (size < least) {
                least = size;
                best = coding;
            }
        }
        System.arraycopy(all, 0, patch.tiles, 0, all.length);
        if (blocks <= MOST_PALETTE_BLOCKS
                && patch.writeWithPalette(image, predicted, trial.clear())
                && packedSize.applyAsInt(trial) < least) {
            patches.put(trial);
        } else {
            patch.write(best, image, predicted, patches);
        }
    }

    /** Leaves one in so many of the rows that have coded tiles, taken from the middle of each such group. */
    private static void thinOut(LevelPatch patch, int oneIn) {
        int[] coded = IntStream.range(0, patch.tiles.length / patch.across)
                .filter(row -> IntStream.range(row * patch.across, (row + 1) * patch.across)
                        .anyMatch(tile -> (patch.tiles[tile] & CODED) != 0))
                .toArray();
        int group = Math.min(oneIn, coded.length);
        for (int i = 0; group > 1 && i < coded.length; i++) {
            if (i % group != group / 2) {
                Arrays.fill(patch.tiles, coded[i] * patch.across, (coded[i] + 1) * patch.across, (byte) 0);
            }
        }
    }
}
