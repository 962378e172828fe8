package io.github.w3cs.reference;

import com.github.luben.zstd.ZstdOutputStream;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.reference.transport.ControlMessages;
import io.github.w3cs.reference.transport.Fragment;
import io.github.w3cs.wire.W3csException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The codec that follows the specification rule by rule. It is made to be read, and is slow. */
public final class ReferenceCodec implements Codec {
    /** Makes the codec, as {@code Codec.named("reference")} does. */
    public ReferenceCodec() {}

    @Override
    public String name() {
        return "reference";
    }

    @Override
    public Encoder newEncoder(EncoderOptions options) {
        if (options.protocol() > Fragment.NEWEST_VERSION) {
            throw new IllegalArgumentException(
                    "the reference codec cannot write protocol version " + options.protocol());
        }
        return new ReferenceEncoder(options);
    }

    @Override
    public Decoder newDecoder(DecoderOptions options) {
        return new ReferenceDecoder(options);
    }

    @Override
    public byte[] writeControl(Control control, int session, int sequence) {
        return ControlMessages.writeEnvelope(control, session, sequence);
    }

    @Override
    public Control readControl(byte[] envelope) throws W3csException {
        return ControlMessages.readEnvelope(envelope);
    }

    @Override
    public InputStream openZstandard(InputStream file) throws IOException {
        return new ZstandardFile(file);
    }

    @Override
    public OutputStream createZstandard(OutputStream file) throws IOException {
        return new ZstdOutputStream(file).setChecksum(true);
    }
}
