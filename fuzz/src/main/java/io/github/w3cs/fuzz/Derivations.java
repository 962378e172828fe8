package io.github.w3cs.fuzz;

import com.github.luben.zstd.Zstd;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Derived textures. No blind input gives a whole palette stream, so the fast encoder codes a texture that the input paints
 * and scrolls, and the input then loses and damages its messages, under CRCs that hold.
 */
final class Derivations {
    private static final int ZSTANDARD = 2;
    private static final int ZSTANDARD_AT = 8;

    private Derivations() {}

    static int run(Choices input) throws W3csException {
        TextureFormat format = input.oneOf(List.of(TextureFormat.values()));
        int width = format.blockEdge() * (1 + input.below(48));
        int height = 1 + input.below(40);
        byte[] texels = new byte[(int) format.imageBytes(width, height)];
        List<byte[]> envelopes = new ArrayList<>();
        try (Encoder encoder =
                Codec.named("fast").newEncoder(EncoderOptions.defaults().withLimits(Comparison.LIMITS))) {
            for (int number = 1; input.hasMore() && number <= 24; number++) {
                texels = changed(input, texels, format.blockBytes());
                Texture texture = new Texture(input.below(2), format, width, height, List.of(Blob.adopt(texels)));
                State state = State.builder().texture(0, texture).build();
                for (Message message : encoder.encode(new Frame(number, 8, 8, List.of(new Clear(state, 0, 0, 0, 0))))) {
                    if (!message.isDisposable() || !input.oneIn(8)) {
                        envelopes.addAll(number > 1 && input.oneIn(6) ? damaged(input, message) : message.envelopes());
                    }
                }
                encoder.acknowledge(number - input.below(3));
            }
        }
        return Comparison.decode(Comparison.OPTIONS, envelopes);
    }

    private static byte[] changed(Choices input, byte[] old, int blockBytes) {
        int shift = input.oneIn(3) ? blockBytes * input.u8() : 0;
        byte[] texels = new byte[old.length];
        for (int i = 0; i < old.length; i++) {
            texels[i] = old[(i + shift) % old.length];
        }
        int start = input.u16() % old.length;
        byte[] paint = input.noise(1 + input.u16() % (old.length - start));
        int mask = input.oneOf(List.of(1, 3, 0xFF));
        for (int i = 0; i < paint.length; i++) {
            texels[start + i] = (byte) (paint[i - i % (mask == 0xFF ? 1 : blockBytes)] & mask);
        }
        return texels;
    }

    /** The damage is done to the plain payload, since Zstandard would only refuse it. */
    private static List<byte[]> damaged(Choices input, Message message) {
        Envelope header = message.header();
        if (header.fragmentCount() > 1) {
            return message.envelopes();
        }
        byte[] envelope = message.envelopes().getFirst();
        byte[] payload = Arrays.copyOfRange(envelope, Envelope.HEADER_BYTES, envelope.length);
        if ((header.flags() & Envelope.COMPRESSED) != 0) {
            if (payload[Integer.BYTES] != ZSTANDARD) {
                return message.envelopes();
            }
            payload = Zstd.decompress(
                    Arrays.copyOfRange(payload, ZSTANDARD_AT, payload.length),
                    Blob.adopt(payload).intAt(0));
        }
        byte[] bad = input.sometimesDamaged(payload, 1);
        return List.of(new Envelope(
                        header.version(),
                        header.kind(),
                        header.flags() & ~Envelope.COMPRESSED,
                        header.session(),
                        header.sequence(),
                        header.frameNumber(),
                        0,
                        1)
                .seal(bad, 0, bad.length));
    }
}
