package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.v2.StreamReader.in;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.wire.W3csException;

/** Reads the lists of indices of one unit: the "Indices" of section 15, and rule 15.2. */
final class IndexReader {
    static final int FAR = 7;

    private static final long ALLOW_COPIES = 1 << 29;

    private final OpenUnit open;
    private final Values stream;
    private boolean allowsCopies;

    // The list that is being read.
    private int[] values = {};
    private int largest;
    private int i;
    private int fresh;
    private int far;
    private int recent;

    IndexReader(OpenUnit open) {
        this.open = open;
        this.stream = open.stream();
    }

    Entry read() throws W3csException, Drop {
        boolean wide = stream.flag("WIDE_INDICES");
        IndexFormat format = wide ? IndexFormat.INDEX32 : IndexFormat.INDEX16;
        long count = stream.number("INDEX_COUNT");
        if (count == ALLOW_COPIES && !allowsCopies) {
            allowsCopies = true;
            count = stream.number("INDEX_COUNT");
        }
        open.budget().spend(Entry.IndexList.cost((long) in(count, 0, 1 << 28) * format.bytes()));
        values = new int[(int) count];
        largest = wide ? Entry.MAX_ROWS - 1 : 0xFFFF;
        i = 0;
        fresh = 0;
        far = 0;
        recent = 0;
        if (allowsCopies && stream.flag("HAS_COPIES")) {
            copies();
        } else {
            literals(values.length);
        }
        Indices indices = Indices.of(format, values);
        open.check().update(indices.blob().backingArray());
        return new Entry.IndexList(indices);
    }

    private void literals(int count) throws W3csException {
        for (int left = count; left > 0; left--) {
            int s = stream.tree(3, "INDEX_SYMBOL", recent, i % 3);
            int index = append(s < FAR ? fresh - s : far + stream.signed("FAR_INDEX"));
            far = s == FAR ? index : far;
            recent = (8 * recent + s) & 63;
        }
    }

    private void copies() throws W3csException, Drop {
        Indices earlier = stream.flag("HAS_EARLIER")
                ? ((Entry.IndexList) open.name(Parts.INDICES, Parts.use(Parts.INDICES))).indices
                : Indices.of(IndexFormat.INDEX16);
        int distance = earlier.count();
        int offset = 0;
        while (i < values.length) {
            literals(in(stream.number("LITERAL_COUNT"), 0, values.length - i));
            if (i == values.length) {
                return;
            }
            distance = in(distance + stream.signed("COPY_DISTANCE"), 1, (long) earlier.count() + i);
            offset = in(offset + stream.signed("COPY_OFFSET"), -Entry.MAX_ROWS, Entry.MAX_ROWS);
            for (int left = in(stream.number("COPY_LENGTH"), 0, values.length - i - 1L); left >= 0; left--) {
                int copied = distance <= i ? values[i - distance] : earlier.get(earlier.count() + i - distance);
                far = append(Integer.toUnsignedLong(copied) + offset);
            }
        }
    }

    private int append(long index) throws W3csException {
        values[i] = in(index, 0, largest);
        fresh = Math.max(fresh, values[i] + 1);
        return values[i++];
    }
}
