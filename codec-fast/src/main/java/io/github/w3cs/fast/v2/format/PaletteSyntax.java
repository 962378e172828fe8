package io.github.w3cs.fast.v2.format;

import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Codes the texels of a patch that has few colours: each is one of its neighbours, its prediction, or named. */
final class PaletteSyntax {
    private static final int MOST_COLOURS = 256;
    private static final int PATTERNS = 32;
    private static final int LIKENESSES = 16;
    private static final int SHADES = 48;

    /** Where the contexts of named colours start, after those of the flags. */
    private static final int COLOUR = 3 * PATTERNS * LIKENESSES;

    private final LevelPatch patch;
    private final byte[] image;
    private final byte[] predicted;
    private final int[] colours;
    private final int depth;
    private final Map<Integer, Integer> places = new HashMap<>();
    private final int[] candidates = new int[4];

    private PaletteSyntax(LevelPatch patch, byte[] image, byte[] predicted, int[] colours) {
        this.patch = patch;
        this.image = image;
        this.predicted = predicted;
        this.colours = colours;
        depth = Integer.SIZE - Integer.numberOfLeadingZeros(colours.length - 1);
    }

    /** Returns the colours that may have to be named, or null if they are too many. Like shades share contexts. */
    static int @Nullable [] colours(LevelPatch patch, byte[] image, byte[] predicted) {
        if (patch.blockBytes > Integer.BYTES) {
            return null;
        }
        var syntax = new PaletteSyntax(patch, image, predicted, new int[1]);
        Map<Integer, Integer> found = syntax.places;
        patch.eachRun(LevelPatch.CODED, (first, count) -> {
            for (int at = first; at < first + count && found.size() <= MOST_COLOURS; at++) {
                int colour = syntax.texel(image, at);
                if (!(at > first && colour == syntax.texel(image, at - 1))
                        && colour != syntax.texel(image, at - patch.columns)
                        && colour != syntax.texel(predicted, at)) {
                    found.put(colour, 0);
                }
            }
        });
        return found.size() > MOST_COLOURS
                ? null
                : found.isEmpty()
                        ? new int[1]
                        : found.keySet().stream()
                                .sorted(Comparator.comparingInt(PaletteSyntax::brightness)
                                        .thenComparing(colour -> colour))
                                .mapToInt(Integer::intValue)
                                .toArray();
    }

    static void write(LevelPatch patch, byte[] image, byte[] predicted, int[] colours, Output out) {
        var syntax = new PaletteSyntax(patch, image, predicted, colours);
        IntStream.range(0, colours.length).forEach(place -> syntax.places.put(colours[place], place));
        out.putByte(colours.length - 1);
        for (int colour : colours) {
            for (int k = 0; k < patch.blockBytes; k++) {
                out.putByte(colour >>> (Byte.SIZE * k));
            }
        }
        AnsWriter writer = new AnsWriter(syntax.freshModel(), null);
        syntax.code(writer);
        byte[] stream = writer.finish();
        out.putInt(stream.length).put(stream, 0, stream.length);
    }

    /** Reads the coded blocks into an image that holds the prediction. */
    static void read(LevelPatch patch, byte[] image, byte[] predicted, byte[] message, ByteBuffer in) {
        LevelPatch.check(patch.blockBytes <= Integer.BYTES, "a palette cannot have blocks of more than 4 bytes");
        int[] colours = new int[1 + (LevelPatch.need(in, 1).get() & 0xFF)];
        byte[] listed = new byte[colours.length * patch.blockBytes];
        int size =
                LevelPatch.need(in, listed.length + Integer.BYTES).get(listed).getInt();
        int at = LevelPatch.need(in, size).position();
        in.position(at + size);
        var syntax = new PaletteSyntax(patch, image, predicted, colours);
        for (int place = 0; place < colours.length; place++) {
            colours[place] = syntax.texel(listed, place);
        }
        var reader = new AnsReader(
                syntax.freshModel(), ByteBuffer.wrap(message, at, size).order(ByteOrder.LITTLE_ENDIAN));
        syntax.code(reader);
        reader.finish();
    }

