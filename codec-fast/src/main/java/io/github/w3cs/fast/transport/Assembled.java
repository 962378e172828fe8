package io.github.w3cs.fast.transport;

import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.wire.Envelope;
import java.nio.ByteBuffer;

/** A message whose fragments are arriving, or have all arrived. */
public final class Assembled {
    private final Envelope header;
    private final long[] places; // for each fragment that came: 1 + its offset, then its length
    private Output content;
    private int arrived;
    private boolean inOrder = true;
    private boolean failed;
    private long offset;

    Assembled(Envelope any, long offset, Output content) {
        this.header = new Envelope(
                any.version(),
                any.kind(),
                any.fragmentCount() == 1 ? any.flags() : any.flags() & ~Envelope.LAST,
                any.session(),
                any.firstSequence(),
                any.frameNumber(),
                0,
                any.fragmentCount());
        this.places = new long[any.fragmentCount()];
        this.offset = offset;
        this.content = content;
    }

    /** Returns the header of the first fragment. */
    public Envelope header() {
        return header;
    }

    /** Returns where the first fragment is in the stream, or the earliest other until that has come. */
    public long offset() {
        return offset;
    }

    /** Returns the payloads, which are in order once all have come. */
    public Output content() {
        return content;
    }

    /** Returns the size of the envelopes so far. */
    public int wireBytes() {
        return content.size() + arrived * Envelope.HEADER_BYTES;
    }

    public boolean isComplete() {
        return arrived == places.length;
    }

    /** Returns whether it was refused, and only soaks up its remaining fragments. */
    public boolean hasFailed() {
        return failed;
    }

    void fail() {
        failed = true;
        arrived = 0;
        content.clear();
    }

    boolean agreesWith(Envelope fragment) {
        return fragment.kind() == header.kind()
                && fragment.frameNumber() == header.frameNumber()
                && fragment.fragmentCount() == header.fragmentCount()
                && ((fragment.flags() ^ header.flags()) & ~Envelope.LAST) == 0;
    }

    boolean has(int index) {
        return places[index] != 0;
    }

    boolean repeats(int index, byte[] bytes, int at, int length) {
        return (int) places[index] == length
                && ByteBuffer.wrap(bytes, at, length).equals(ByteBuffer.wrap(content.array(), start(index), length));
    }

    void add(int index, byte[] bytes, int at, int length, long streamOffset) {
        offset = index == 0 ? streamOffset : offset;
        inOrder &= index == arrived++;
        places[index] = (content.size() + 1L) << Integer.SIZE | length;
        content.put(bytes, at, length);
        if (isComplete() && !inOrder) {
            Output sorted = new Output();
            sorted.reserve(content.size());
            for (int i = 0; i < places.length; i++) {
                sorted.put(content.array(), start(i), (int) places[i]);
            }
            content = sorted;
        }
    }

    private int start(int index) {
        return (int) (places[index] >>> Integer.SIZE) - 1;
    }
}
