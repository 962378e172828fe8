package io.github.w3cs.fuzz;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Whole sessions that are valid in every layer, but where the input chooses to damage them. */
final class Sessions {
    private static final List<Integer> ROLES = List.of(0, 0, Envelope.GEOMETRY_ANCHOR, Envelope.KEYFRAME);

    private Sessions() {}

    static int run(Choices input) {
        Limits limits = Comparison.LIMITS;
        if (input.oneIn(3)) {
            Limit limit = input.oneOf(List.of(
                    Limit.RECORDS,
                    Limit.DRAWS,
                    Limit.RESOURCES,
                    Limit.TEXTURE_SIZE,
                    Limit.STORAGE_BYTES,
                    Limit.BLOB_BYTES,
                    Limit.BUFFER_BYTES));
            limits = limits.with(limit, 1 + input.u8() * input.below(16));
        }
        Map<Digest, Blob> served = new HashMap<>();
        BundleStore fetched = BundleStore.in(new HashMap<>());
        List<byte[]> envelopes = envelopes(input, served);
        try (Comparison decoders =
                new Comparison(Comparison.OPTIONS.withLimits(limits).withBundles(fetched))) {
            for (int i = 0; i < envelopes.size(); i++) {
                decoders.accept(envelopes.get(i));
                if (i % 4 == 3) {
                    served.forEach(fetched::put);
                    decoders.retryBundle();
                }
            }
            return decoders.finish();
        }
    }

    static int blobs(Choices input) {
        RecordGenerator records = new RecordGenerator(input);
        Sender sender = new Sender(1);
        while (input.hasMore()) {
            sender.frame(
                    input.oneOf(ROLES),
                    new Payload().words(0).bytes(records.deltas()).toArray());
        }
        return Comparison.decode(Comparison.OPTIONS, sender.envelopes());
    }

    static List<byte[]> envelopes(Choices input) {
        return envelopes(input, new HashMap<>());
    }

    private static List<byte[]> envelopes(Choices input, Map<Digest, Blob> served) {
        RecordGenerator records = new RecordGenerator(input);
        Sender sender = new Sender(1).reliable(MessageKind.RESOURCE, 0, records.resources());
        while (input.hasMore()) {
            switch (input.below(10)) {
                case 0, 1, 2 -> sender.reliable(MessageKind.RESOURCE, 0, records.resources());
                case 3 -> sendBundle(input, Blob.adopt(records.bundle()), sender, served);
                default ->
                    sender.frame(
                            input.oneOf(ROLES),
                            new Payload()
                                    .words(sender.lastReliable())
                                    .bytes(records.frame())
                                    .toArray());
            }
            List<byte[]> sent = sender.envelopes();
            if (input.oneIn(4)) { // the newest message overtakes others
                sent.add(sent.size() - 1 - input.below(Math.min(4, sent.size())), sent.removeLast());
            }
        }
        return sender.envelopes();
    }

    private static void sendBundle(Choices input, Blob bundle, Sender sender, Map<Digest, Blob> served) {
        Digest digest = Digest.of(bundle);
        Payload payload = new Payload().bytes(digest.bytes().backingArray());
        boolean byReference = input.oneIn(3);
        served.put(digest, bundle);
        payload = byReference ? payload.words(bundle.size()) : payload.bytes(bundle.backingArray());
        sender.reliable(
                byReference ? MessageKind.RESOURCE_REFERENCE : MessageKind.RESOURCE_BUNDLE,
                0,
                input.sometimesDamaged(payload.toArray(), 32));
    }
}
