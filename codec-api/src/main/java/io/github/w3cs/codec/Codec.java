package io.github.w3cs.codec;

import io.github.w3cs.wire.W3csException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;

/** An implementation of W3CS, found through {@link ServiceLoader}. Thread-safe, unlike its encoders and decoders. */
public interface Codec {
    /** {@return the name that users choose it by} */
    String name();

    /** {@return how strongly it asks to be the default; the highest wins} */
    default int priority() {
        return 0;
    }

    /**
     * {@return the encoder of a new session}
     *
     * @throws IllegalArgumentException if it cannot write the protocol version that the options name
     */
    Encoder newEncoder(EncoderOptions options);

    /** {@return the decoder of a new session} */
    Decoder newDecoder(DecoderOptions options);

    /** {@return the single envelope, of version 1, that carries what a receiver says, or an error of either side} */
    byte[] writeControl(Control control, int session, int sequence);

    /**
     * {@return what such an envelope says}
     *
     * @throws W3csException if it is anything else
     */
    Control readControl(byte[] envelope) throws W3csException;

    /** {@return the content of a Zstandard file; reading it reports cuts and damage as {@link W3csException}} */
    InputStream openZstandard(InputStream file) throws IOException;

    /**
     * {@return a stream that compresses into a Zstandard file, and closes the file when it is closed}
     *
     * @throws IOException if this codec writes no such files
     */
    default OutputStream createZstandard(OutputStream file) throws IOException {
        throw new IOException("the " + name() + " codec cannot write Zstandard files");
    }

    /** {@return the codecs that are installed, the preferred one first} */
    static List<Codec> available() {
        List<Codec> codecs = new ArrayList<>();
        ServiceLoader.load(Codec.class).forEach(codecs::add);
        codecs.sort(Comparator.comparingInt(Codec::priority).reversed());
        return codecs;
    }

    /**
     * {@return the best codec that is installed}
     *
     * @throws IllegalStateException if there is none
     */
    static Codec preferred() {
        List<Codec> codecs = available();
        if (codecs.isEmpty()) {
            throw new IllegalStateException("no W3CS codec is installed: depend on io.github.w3cs:w3cs-codec-fast");
        }
        return codecs.get(0);
    }

    /**
     * {@return the codec of this name}
     *
     * @throws IllegalArgumentException naming those that are installed
     */
    static Codec named(String name) {
        List<String> names = new ArrayList<>();
        for (Codec codec : available()) {
            if (codec.name().equals(name)) {
                return codec;
            }
            names.add(codec.name());
        }
        throw new IllegalArgumentException("there is no codec '" + name + "'; choose from " + names);
    }
}
