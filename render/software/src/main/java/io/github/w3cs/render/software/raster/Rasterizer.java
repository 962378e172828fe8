package io.github.w3cs.render.software.raster;

import static io.github.w3cs.render.software.raster.Bins.RHW;
import static io.github.w3cs.render.software.raster.Bins.SUBPIXELS;
import static io.github.w3cs.render.software.raster.Bins.X;
import static io.github.w3cs.render.software.raster.Bins.Y;

import io.github.w3cs.frame.Surface;
import io.github.w3cs.render.cost.WorkBudget;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.software.lanes.Registers;
import java.util.Arrays;

/**
 * Finds the quads that a tile's triangles cover, tests their depth, and has them shaded in batches. A batch takes quads
 * from any number of a draw's triangles, so small triangles cost no more dispatch than large ones.
 */
public final class Rasterizer {
    private final Triangle triangle = new Triangle();
    private final Registers registers;
    private final int[] masks;
    private final int[] addresses;
    private final int[] triangles;
    private int[] planes = new int[0];
    private float[] records = new float[0];
    private int quads;
    private int record;

    /** The quads whose triangle has its record. */
    private int described;

    // The tile, and the part of it that the draw may touch.
    private int tile;

    private int left;
    private int top;
    private int right;
    private int bottom;

    /** For each sample, the covered columns of a quad's upper row and then of its lower one. */
    private final long[] spans = new long[2 * Surface.MAX_SAMPLES];

    private long passed;

    public Rasterizer(Registers registers) {
        this.registers = registers;
        masks = registers.ints[Registers.QUAD_MASK];
        addresses = registers.ints[Quads.ADDRESS];
        triangles = registers.ints[Quads.TRIANGLE];
        for (int quad = 0; quad < Tiles.HEIGHT / 2; quad++) {
            for (int lane = 0; lane < 4; lane++) {
                registers.floats[Quads.COORDINATES][4 * quad + lane] = 2 * quad + (lane & 1);
                registers.floats[Quads.COORDINATES + 1][4 * quad + lane] = 2 * quad + (lane >> 1);
            }
        }
    }

    /** Draws the triangles of one command from a position in a tile's list, and returns the position after them. */
    public int draw(QuadShader shader, DrawArea area, Target target, int tileNumber, Bins bins, int position) {
        tile = tileNumber;
        int tileLeft = target.tiles.left(tile);
        int tileTop = target.tiles.top(tile);
        registers.floats[Quads.TILE][0] = tileLeft;
        registers.floats[Quads.TILE][1] = tileTop;
        left = Math.max(area.left() - tileLeft, 0);
        top = Math.max(area.top() - tileTop, 0);
        right = Math.min(area.right() - tileLeft, Tiles.WIDTH);
        bottom = Math.min(area.bottom() - tileTop, Tiles.HEIGHT);
        int recordsLength = Registers.QUADS * Quads.COPIES * (Quads.VARYINGS + 3 * shader.layout().varyings);
        if (records.length < recordsLength) {
            records = new float[recordsLength];
            planes = new int[recordsLength];
            registers.floats[Quads.TRIANGLES] = records;
            registers.ints[Quads.TRIANGLES] = planes;
        }
        quads = 0;
        described = 0;
        record = 0;
        int[] list = bins.lists[tile];
        int at = position;
        for (int end = bins.sizes[tile]; at < end && list[at] >= 0; at += 3) {
            triangle.backFacing = (list[at] & 1) != 0;
            triangle.sortCorners(bins.vertices, list[at] >> 1, list[at + 1], list[at + 2]);
            if (triangle.place(shader.layout().raster, bins.vertices, tileLeft, tileTop)) {
                // Rows cost something even where the depth test leaves nothing of them.
                registers.meter.spend(
                        Tiles.WIDTH * (long) (Math.min(triangle.y2, bottom) - Math.max(triangle.y0, top) + 1));
                if (target.tiles.samples == 1) {
                    scan(shader, target, bins.vertices);
                } else {
                    scanSamples(shader, target, bins.vertices);
                }
                writeRecord(shader.layout().varyings, bins.vertices);
            }
        }
        shade(shader, target);
        return at;
    }

