package io.github.w3cs.fast;

import com.github.luben.zstd.ZstdOutputStream;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.kernel.TieredKernels;
import io.github.w3cs.fast.platform.Zstandard;
import io.github.w3cs.fast.transport.Controls;
import io.github.w3cs.fast.v1.V1Encoder;
import io.github.w3cs.fast.v2.V2Encoder;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The codec that users run, named {@code fast}. */
public final class FastCodec implements Codec {
    private final Zstandard zstandard;
    private final Kernels kernels;

    /** Makes the codec for a JVM, on zstd-jni and, if its module is present, the Vector API. */
    public FastCodec() {
        this(Zstandard.jni(), TieredKernels.SHARED);
    }

    private FastCodec(Zstandard zstandard, Kernels kernels) {
        this.zstandard = zstandard;
        this.kernels = kernels;
    }

    /** {@return the codec for a JVM, on another Zstandard} */
    public static FastCodec on(Zstandard zstandard) {
        return new FastCodec(zstandard, TieredKernels.SHARED);
    }

    /** {@return the codec without vectors, reflection or native code of its own, as a browser needs it} */
    public static FastCodec portable(Zstandard zstandard) {
        return new FastCodec(zstandard, new Kernels());
    }

    @Override
    public String name() {
        return "fast";
    }

    @Override
    public int priority() {
        return 100;
    }

    @Override
    public Encoder newEncoder(EncoderOptions options) {
        return new CheckedEncoder(
                options,
                options.protocol() == 1
                        ? new V1Encoder(options, zstandard, kernels)
                        : new V2Encoder(options, zstandard, kernels));
    }

    @Override
    public Decoder newDecoder(DecoderOptions options) {
        return new FastDecoder(options, zstandard, kernels);
    }

    @Override
    public byte[] writeControl(Control control, int session, int sequence) {
        Output payload = Controls.write(control);
        MessageKind kind = Controls.kindOf(control);
        int most = kind == MessageKind.HELLO ? Control.Hello.MAX_BYTES : Limit.FRAGMENT_BYTES.defaultValue();
        if (payload.size() > most || sequence == 0) {
            throw new IllegalArgumentException(
                    "a " + kind + " needs a non-zero sequence and at most " + most + " bytes, not " + payload.size());
        }
        return new Envelope(1, kind, Envelope.LAST, session, sequence, 0, 0, 1)
                .seal(payload.array(), 0, payload.size());
    }

    @Override
    public Control readControl(byte[] envelope) throws W3csException {
        Envelope header = Envelope.parse(envelope, 0, envelope.length, Limits.DEFAULT);
        if (!header.isPlain()) {
            throw new W3csException(Rule.CONTROL, "a receiver's message is one uncompressed envelope of version 1");
        }
        int size = envelope.length - Envelope.HEADER_BYTES;
        return Controls.read(header.kind(), new Output().put(envelope, Envelope.HEADER_BYTES, size));
    }

    @Override
    public InputStream openZstandard(InputStream file) throws IOException {
        return zstandard.open(file);
    }

    @Override
    public OutputStream createZstandard(OutputStream file) throws IOException {
        return new ZstdOutputStream(file).setChecksum(true);
    }
}
