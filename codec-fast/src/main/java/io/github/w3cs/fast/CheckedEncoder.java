package io.github.w3cs.fast;

import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fallbacks;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.transport.Serial;
import io.github.w3cs.fast.v1.FrameEncoder;
import io.github.w3cs.fidelity.Analysis;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the checks and the analysis that all versions share, so that their encoders see only frames which the peer can
 * take in turn, each with its allowances.
 */
final class CheckedEncoder implements Encoder {
    private final EncoderOptions options;
    private final FrameEncoder encoder;
    private final Analysis analysis;
    private @Nullable Integer lastNumber;
    private final RateControl rate = new RateControl();
    private int viewWidth;
    private int viewHeight;
    private boolean closed;

    CheckedEncoder(EncoderOptions options, FrameEncoder encoder) {
        this.options = options;
        this.encoder = encoder;
        analysis = options.fidelity() == Fidelity.PICTURE
                ? Analysis.ofPicture()
                : Analysis.ofPositions(options.tolerance());
    }

    @Override
    public List<Message> encode(Frame source) throws W3csException {
        FrameEncoder open = open();
        Frame frame = Fallbacks.lower(source, options.capabilities());
        if (lastNumber != null && !Serial.isOlder(lastNumber, frame.number())) {
            throw new W3csException(
                    Rule.FRAME_NUMBER,
                    "frame " + Bytes.unsigned(frame.number()) + " cannot follow frame " + Bytes.unsigned(lastNumber));
        }
        options.limits().checkSurfaces(frame);
        double scale = Math.min((double) viewWidth / frame.width(), (double) viewHeight / frame.height());
        analysis.tune(Math.max(scale, 1), rate.looseness());
        Analysis.Result budgeted = analysis.of(frame);
        List<Message> messages = open.encode(budgeted.frame(), budgeted.allowances());
        lastNumber = frame.number();
        if (messages.getLast().isDisposable()) {
            rate.sent(messages.getLast().bytes());
        }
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

    @Override
    public void setViewSize(int width, int height) {
        open();
        viewWidth = width;
        viewHeight = height;
    }

    @Override
    public void limitRate(int bytesPerFrame) {
        open();
        // Only version 2 can turn a looser picture into fewer bytes.
        rate.limit(
                options.fidelity() == Fidelity.PICTURE && options.protocol() > 1 ? bytesPerFrame : Integer.MAX_VALUE);
    }

    @Override
    public int looseness() {
        open();
        return rate.looseness();
    }

    private FrameEncoder open() {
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
