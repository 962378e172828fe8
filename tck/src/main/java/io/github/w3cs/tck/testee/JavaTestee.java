package io.github.w3cs.tck.testee;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.W3csException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A {@link Codec} in this JVM. */
public final class JavaTestee implements Testee {
    private static final int MARGIN = 5;

    private final Codec codec;
    private final Set<String> features = new TreeSet<>();
    private volatile String remark = "";

    /** A codec that has everything, and each protocol version for which it makes an encoder. */
    public JavaTestee(Codec codec) {
        this(codec, Set.of());
    }

    public JavaTestee(Codec codec, Set<String> lacking) {
        this.codec = codec;
        features.addAll(
                List.of(Feature.DECODE, Feature.FILES, Feature.ENCODE, Feature.CONTROL, Feature.TRACE, Feature.JAVA));
        Arrays.stream(Capability.values()).map(Capability::key).forEach(features::add);
        for (int version = 2; version <= Envelope.NEWEST_VERSION; version++) {
            if (lacking.contains(Feature.ENCODE) || offers(version)) {
                features.add(Feature.protocol(version));
            }
        }
        features.removeAll(lacking);
    }

    private boolean offers(int version) {
        try {
            codec.newEncoder(EncoderOptions.defaults().withProtocol(version)).close();
            return true;
        } catch (IllegalArgumentException cannotWriteIt) {
            return false;
        }
    }

    public Codec codec() {
        return codec;
    }

    @Override
    public String name() {
        return codec.name();
    }

    @Override
    public Set<String> features() {
        return features;
    }

    @Override
    public Decoding newDecoder(Limits limits, List<Blob> bundles) {
        return newDecoder(limits, bundles, Inspector.NONE);
    }

    @Override
    public List<Element> trace(Limits limits, List<Blob> bundles, List<byte[]> envelopes) {
        List<Element> elements = new ArrayList<>();
        Inspector tracer = new Inspector() {
            @Override
            public boolean wantsElements() {
                return true;
            }

            @Override
            public void element(String read, String context, long value, double bits) {
                elements.add(new Element(context, value));
            }
        };
        try (Decoding decoder = newDecoder(limits, bundles, tracer)) {
            for (byte[] envelope : envelopes) {
                elements.clear();
                decoder.accept(envelope);
            }
        }
        return elements;
    }

    private Decoding newDecoder(Limits limits, List<Blob> bundles, Inspector inspector) {
        BundleStore store = BundleStore.in(new HashMap<>());
        bundles.forEach(records -> store.put(Digest.of(records), records));
        Decoder decoder = codec.newDecoder(
                DecoderOptions.defaults().withLimits(limits).withBundles(store).withInspector(inspector));
        return new Decoding() {
            // The envelope lies amid junk and is wiped after the call, as in a buffer that a socket reuses.
            @Override
            public List<Outcome> accept(byte[] envelope) {
                byte[] buffer = new byte[envelope.length + 2 * MARGIN];
                Arrays.fill(buffer, (byte) 0xA5);
                System.arraycopy(envelope, 0, buffer, MARGIN, envelope.length);
                List<Event> events = decoder.accept(buffer, MARGIN, envelope.length);
                Arrays.fill(buffer, (byte) 0x5A);
                return outcomes(events);
            }

            @Override
            public List<Outcome> supply(Blob bundle) {
                store.put(Digest.of(bundle), bundle);
                return outcomes(decoder.retryBundle());
            }

            @Override
            public List<Outcome> finish() {
                return outcomes(decoder.finish());
            }

            @Override
            public void close() {
                decoder.close();
            }
        };
    }

    private List<Outcome> outcomes(List<Event> events) {
        for (Event event : events) {
            if (event instanceof Event.Refused refused) {
                remark = refused.fault().detail();
            }
        }
        return events.stream().map(Outcome::of).toList();
    }

    private Outcome refusal(W3csException fault) {
        remark = fault.detail();
        return new Outcome.Refused(fault.rule(), false);
    }

    @Override
    public List<Outcome> read(Blob file, Limits limits) {
        List<Outcome> outcomes = new ArrayList<>();
        DecoderOptions options = DecoderOptions.defaults().withLimits(limits);
        try (FrameReader reader = new FrameReader(new ByteArrayInputStream(file.backingArray()), codec, options)) {
            while (true) {
                try {
                    Frame frame = reader.next();
                    if (frame == null) {
                        return outcomes;
                    }
                    outcomes.add(new Outcome.Shown(frame));
                } catch (W3csException fault) {
                    outcomes.add(refusal(fault));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String lastRemark() {
        return remark;
    }

    @Override
    public Encoder newEncoder(EncoderOptions options) {
        return codec.newEncoder(options);
    }

    @Override
    public byte[] writeControl(Control control, int session, int sequence) {
        return codec.writeControl(control, session, sequence);
    }

    @Override
    public Outcome readControl(byte[] envelope) {
        try {
            return new Outcome.Received(codec.readControl(envelope));
        } catch (W3csException fault) {
            return refusal(fault);
        }
    }

    @Override
    public void close() {}
}
