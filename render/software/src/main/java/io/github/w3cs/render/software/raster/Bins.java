package io.github.w3cs.render.software.raster;

import io.github.w3cs.render.RenderException;
import java.util.Arrays;

/**
 * What one thread made of its share of the commands: screen-space vertices, and for each tile a list of triangles.
 *
 * <p>A list holds the complement of a command's number, then three vertex offsets for each of its triangles. The
 * first is doubled, plus 1 if the primitive faced backwards.
 */
public final class Bins {
    /** Positions are whole numbers of 1/256 pixel, with pixel centres at multiples of 256. */
    static final int SUBPIXEL_BITS = 8;

    static final int SUBPIXELS = 1 << SUBPIXEL_BITS;

    // The floats of a vertex.
    static final int X = 0;
    static final int Y = 1;
    static final int Z = 2;
    static final int RHW = 3;
    static final int VARYINGS = 4;

    /** After this many words a thread takes no more commands until the tiles are drawn. */
    private static final int FULL = 1 << 23;

    /** The most words of vertices, and of triangles, that one draw may make. */
    private static final int DRAW_LIMIT = 1 << 25;

    float[] vertices = new float[1 << 12];
    int[][] lists = new int[0][];
    int[] sizes = new int[0];

    private int[] lastCommand = new int[0];
    private int vertexWords;
    private int listWords;
    private int command;
    private int vertexWordsBefore;
    private int listWordsBefore;

    /** Empties the bins, for a target of this many tiles. */
    public void reset(int tiles) {
        if (lists.length < tiles) {
            lists = new int[tiles][16];
            sizes = new int[tiles];
            lastCommand = new int[tiles];
        }
        Arrays.fill(sizes, 0);
        Arrays.fill(lastCommand, -1);
        vertexWords = 0;
        listWords = 0;
    }

    public boolean isFull() {
        return vertexWords + listWords > FULL;
    }

    /** Starts a command. Numbers must rise. */
    public void begin(int number) {
        command = number;
        vertexWordsBefore = vertexWords;
        listWordsBefore = listWords;
    }

    /** Ends a command, and returns whether it touches any tile. */
    public boolean end() {
        if (listWords == listWordsBefore) {
            vertexWords = vertexWordsBefore;
        }
        return listWords > listWordsBefore;
    }

    /** Returns the offset of room for vertices. It may replace {@link #vertices}. */
    int allocate(long words) {
        requireWithinLimit(vertexWords - vertexWordsBefore + words);
        int offset = vertexWords;
        vertexWords += (int) words;
        if (vertexWords > vertices.length) {
            vertices = Arrays.copyOf(vertices, vertexWords + vertexWords / 2);
        }
        return offset;
    }

    /** Takes back the room that was allocated last. */
    void giveBack(int words) {
        vertexWords -= words;
    }

    /** Lists the command for a tile, with room for a triangle after it. */
    public void touch(int tile) {
        if (sizes[tile] + 4 > lists[tile].length) {
            requireWithinLimit(listWords - listWordsBefore);
            lists[tile] = Arrays.copyOf(lists[tile], 2 * lists[tile].length);
        }
        if (lastCommand[tile] != command) {
            lastCommand[tile] = command;
            lists[tile][sizes[tile]++] = ~command;
            listWords++;
        }
    }

    void add(int tile, int first, int second, int third) {
        touch(tile);
        int[] list = lists[tile];
        int size = sizes[tile];
        list[size] = first;
        list[size + 1] = second;
        list[size + 2] = third;
        sizes[tile] = size + 3;
        listWords += 3;
    }

    /** Returns the command that starts at a position of a tile's list, or the largest int at its end. */
    public int commandAt(int tile, int position) {
        return position < sizes[tile] ? ~lists[tile][position] : Integer.MAX_VALUE;
    }

    private static void requireWithinLimit(long words) {
        if (words > DRAW_LIMIT) {
            throw new RenderException(
                    RenderException.Reason.LIMIT,
                    "one draw needs more than " + (DRAW_LIMIT >> 18) + " MiB for its vertices or its triangles");
        }
    }
}
