package io.github.w3cs.viewer.file;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.EnvelopeReader;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Where a file's sound envelopes are, and which frames they make whole. After damage it looks for the next envelope. */
final class StreamIndex {
    private static final int HEAD_BYTES = Envelope.LENGTH_BYTES + Integer.BYTES;
    private static final int SEARCH_BYTES = 1 << 16;

    /** An envelope with its length in front. */
    record Piece(int offset, int bytes, Envelope header) {}

    final FileBytes file;
    final List<Piece> pieces = new ArrayList<>();

    /** The header of a fragment of each whole frame, in order. */
    final List<Envelope> frames = new ArrayList<>();

    final List<W3csException> faults = new ArrayList<>();

    private final Limits limits;
    private final Map<Integer, BitSet> fragments = new HashMap<>();

    /** Reads a file, or says why it has no frame. */
    StreamIndex(FileBytes file, Limits limits) throws IOException {
        this.file = file;
        this.limits = limits;
        if (!hasMagic(0)) {
            // Reading on from here gives the cause in the words of every other reader.
            new EnvelopeReader(new ByteArrayInputStream(file.read(0, Math.min(file.size(), HEAD_BYTES))), limits)
                    .next();
        }
        for (int at = 0; at < file.size(); ) {
            try {
                at += add(at);
            } catch (W3csException fault) {
                faults.add(fault.at(at));
                at = nextEnvelope(at + 1);
            }
        }
        if (frames.isEmpty()) {
            throw faults.isEmpty() ? new IOException("the stream has no frame") : faults.getFirst();
        }
        int first = frames.getFirst().frameNumber();
        frames.sort(Comparator.comparingInt(frame -> frame.frameNumber() - first));
    }

    private int add(int at) throws W3csException {
        int left = file.size() - at;
        long length = left < HEAD_BYTES ? left : Integer.toUnsignedLong(wordAt(at));
        if (left >= HEAD_BYTES && (!hasMagic(at) || length < Envelope.HEADER_BYTES)) {
            throw new W3csException(Rule.FILE_FRAMING, "no envelope starts where the last one ended");
        }
        limits.check(Limit.FRAGMENT_BYTES, length - Envelope.HEADER_BYTES);
        if (Envelope.LENGTH_BYTES + length > left) {
            throw new W3csException(Rule.TRUNCATED, "the stream is truncated " + left + " bytes into an envelope");
        }
        Envelope header = Envelope.parse(file.read(at + Envelope.LENGTH_BYTES, (int) length), 0, (int) length, limits);
        pieces.add(new Piece(at, Envelope.LENGTH_BYTES + (int) length, header));
        if (header.kind() == MessageKind.FRAME) {
            BitSet seen = fragments.computeIfAbsent(header.frameNumber(), _ -> new BitSet());
            boolean isNew = !seen.get(header.fragmentIndex());
            seen.set(header.fragmentIndex());
            if (isNew && seen.cardinality() == header.fragmentCount()) {
                frames.add(header);
            }
        }
        return pieces.getLast().bytes;
    }

    private boolean hasMagic(int at) {
        return file.size() - at >= HEAD_BYTES && wordAt(at + Envelope.LENGTH_BYTES) == Envelope.MAGIC;
    }

    private int wordAt(int offset) {
        return Blob.adopt(file.read(offset, Integer.BYTES)).intAt(0);
    }

    private int nextEnvelope(int from) {
        for (int start = from; start <= file.size() - HEAD_BYTES; start += SEARCH_BYTES) {
            Blob block = Blob.adopt(file.read(start, Math.min(SEARCH_BYTES + HEAD_BYTES - 1, file.size() - start)));
            for (int at = 0; at <= block.size() - HEAD_BYTES; at++) {
                if (block.intAt(at + Envelope.LENGTH_BYTES) == Envelope.MAGIC) {
                    return start + at;
                }
            }
        }
        return file.size();
    }

    /** Returns the sound envelopes that a test lets through, as a stream. Each is tested only when its turn comes. */
    InputStream stream(Predicate<Envelope> wanted) {
        return new InputStream() {
            private int next;
            private ByteArrayInputStream piece = new ByteArrayInputStream(new byte[0]);

            @Override
            public int read() {
                return current().read();
            }

            @Override
            public int read(byte[] target, int offset, int length) {
                return current().read(target, offset, length);
            }

            private ByteArrayInputStream current() {
                while (piece.available() == 0 && next < pieces.size()) {
                    Piece following = pieces.get(next++);
                    if (wanted.test(following.header)) {
                        piece = new ByteArrayInputStream(file.read(following.offset, following.bytes));
                    }
                }
                return piece;
            }
        };
    }

    /** Returns a fault of the stream of all sound envelopes, at its place in the file. */
    W3csException inFile(W3csException fault) {
        if (faults.isEmpty() || fault.offset() < 0) {
            return fault;
        }
        long left = fault.offset();
        for (Piece piece : pieces) {
            if (left < piece.bytes) {
                return fault.at(piece.offset + left);
            }
            left -= piece.bytes;
        }
        return fault.at(file.size());
    }
}
