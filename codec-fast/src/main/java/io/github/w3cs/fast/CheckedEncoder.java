package io.github.w3cs.fast;

import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fallbacks;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.transport.Serial;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the checks that all versions share, so that their encoders see only frames which the peer can take in turn. */
final class CheckedEncoder implements Encoder {
    private final EncoderOptions options;
    private final Encoder encoder;
    private @Nullable Integer lastNumber;
    private boolean closed;

    CheckedEncoder(EncoderOptions options, Encoder encoder) {
        this.options = options;
        this.encoder = encoder;
    }

    @Override
    public List<Message> encode(Frame source) throws W3csException {
        Encoder open = open();
        Frame frame = Fallbacks.lower(source, options.capabilities());
        if (lastNumber != null && !Serial.isOlder(lastNumber, frame.number())) {
            throw new W3csException(
                    Rule.FRAME_NUMBER,
                    "frame " + Bytes.unsigned(frame.number()) + " cannot follow frame " + Bytes.unsigned(lastNumber));
        }
        options.limits().checkSurfaces(frame);
        List<Message> messages = open.encode(frame);
        lastNumber = frame.number();
        return messages;
    }

    @Override
    public void acknowledge(int frameNumber) {
        open().acknowledge(frameNumber);
    }

    @Override
    public void requestRecovery() {
        open().requestRecovery();
    }

    private Encoder open() {
        if (closed) {
            throw new IllegalStateException("the encoder is closed");
        }
        return encoder;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            encoder.close();
        }
    }
}
