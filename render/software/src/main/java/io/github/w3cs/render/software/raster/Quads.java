package io.github.w3cs.render.software.raster;

import io.github.w3cs.render.software.lanes.Registers;

/** Where the rasterizer leaves a batch of quads for the pixel routine. */
public final class Quads {
    /** The table of triangle records. */
    public static final int TRIANGLES = Registers.FIRST_OF_RASTERIZER;

    /** For each quad, the offset of its triangle's record. */
    public static final int TRIANGLE = TRIANGLES + 1;

    /** For each quad, where it is in the target's arrays. */
    public static final int ADDRESS = TRIANGLES + 2;

    /** For each quad, where its columns (and in the next register, its rows) are in {@link #COORDINATES}. */
    public static final int PLACE = TRIANGLES + 3;

    /** The table of the columns (and in the next register, the rows) of quads' pixels within a tile. */
    public static final int COORDINATES = TRIANGLES + 5;

    /** The table of the tile's first column and row. As ints, it has the {@link #SAMPLE}. */
    public static final int TILE = TRIANGLES + 7;

    /** The first of the tables of colours; see {@link #table}. */
    public static final int TARGETS = TRIANGLES + 8;

    /** The number of the sample that is being tested and blended. */
    static final int SAMPLE = 0;

    // A triangle's record. Its origin is its first corner; the weights of the other two are planes divided by rhw's.
    public static final int ORIGIN = 0;
    public static final int FACING = 2;
    public static final int RHW = 3;
    public static final int RHW_SLOPES = 4;
    public static final int WEIGHT_SLOPES = 6;

    /** For each varying: its value at the origin, and how much more it is at the second and the third corner. */
    public static final int VARYINGS = 10;

    /** A record holds each field four times, so that a quad loads it as a vector. */
    public static final int COPIES = 4;

    /**
     * In the int table {@link #TRIANGLES}, a record starts with its depth at the tile's corner and the steps across and
     * down, as longs in two halves.
     */
    static final int DEPTH_PLANE = 0;

    private Quads() {}

    /** Returns the table of one plane of a colour target. */
    public static int table(int target, int plane) {
        return TARGETS + 4 * target + plane;
    }
}
