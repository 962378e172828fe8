package io.github.w3cs.tck.testee;

import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Limits;
import java.util.List;
import java.util.Set;

/** What the kit asks of a codec in any language. It has one decoder and one encoder open at a time. */
public interface Testee extends AutoCloseable {
    /** One session of its decoder. */
    interface Decoding extends AutoCloseable {
        List<Outcome> accept(byte[] envelope);

        /** Puts a bundle's records in the store, and looks again for the one that is needed. */
        List<Outcome> supply(Blob bundle);

        List<Outcome> finish();

        @Override
        void close();
    }

    String name();

    /** See {@link Feature}. */
    Set<String> features();

    Decoding newDecoder(Limits limits, List<Blob> bundles);

    /** The frames and faults of a whole file, with none marked fatal. */
    List<Outcome> read(Blob file, Limits limits);

    /** The syntax elements that a new decoder reads on taking the last of these envelopes; none if it does not tell. */
    List<Element> trace(Limits limits, List<Blob> bundles, List<byte[]> envelopes);

    /** Its own words for the last refusal, or nothing. */
    String lastRemark();

    Encoder newEncoder(EncoderOptions options);

    byte[] writeControl(Control control, int session, int sequence);

    /** What a receiver's envelope says, or its refusal. */
    Outcome readControl(byte[] envelope);

    @Override
    void close();
}
