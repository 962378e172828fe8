package io.github.w3cs.fast.transport;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.platform.Zstandard;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compresses, fragments and numbers the messages of one session. */
public final class Packer implements AutoCloseable {
    private static final int FRAME_LEVEL = 7;
    private static final int RESOURCE_LEVEL = 3;

    /**
     * A frame that later ones are compressed against.
     *
     * @param frameNumber its number
     * @param dictionary its payload
     */
    public record Base(int frameNumber, Zstandard.Dictionary dictionary) {}

    private final EncoderOptions options;
    private final Zstandard.@Nullable Compressor frames;
    private final Zstandard.@Nullable Compressor resources;
    private final Output packed = new Output();
    private int reliableSequence;
    private int frameSequence;

    public Packer(EncoderOptions options, Zstandard zstandard) {
        this.options = options;
        this.frames = options.form() == Form.WIRE ? zstandard.newCompressor(FRAME_LEVEL) : null;
        this.resources = options.form() == Form.WIRE ? zstandard.newCompressor(RESOURCE_LEVEL) : null;
    }

    /** Returns the largest payload of this kind that the peer can join. */
    public int maxPayload(MessageKind kind) {
        int fragment = options.fragmentBytes();
        long pending = options.limits().get(Limit.PENDING_BYTES) / (fragment + Envelope.HEADER_BYTES);
        long fragments = Math.min(Envelope.MAX_FRAGMENTS, Math.max(1, pending));
        return (int) Math.min(options.limits().get(kind.limit()), fragments * fragment);
    }

    /** Returns the sequence that the next frame requires. */
    public int reliableSequence() {
        return reliableSequence;
    }

    /** Makes a reliable message. A HELLO is left readable. */
    public Message reliable(MessageKind kind, Output payload) {
        return reliable(kind, payload, List.of());
    }

    /** Makes a reliable message with texels in it, which version 2 filters. */
    public Message reliable(MessageKind kind, Output payload, List<TexelSpan> texels) {
        boolean compressed = kind != MessageKind.HELLO && compress(payload, resources, null, List.of());
        if (options.protocol() > 1 && !texels.isEmpty()) {
            // Filters help painted and photographed texels, but break the repeats of generated ones.
            int plainSize = compressed ? packed.size() : payload.size();
            boolean smaller = compress(payload, resources, null, texels) && packed.size() < plainSize;
            compressed = smaller || compress(payload, resources, null, List.of());
        }
        Message message = pack(kind, 0, 0, payload, compressed);
        reliableSequence = message.header().lastSequence();
        return message;
    }

    /** Makes a frame message. */
    public Message frame(FrameRole role, int number, Output payload, @Nullable Base base) {
        return frame(role, number, payload, compress(payload, frames, base, List.of()));
    }

    /** Makes a frame message of a payload that is entropy-coded already. */
    public Message codedFrame(FrameRole role, int number, Output payload) {
        return frame(role, number, payload, false);
    }

    /** Makes a frame message of a payload that is mostly texels, which may be many. */
    public Message texturedFrame(FrameRole role, int number, Output payload) {
        return frame(role, number, payload, compress(payload, resources, null, List.of()));
    }

    /** Returns about how much of a message some texels would take. */
    public int packedSize(Output texels) {
        return compress(texels, resources, null, List.of()) ? packed.size() : texels.size();
    }

    private Message frame(FrameRole role, int number, Output payload, boolean compressed) {
        Message message = pack(MessageKind.FRAME, role.flag(), number, payload, compressed);
        frameSequence = message.header().lastSequence();
        return message;
    }

    /** Returns a frame as a base, whose dictionary the caller closes, or null if nothing is compressed. */
    public @Nullable Base base(int number, Output payload) {
        return frames == null ? null : new Base(number, frames.dictionary(payload.array(), payload.size()));
    }

    private Message pack(MessageKind kind, int flags, int number, Output payload, boolean compressed) {
        Output body = compressed ? packed : payload;
        int step = options.fragmentBytes();
        int count = Math.max(1, (body.size() + step - 1) / step);
        int first = Envelope.sequenceAfter(kind == MessageKind.FRAME ? frameSequence : reliableSequence, count);
        List<Envelope> headers = new ArrayList<>(count);
        List<byte[]> envelopes = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int all = flags | (compressed ? Envelope.COMPRESSED : 0) | (i == count - 1 ? Envelope.LAST : 0);
            headers.add(new Envelope(options.protocol(), kind, all, options.session(), first + i, number, i, count));
            envelopes.add(headers.get(i).seal(body.array(), i * step, Math.min(step, body.size() - i * step)));
        }
        return new Message(headers.get(0), envelopes);
    }

    /** Returns whether {@link #packed} now holds something smaller than the payload. */
    private boolean compress(
            Output payload, Zstandard.@Nullable Compressor compressor, @Nullable Base base, List<TexelSpan> spans) {
        if (compressor == null) {
            return false;
        }
        packed.clear().putInt(payload.size());
        Output source = spans.isEmpty() ? payload : new Output().put(payload);
        if (!spans.isEmpty()) {
            spans.forEach(span -> span.apply(source.array(), false));
            TexelSpan.write(spans, packed.putInt(Compression.FILTERED_ZSTANDARD));
        } else if (base == null) {
            packed.putInt(Compression.ZSTANDARD);
        } else {
            packed.putInt(Compression.ZSTANDARD_WITH_DICTIONARY).putInt(base.frameNumber());
        }
        int room = payload.size() - packed.size() - 1;
        if (room <= 0) {
            return false;
        }
        Zstandard.Dictionary dictionary = base == null ? null : base.dictionary();
        int size = compressor.compress(
                source.array(), source.size(), dictionary, packed.reserve(room), packed.size(), room);
        packed.setSize(packed.size() + size);
        return size >= 0;
    }

    @Override
    public void close() {
        if (frames != null) {
            frames.close();
        }
        if (resources != null) {
            resources.close();
        }
    }
}