    /** Returns the samples that have passed in counted targets since the last call. */
    public long takeCount() {
        long count = passed;
        passed = 0;
        return count;
    }

    private void scan(QuadShader shader, Target target, float[] v) {
        int endRow = Math.min(Triangle.ceiling(triangle.y2), bottom);
        long upper = 0;
        for (int row = Math.max(Triangle.ceiling(triangle.y0), top); row < endRow; row++) {
            long span = triangle.span(row, 0, left, right);
            if ((row & 1) == 0) {
                upper = span;
                span = 0;
                if (row + 1 < endRow) {
                    continue;
                }
            }
            if ((upper | span) != 0) {
                makeRoom(shader, target, v, upper | span);
                scanQuads(shader.early(), target, row & ~1, upper, span);
            }
        }
    }

    /** Tests every sample by itself. A quad is still shaded once, at its pixels' centres. */
    private void scanSamples(QuadShader shader, Target target, float[] v) {
        int samples = target.tiles.samples;
        int endRow = Math.min(Triangle.ceiling(triangle.y2 + 0.5), bottom);
        for (int row = Math.max(Triangle.ceiling(triangle.y0 - 0.5), top) & ~1; row < endRow; row += 2) {
            long columns = 0;
            for (int i = 0; i < 2 * samples; i++) {
                boolean skipped = (shader.layout().raster.skippedSamples() >> (i / 2) & 1) != 0;
                spans[i] = skipped ? 0 : sampleSpan(samples, i / 2, row + i % 2);
                columns |= spans[i];
            }
            if (columns != 0) {
                makeRoom(shader, target, v, columns);
                scanSampleQuads(shader.early(), target, row, columns);
            }
        }
    }

    private long sampleSpan(int samples, int sample, int row) {
        double y = row + SamplePattern.y(samples, sample) / (double) SamplePattern.PARTS;
        return row < top || row >= bottom || y < triangle.y0 || y >= triangle.y2
                ? 0
                : triangle.span(y, SamplePattern.x(samples, sample) / (double) SamplePattern.PARTS, left, right);
    }

    private void scanSampleQuads(DepthStencil test, Target target, int row, long columns) {
        int samples = target.tiles.samples;
        int firstColumn = Long.numberOfTrailingZeros(columns) & ~1;
        int count = quadsBetweenEnds(columns);
        int address = target.tiles.address(tile, firstColumn, row);
        long across = triangle.depthAcross;
        long down = triangle.depthDown;
        Arrays.fill(masks, quads, quads + count, 0);
        for (int sample = 0; sample < samples; sample++) {
            long z = triangle.depth
                    + firstColumn * across
                    + row * down
                    + SamplePattern.rise(samples, sample, across, down);
            long above = spans[2 * sample] >>> firstColumn;
            long below = spans[2 * sample + 1] >>> firstColumn;
            for (int quad = 0; (above | below) != 0; quad++, above >>>= 2, below >>>= 2, z += 2 * across) {
                int mask = ((int) above & 3) | ((int) below & 3) << 2;
                int at = address + 4 * quad + sample * Tiles.PIXELS;
                masks[quads + quad] |=
                        (test.isOff() ? mask : test.applyPlane(target, at, mask, triangle.backFacing, z, across, down))
                                << (4 * sample);
            }
        }
        for (int quad = 0, first = quads; quad < count; quad++) {
            masks[quads] = masks[first + quad];
            addresses[quads] = address + 4 * quad;
            quads += masks[quads] == 0 ? 0 : 1;
        }
    }

    /** Shades the batch so far, unless it has room for the quads of two rows with these columns. */
    private void makeRoom(QuadShader shader, Target target, float[] v, long columns) {
        if (quads + quadsBetweenEnds(columns) > Registers.QUADS) {
            writeRecord(shader.layout().varyings, v);
            shade(shader, target);
        }
    }

    private static int quadsBetweenEnds(long columns) {
        return Tiles.WIDTH / 2 - Long.numberOfLeadingZeros(columns) / 2 - Long.numberOfTrailingZeros(columns) / 2;
    }

