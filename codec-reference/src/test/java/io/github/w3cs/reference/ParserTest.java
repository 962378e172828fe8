package io.github.w3cs.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.spec.parser.W3csEnvelope;
import io.github.w3cs.spec.parser.W3csFile;
import io.github.w3cs.spec.parser.W3csMessage;
import io.github.w3cs.spec.parser.W3csRecord;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import io.kaitai.struct.ByteBufferKaitaiStream;
import io.kaitai.struct.KaitaiStream;
import io.kaitai.struct.KaitaiStream.ValidationFailedError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParserTest {
    @Test
    void readsAFileDownToItsRecords() throws IOException {
        byte[] payload = bytes("07000000" + "0100000004000000 01000000" + "c801000001000000 ff");
        Envelope header = new Envelope(1, MessageKind.FRAME, Envelope.LAST | Envelope.KEYFRAME, 5, 6, 9, 0, 1);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        new Message(header, List.of(header.seal(payload, 0, payload.length))).writeTo(file);

        W3csEnvelope envelope = new W3csFile(new ByteBufferKaitaiStream(file.toByteArray()))
                .entries()
                .get(0)
                .envelope();
        W3csMessage message = new W3csMessage(
                new ByteBufferKaitaiStream(envelope.payload()),
                envelope.header().kind(),
                true);
        W3csMessage.Frame frame = (W3csMessage.Frame) message.body();

        assertThat(envelope.header().frameNumber()).isEqualTo(9);
        assertThat(envelope.header().isKeyframe()).isTrue();
        assertThat(frame.requiredSequence()).isEqualTo(7);
        assertThat(frame.records()).hasSize(2);
        assertThat(((W3csRecord.FrameState) frame.records().get(0).body()).stateVersion())
                .isEqualTo(1);
        assertThat(frame.records().get(1).header().isOptional()).isTrue();
    }

    @Test
    void checksClaimedLengthsBeforeAllocating() {
        assertThatThrownBy(() -> new W3csFile(stream("ffffff7f"))).isInstanceOf(ValidationFailedError.class);
        assertThatThrownBy(() -> new W3csEnvelope(stream("57334353" + "00".repeat(20) + "ffffff7f 00000000")))
                .isInstanceOf(ValidationFailedError.class);
        assertThatThrownBy(() -> new W3csRecord(stream("07000000 ffffff7f"))).isInstanceOf(ValidationFailedError.class);
        assertThatThrownBy(() -> new W3csMessage(stream("ffffff7f"), MessageKind.ACK.id(), true))
                .isInstanceOf(ValidationFailedError.class);
        W3csRecord delta = new W3csRecord(stream("09000000 1c000000 01000000 ffffffff" + "00".repeat(20)));
        assertThat(((W3csRecord.DefineBlobXorMask) delta.body()).byteMask()).isNull();
    }

    private static KaitaiStream stream(String hex) {
        return new ByteBufferKaitaiStream(bytes(hex));
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }
}
