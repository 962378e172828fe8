package io.github.w3cs.fast.v2.format;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.wire.Rule;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Codes indices by how far each lies below the first vertex that none has named yet, or as copies of runs. */
final class IndexSyntax {
    private static final int FAR = 7;

    private static final int MOST_INDICES = 1 << 28;

    /** In place of a count, this says that the unit's lists may have copies from here on. */
    private static final int ALLOW_COPIES = 1 << 29;

    private static final Indices NONE = new Indices(IndexFormat.INDEX16, Blob.EMPTY);

    private final Coder coder;
    private final @Nullable Indices given;
    private final int count;
    private final int width;
    private final int largest;
    private final byte[] bytes;
    private Indices earlier = NONE;
    private int done;
    private int fresh;
    private int far;
    private int recent;

    private IndexSyntax(Coder coder, IndexFormat format, int count, @Nullable Indices given) {
        this.coder = coder;
        this.given = given;
        this.count = count;
        width = format.bytes();
        largest = format == IndexFormat.INDEX32 ? VertexPlan.MAX_ROWS - 1 : 0xFFFF;
        bytes = new byte[count * width];
    }

    private static IndexFormat format(Coder coder, @Nullable Indices given) {
        boolean wide = coder.bit(Contexts.WIDE_INDICES, given != null && given.format() == IndexFormat.INDEX32);
        return wide ? IndexFormat.INDEX32 : IndexFormat.INDEX16;
    }

    static IndexEntry adopt(OpenUnit open, Blob blob, @Nullable Indices given) {
        IndexFormat format = format(open.coder, given);
        Malformed.check(blob.size() % format.bytes() == 0, Rule.CODED_VALUE, "a stored blob is not whole indices");
        open.spend(Entry.OVERHEAD + 2L * blob.size());
        return new IndexEntry(new Indices(format, blob));
    }

    static IndexEntry code(OpenUnit open, @Nullable IndexPlan plan) {
        Coder coder = open.coder;
        Indices given = plan == null ? null : plan.indices();
        boolean hasCopies = plan != null && !plan.copies().isEmpty();
        IndexFormat format = format(coder, given);
        int wanted = given == null ? 0 : given.count();
        long count = coder.number(Contexts.INDEX_COUNT, hasCopies && !open.allowsCopies ? ALLOW_COPIES : wanted);
        if (count == ALLOW_COPIES && !open.allowsCopies) {
            open.allowsCopies = true;
            count = coder.number(Contexts.INDEX_COUNT, wanted);
        }
        Malformed.check(count <= MOST_INDICES, Rule.CODED_VALUE, "an index count is above 2^28");
        open.spend(Entry.OVERHEAD + 2L * count * format.bytes());
        IndexSyntax list = new IndexSyntax(coder, format, (int) count, given);
        hasCopies = open.allowsCopies && coder.bit(Contexts.HAS_COPIES, hasCopies);
        if (hasCopies) {
            list.copies(open, plan);
        } else {
            list.literals((int) count);
        }
        open.verify(list.bytes, list.bytes.length);
        open.meter.charge("indices", hasCopies ? "copies" : "first sight");
        return new IndexEntry(given != null ? given : new Indices(format, Blob.adopt(list.bytes)));
    }

    private void literals(int literals) {
        for (int end = done + literals; done < end; ) {
            int index = given == null ? 0 : given.get(done);
            int below = fresh - index;
            int contexts = Contexts.INDEX_SYMBOL + 8 * (3 * recent + done % 3);
            int symbol = coder.tree(contexts, 3, below >= 0 && below < FAR ? below : FAR);
            index = symbol < FAR ? fresh - symbol : coder.near(Contexts.FAR_INDEX, index, far, 0, largest, "an index");
            recent = (recent << 3 | symbol) & 0x3F;
            far = symbol == FAR ? index : far;
            append(index);
        }
    }

    private void copies(OpenUnit open, @Nullable IndexPlan plan) {
        IndexEntry named = plan == null ? null : plan.earlier();
        if (coder.bit(Contexts.HAS_EARLIER, named != null)) {
            earlier = ((IndexEntry) open.name(Parts.INDICES, false, named)).indices;
        }
        Iterator<IndexPlan.Copy> wanted = (plan == null ? List.<IndexPlan.Copy>of() : plan.copies()).iterator();
        int distance = earlier.count();
        int offset = 0;
        while (done < count) {
            IndexPlan.Copy copy = wanted.hasNext() ? wanted.next() : new IndexPlan.Copy(count, 0, 0);
            literals(coder.upTo(Contexts.LITERAL_COUNT, copy.start() - done, count - done, "a run of literals"));
            if (done == count) {
                return;
            }
            int pool = earlier.count() + done;
            distance = coder.near(Contexts.COPY_DISTANCE, copy.distance(), distance, 1, pool, "a copy's distance");
            int step = given == null ? 0 : given.get(done) - (int) before(distance);
            offset = coder.near(
                    Contexts.COPY_OFFSET, step, offset, -VertexPlan.MAX_ROWS, VertexPlan.MAX_ROWS, "a copy's offset");
            int length = 1 + coder.upTo(Contexts.COPY_LENGTH, copy.length() - 1, count - done - 1, "a copy's length");
            for (int i = 0; i < length; i++) {
                far = (int) Math.min(before(distance) + offset, Integer.MAX_VALUE);
                append(far);
            }
        }
    }

    /** The index so far back in the pool. One of an adopted list may have all 32 bits. */
    private long before(int distance) {
        int at = done - distance;
        if (at < 0) {
            return Bytes.unsigned(earlier.get(earlier.count() + at));
        }
        return width == Short.BYTES ? Bytes.getShort(bytes, at * width) : Bytes.getInt(bytes, at * width);
    }

    private void append(int index) {
        Malformed.check(index >= 0 && index <= largest, Rule.CODED_VALUE, "an index does not fit its format");
        fresh = Math.max(fresh, index + 1);
        if (width == Short.BYTES) {
            Bytes.putShort(bytes, done++ * width, index);
        } else {
            Bytes.putInt(bytes, done++ * width, index);
        }
    }
}