    /** Adds the quads of two rows, given the covered columns of each. */
    private void scanQuads(DepthStencil test, Target target, int row, long upper, long lower) {
        int column = Long.numberOfTrailingZeros(upper | lower) & ~1;
        int address = target.tiles.address(tile, column, row);
        long across = triangle.depthAcross;
        long down = triangle.depthDown;
        boolean backFacing = triangle.backFacing;
        long z = triangle.depth + column * across + row * down;
        boolean tests = !test.isOff();
        int count = quads;
        // Not a counted loop, so that HotSpot does not unroll it: most rows have a quad or two.
        for (long above = upper >>> column, below = lower >>> column;
                (above | below) != 0;
                above >>>= 2, below >>>= 2) {
            int mask = ((int) above & 3) | ((int) below & 3) << 2;
            if (tests) {
                mask = test.applyPlane(target, address, mask, backFacing, z, across, down);
            }
            // Written whether or not the quad is kept, since a branch here could not be predicted.
            masks[count] = mask;
            addresses[count] = address;
            count += -mask >>> 31;
            z += 2 * across;
            address += 4;
        }
        quads = count;
    }

    /** Describes the triangle for the quads that it has added, if any. */
    private void writeRecord(int varyings, float[] v) {
        if (described == quads) {
            return;
        }
        Arrays.fill(triangles, described, quads, record);
        described = quads;
        int first = triangle.first;
        int second = triangle.second;
        int third = triangle.third;
        float scale = (float) triangle.perArea / SUBPIXELS;
        float acrossSecond = (v[third + Y] - v[first + Y]) * scale;
        float downSecond = (v[first + X] - v[third + X]) * scale;
        float acrossThird = (v[first + Y] - v[second + Y]) * scale;
        float downThird = (v[second + X] - v[first + X]) * scale;
        float rhw = v[first + RHW];
        float secondRhw = v[second + RHW];
        float thirdRhw = v[third + RHW];
        setPlane(0, triangle.depth);
        setPlane(1, triangle.depthAcross);
        setPlane(2, triangle.depthDown);
        set(Quads.ORIGIN, (float) triangle.x0);
        set(Quads.ORIGIN + 1, (float) triangle.y0);
        set(Quads.FACING, triangle.backFacing ? -1 : 1);
        set(Quads.RHW, rhw);
        set(Quads.RHW_SLOPES, acrossSecond * (secondRhw - rhw) + acrossThird * (thirdRhw - rhw));
        set(Quads.RHW_SLOPES + 1, downSecond * (secondRhw - rhw) + downThird * (thirdRhw - rhw));
        set(Quads.WEIGHT_SLOPES, acrossSecond * secondRhw);
        set(Quads.WEIGHT_SLOPES + 1, downSecond * secondRhw);
        set(Quads.WEIGHT_SLOPES + 2, acrossThird * thirdRhw);
        set(Quads.WEIGHT_SLOPES + 3, downThird * thirdRhw);
        int at = Quads.VARYINGS;
        for (int field = Bins.VARYINGS; field < Bins.VARYINGS + varyings; field++, at += 3) {
            float value = v[first + field];
            set(at, value);
            set(at + 1, v[second + field] - value);
            set(at + 2, v[third + field] - value);
        }
        record += at * Quads.COPIES;
    }

    private void set(int field, float value) {
        int at = record + field * Quads.COPIES;
        records[at + 3] = records[at] = records[at + 1] = records[at + 2] = value;
    }

    private void setPlane(int part, long value) {
        planes[record + Quads.DEPTH_PLANE + 2 * part] = (int) value;
        planes[record + Quads.DEPTH_PLANE + 2 * part + 1] = (int) (value >> Integer.SIZE);
    }

    private void shade(QuadShader shader, Target target) {
        int[] columns = registers.ints[Quads.PLACE];
        int[] rows = registers.ints[Quads.PLACE + 1];
        for (int quad = 0; quad < quads; quad++) {
            columns[quad] = 2 * Tiles.column(addresses[quad]);
            rows[quad] = 2 * Tiles.row(addresses[quad]);
        }
        if (quads > 0) {
            registers.meter.spend(quads * (WorkBudget.PIXEL_STEPS + 4 * shader.steps()));

            shader.routine().run(registers, 4 * quads);
        }
        for (int quad = 0; target.counted && quad < quads; quad++) {
            passed += Integer.bitCount(masks[quad]);
        }
        quads = 0;
        described = 0;
        record = 0;
    }
}