    /** A reader of a tree looks at the children of its leaves' parents, hence the room for one more. */
    private int[] freshModel() {
        int[] model = new int[COLOUR + ((SHADES + 1) << depth)];
        Arrays.fill(model, Coder.FRESH_FLAG);
        return model;
    }

    private void code(Coder coder) {
        patch.eachRun(LevelPatch.CODED, (first, count) -> code(coder, first, count));
    }

    private void code(Coder coder, int first, int count) {
        int columns = patch.columns;
        int x = first % columns;
        int farWest = x > 0 ? texel(image, first - 2) : 0; // a run starts at the edge of a tile
        int west = x > 0 ? texel(image, first - 1) : 0;
        int northWest = x > 0 ? texel(image, first - columns - 1) : 0;
        int north = texel(image, first - columns);
        boolean westIsSteady = x == 0 || west == texel(predicted, first - 1);
        for (int at = first; at < first + count; at++) {
            int northEast = ++x < columns ? texel(image, at - columns + 1) : 0;
            int prediction = texel(predicted, at);
            int steady = (westIsSteady ? 1 : 0) + same(north, texel(predicted, at - columns));
            int pattern = same(west, north)
                    + 2 * same(west, northWest)
                    + 4 * same(north, northWest)
                    + 8 * same(north, northEast)
                    + 16 * same(west, farWest);
            int colour = code(coder, at, steady, pattern, west, north, northEast, prediction);
            westIsSteady = colour == prediction;
            if (!westIsSteady && !coder.writing()) {
                for (int k = 0; k < patch.blockBytes; k++) {
                    image[at * patch.blockBytes + k] = (byte) (colour >>> (Byte.SIZE * k));
                }
            }
            farWest = west;
            west = colour;
            northWest = north;
            north = northEast;
        }
    }

    private int code(Coder coder, int at, int steady, int pattern, int west, int north, int northEast, int prediction) {
        int wanted = coder.writing() ? texel(image, at) : 0;
        int contexts = (steady * PATTERNS + pattern) * LIKENESSES;
        int lead = steady == 2 ? 1 : 0;
        candidates[0] = prediction;
        candidates[3] = prediction;
        candidates[lead] = west;
        candidates[lead + 1] = north;
        candidates[lead + 2] = northEast;
        int tried = 0; // equal candidates have equal likenesses, and others have none of their bits in common
        for (int candidate : candidates) {
            int likeness = same(candidate, west)
                    + 2 * same(candidate, north)
                    + 4 * same(candidate, northEast)
                    + 8 * same(candidate, prediction);
            if ((tried & likeness) == 0 && coder.bit(contexts + likeness, candidate == wanted)) {
                return candidate;
            }
            tried |= likeness;
        }
        int shade = brightness(west) >> 4;
        int place = coder.writing() ? places.getOrDefault(wanted, 0) : 0;
        place = depth == 0 ? 0 : coder.tree(COLOUR + (shade << depth), depth, place);
        LevelPatch.check(place < colours.length, "a texel names a colour that its palette lacks");
        return colours[place];
    }

    private static int same(int a, int b) {
        return a == b ? 1 : 0;
    }

    private static int brightness(int colour) {
        return (colour & 0xFF) + (colour >> 8 & 0xFF) + (colour >> 16 & 0xFF);
    }

    /** Returns a block as a number, or 0 for one above the first row. */
    private int texel(byte[] blocks, int index) {
        if (index < 0) {
            return 0;
        }
        return switch (patch.blockBytes) {
            case 1 -> blocks[index] & 0xFF;
            case 2 -> Bytes.getShort(blocks, 2 * index);
            default -> Bytes.getInt(blocks, Integer.BYTES * index);
        };
    }
}
