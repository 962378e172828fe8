package io.github.w3cs.fast.v1;

import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fast.transport.Controls;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells the decoder, reliably, of the frame size, the capabilities in use and the cursor when they change. */
public final class DisplayWriter {
    private static final String PRODUCER = "w3cs-java fast";

    private final EncoderOptions options;
    private final ReliableWriter writer;
    private Control.@Nullable Hello hello;
    private Control.@Nullable Hello wanted;
    private Cursor cursor = Cursor.NONE;

    public DisplayWriter(EncoderOptions options, ReliableWriter writer) {
        this.options = options;
        this.writer = writer;
    }

    /** Refuses a frame whose HELLO or cursor does not fit a reliable message. */
    public void check(Frame frame) throws W3csException {
        int cursorBytes = Opcode.HEADER_BYTES
                + Opcode.SET_CURSOR.fixedBytes()
                + frame.cursor().pixels().size();
        wanted = options.hello(PRODUCER, frame, hello);
        int needed = Math.max(
                cursorBytes, wanted.equals(hello) ? 0 : Controls.write(wanted).size());
        if (needed > writer.maxRecordBytes()) {
            throw new W3csException(Rule.LIMIT_MESSAGE, "the peer cannot take a message of " + needed + " bytes");
        }
    }

    /** Lists a capability that no frame needs, before the encoder first makes use of it. */
    public void announce(Capability capability) {
        Control.Hello last = Objects.requireNonNull(hello);
        if (!last.has(capability)) {
            hello = last.with(capability);
            writer.send(MessageKind.HELLO, Controls.write(hello));
        }
    }

    /** Writes what has changed for the frame that was checked last. */
    public void write(Frame frame) {
        if (wanted != null && !wanted.equals(hello)) {
            hello = wanted;
            writer.send(MessageKind.HELLO, Controls.write(hello));
        }
        Cursor next = frame.cursor();
        if (!next.withVisible(cursor.visible()).equals(cursor)) {
            writer.record(Opcode.SET_CURSOR, next.pixels().size())
                    .putInt(next.hotX())
                    .putInt(next.hotY())
                    .putInt(next.width())
                    .putInt(next.height())
                    .putInt(TextureFormat.A8R8G8B8.rowBytes(next.width()))
                    .putInt(TextureFormat.A8R8G8B8.id())
                    .putInt(next.pixels().size())
                    .put(next.pixels());
        }
        if (next.visible() != cursor.visible()) {
            writer.record(Opcode.SHOW_CURSOR, 0).putInt(next.visible() ? 1 : 0);
        }
        cursor = next;
    }
}
