package io.github.w3cs.fast.transport;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.platform.Zstandard;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** Undoes the compression of messages. */
public final class Unpacker implements AutoCloseable {
    private static final int ZSTANDARD_MAGIC = 0xFD2FB528;

    private final Limits limits;
    private final Zstandard zstandard;
    private final Output plain = new Output();
    private Zstandard.@Nullable Decompressor decompressor; // made on first use: a capture needs no native code

    public Unpacker(Limits limits, Zstandard zstandard) {
        this.limits = limits;
        this.zstandard = zstandard;
    }

    /** Returns the payload of a message that may not have a dictionary, valid until the next call. */
    public Output unpack(Assembled message) throws W3csException {
        int codec = checkHeader(message);
        if (codec == Compression.FILTERED_ZSTANDARD) {
            Output packed = message.content();
            List<TexelSpan> spans = TexelSpan.read(packed, Compression.HEADER_BYTES, Bytes.getInt(packed.array(), 0));
            expand(packed, Compression.HEADER_BYTES + TexelSpan.sizeOf(spans), Compression.ZSTANDARD, null);
            spans.forEach(span -> span.apply(plain.array(), true));
            return plain;
        }
        return codec == 0 ? message.content() : expand(message.content(), Compression.HEADER_BYTES, codec, null);
    }

    /** Returns the payload of a frame, valid until the next call. */
    public Output unpack(Assembled frame, IntFunction<Zstandard.@Nullable Dictionary> dictionaries)
            throws W3csException, FrameLost {
        if (checkHeader(frame) != Compression.ZSTANDARD_WITH_DICTIONARY) {
            return unpack(frame);
        }
        Zstandard.Dictionary dictionary = dictionaries.apply(dictionaryFrame(frame));
        if (dictionary == null) {
            throw new FrameLost(DropReason.MISSING_DICTIONARY);
        }
        return expand(frame.content(), Compression.DICTIONARY_HEADER_BYTES, Compression.ZSTANDARD, dictionary);
    }

    /** Returns a dictionary of a payload, for the caller to close. */
    public Zstandard.Dictionary dictionary(Output payload) {
        return decompressor().dictionary(payload.array(), payload.size());
    }

    /** Describes a message that has been unpacked. */
    public static Inspector.MessageInfo describe(Assembled message, Output payload) {
        int codec = codec(message);
        int dictionary = codec == Compression.ZSTANDARD_WITH_DICTIONARY ? dictionaryFrame(message) : 0;
        return new Inspector.MessageInfo(
                message.header(), message.offset(), message.wireBytes(), payload.size(), codec, dictionary);
    }

    private static int codec(Assembled message) {
        boolean compressed = (message.header().flags() & Envelope.COMPRESSED) != 0;
        return compressed ? Bytes.getInt(message.content().array(), Integer.BYTES) : 0;
    }

    private static int dictionaryFrame(Assembled frame) {
        return Bytes.getInt(frame.content().array(), Compression.HEADER_BYTES);
    }

    private int checkHeader(Assembled message) throws W3csException {
        Envelope header = message.header();
        if ((header.flags() & Envelope.COMPRESSED) == 0) {
            return 0;
        }
        int size = message.content().size();
        int codec = size < Compression.HEADER_BYTES ? 0 : codec(message); // with its padding, which must be zero
        boolean hasDictionary = codec == Compression.ZSTANDARD_WITH_DICTIONARY;
        if (size < (hasDictionary ? Compression.DICTIONARY_HEADER_BYTES : Compression.HEADER_BYTES)) {
            throw new W3csException(Rule.COMPRESSION_HEADER, size + " bytes are too few for a compression header");
        }
        boolean filtered = codec == Compression.FILTERED_ZSTANDARD && header.version() > 1;
        if (codec != Compression.DEFLATE && codec != Compression.ZSTANDARD && !hasDictionary && !filtered) {
            throw new W3csException(
                    Rule.COMPRESSION_HEADER, "compression codec " + Bytes.unsigned(codec) + " is unknown");
        }
        limits.check(
                header.kind().limit(),
                Bytes.unsigned(Bytes.getInt(message.content().array(), 0)));
        if (hasDictionary && (header.kind() != MessageKind.FRAME || header.role() == FrameRole.RECOVERY)) {
            throw new W3csException(Rule.DICTIONARY, "only anchors and dependent frames may have a dictionary");
        }
        return codec;
    }

    private Output expand(Output packed, int start, int codec, Zstandard.@Nullable Dictionary dictionary)
            throws W3csException {
        byte[] source = packed.array();
        int length = packed.size() - start;
        int claimed = Bytes.getInt(source, 0);
        byte[] target = plain.clear().reserve(claimed);
        int size = -1;
        if (codec == Compression.DEFLATE) {
            size = inflate(source, start, length, target, claimed);
        } else if (length >= Integer.BYTES && Bytes.getInt(source, start) == ZSTANDARD_MAGIC) {
            size = decompressor().decompress(source, start, length, dictionary, target, claimed);
        }
        if (size != claimed) {
            throw new W3csException(
                    Rule.COMPRESSION_DATA,
                    "the " + (codec == Compression.DEFLATE ? "DEFLATE" : "Zstandard")
                            + " data is damaged, or does not give the " + claimed + " bytes that it claims");
        }
        plain.setSize(size);
        return plain;
    }

    private static int inflate(byte[] source, int start, int length, byte[] target, int claimed) {
        Inflater inflater = new Inflater(true);
        try {
            // Raw DEFLATE needs a dummy byte after it, says Inflater, and the browser's holds to that.
            inflater.setInput(source, start, length + 1);
            // One call runs until input or room ends; the spare byte of room shows a stream that is too long.
            int size = inflater.inflate(target, 0, claimed + 1);
            return inflater.finished() && inflater.getRemaining() == 1 ? size : -1;
        } catch (DataFormatException e) {
            return -1;
        } finally {
            inflater.end();
        }
    }

    private Zstandard.Decompressor decompressor() {
        if (decompressor == null) {
            decompressor = zstandard.newDecompressor();
        }
        return decompressor;
    }

    @Override
    public void close() {
        if (decompressor != null) {
            decompressor.close();
        }
    }
}
