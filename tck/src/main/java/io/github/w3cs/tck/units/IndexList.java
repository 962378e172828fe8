package io.github.w3cs.tck.units;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.frame.Indices;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Indices that are all below the fewest rows that vertices have here, so that any can be drawn with any. */
final class IndexList implements Entry {
    private static final int FAR = 7;
    private static final int MOST_ROWS = 1 << 21;

    private final IndexFormat format;
    private final int[] indices;
    private int done;
    private int fresh;
    private int far;
    private int recent;

    private IndexList(boolean wide, int[] indices) {
        this.format = wide ? IndexFormat.INDEX32 : IndexFormat.INDEX16;
        this.indices = indices;
    }

    static IndexList any(Unit unit) {
        Coder out = unit.out;
        boolean wide = out.flag("WIDE_INDICES", unit.dice.flip());
        if (unit.mayCopyIndices && !unit.allowsCopies && !unit.dice.oneIn(4)) {
            out.number("INDEX_COUNT", 1 << 29);
            unit.allowsCopies = true;
        }
        IndexList list =
                new IndexList(wide, new int[out.number(Bound.INDEX_COUNT, "", unit.dice.among(6, 0, 1, 20), 1 << 28)]);
        if (unit.allowsCopies && out.flag("HAS_COPIES", !unit.dice.oneIn(4))) {
            list.copies(unit);
        } else {
            list.literals(unit, list.indices.length);
        }
        return unit.define(list);
    }

    private void literals(Unit unit, int count) {
        for (int left = count; left > 0; left--) {
            int index = unit.noise.nextInt(Math.min(fresh + 2, Vertices.FEWEST_ROWS));
            int back = fresh - index;
            int symbol =
                    unit.out.tree("INDEX_SYMBOL" + Coder.at(recent, done % 3), 3, back < 0 || back > FAR ? FAR : back);
            if (symbol == FAR) {
                far = unit.out.signed(
                        Bound.FAR_INDEX, far, index, 0, format == IndexFormat.INDEX32 ? MOST_ROWS - 1 : 0xFFFF);
            }
            recent = (8 * recent + symbol) & 63;
            append(index);
        }
    }

    /** Rule 15.2. */
    private void copies(Unit unit) {
        Coder out = unit.out;
        boolean named = out.flag("HAS_EARLIER", unit.canName(Unit.INDICES, _ -> true) && !unit.dice.oneIn(3));
        int[] earlier = named ? ((IndexList) unit.name(Unit.INDICES, 3, _ -> true)).indices : new int[0];
        IntUnaryOperator before = back -> back <= done ? indices[done - back] : earlier[earlier.length + done - back];
        int distance = earlier.length;
        int offset = 0;
        while (done < indices.length) {
            int literals = Math.min(indices.length - done, unit.noise.nextInt(earlier.length + done == 0 ? 1 : 0, 3));
            literals(unit, out.number(Bound.LITERAL_COUNT, "", literals, indices.length - done));
            if (done == indices.length) {
                return;
            }
            int pool = earlier.length + done;
            distance = out.signed(Bound.COPY_DISTANCE, distance, 1 + unit.noise.nextInt(pool), 1, pool);
            int first = before.applyAsInt(distance);
            int fitting = unit.noise.nextBoolean() ? 0 : unit.noise.nextInt(Vertices.FEWEST_ROWS) - first;
            out.mayBreak(Bound.COPIED_INDEX, copyBelowZero(out, -1 - first - offset));
            offset = out.signed(Bound.COPY_OFFSET, offset, fitting, -MOST_ROWS, MOST_ROWS);
            int most = indices.length - done;
            int length = 0;
            do {
                far = before.applyAsInt(distance) + offset;
                append(far);
            } while (++length < most && isRow(before.applyAsInt(distance) + offset) && unit.noise.nextInt(6) > 0);
            out.number(Bound.COPY_LENGTH, "", length - 1, most - 1);
        }
    }

    private static Runnable copyBelowZero(Coder out, int step) {
        return () -> {
            out.signed("COPY_OFFSET", step);
            out.number("COPY_LENGTH", 0);
        };
    }

    private static boolean isRow(int index) {
        return index >= 0 && index < Vertices.FEWEST_ROWS;
    }

    private void append(int index) {
        indices[done++] = index;
        fresh = Math.max(fresh, index + 1);
    }

    static IndexList adopted(Unit unit) {
        IndexList list = new IndexList(
                unit.dice.flip(), unit.noise.ints(5, 0, Vertices.FEWEST_ROWS).toArray());
        unit.adopt(list);
        unit.out.flag("WIDE_INDICES", list.format == IndexFormat.INDEX32);
        return unit.define(list);
    }

    Indices from(int minVertex) {
        return Indices.of(
                format, IntStream.of(indices).map(index -> index + minVertex).toArray());
    }

    @Override
    public byte[] content() {
        return from(0).blob().backingArray();
    }

    @Override
    public long bytes() {
        return OVERHEAD + 2L * content().length;
    }
}
