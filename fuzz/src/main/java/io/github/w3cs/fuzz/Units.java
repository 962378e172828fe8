package io.github.w3cs.fuzz;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.reference.v1.ResourceReader;
import io.github.w3cs.reference.v1.Resources;
import io.github.w3cs.reference.v2.PatchReader;
import io.github.w3cs.reference.v2.StreamWriter;
import io.github.w3cs.reference.v2.UnitDecoder;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** Version 2 sessions of made-up units. A reference decoder of its own asks for their values and works out their checks. */
final class Units {
    /** The reliable blob that definitions may adopt. */
    static final int BLOB_ID = 1;

    /** The kinds of state that a unit can hold, but for those of surfaces, which random words would nearly always spoil. */
    private static final int KINDS = 18;

    private static final int UNIT_BYTES = 98_304;
    private static final List<List<Integer>> SHAPES = List.of(List.of(3, 3, 0, 2), List.of(3, 3), List.of(4, 1, 0));

    private final Choices input;
    private final List<Integer> shape;
    private final Limits limits;
    private final Sender sender = new Sender(2);
    private final Resources resources;
    private final UnitDecoder asker;
    /** The units that the asker has opened during the present frame. */
    private final Deque<Improviser> opened = new ArrayDeque<>();

    private int epoch;
    private int serial;
    private int baseSerial = -1;
    private int frames;

    private Units(Choices input) {
        this.input = input;
        shape = input.oneOf(SHAPES);
        limits = input.oneIn(4)
                ? Comparison.LIMITS
                        .with(Limit.HISTORY_BYTES, 3 * UNIT_BYTES + 32 * input.u8())
                        .with(Limit.BLOB_BYTES, 1024 + 8 * input.u8())
                : Comparison.LIMITS;
        resources = new Resources(limits);
        asker = new UnitDecoder(limits, (ignored, contexts, model) -> {
            opened.add(new Improviser(input, shape, new StreamWriter(contexts, model)));
            return opened.getLast();
        });
    }

    static int run(Choices input) throws W3csException {
        Units units = new Units(input);
        BlobGenerator.Definition blob =
                new BlobGenerator(new Choices(new byte[0])).raw(BlobGenerator.LAYOUTS.getFirst(), input.noise(288));
        byte[] records =
                new Payload().record(blob.opcode(), blob.body().toArray()).toArray();
        units.tellAsker(records);
        units.sender.reliable(MessageKind.RESOURCE, 0, records);
        while (input.hasMore()) {
            units.addFrame();
        }
        return Comparison.decode(Comparison.OPTIONS.withLimits(units.limits), units.sender.envelopes());
    }

    private void addFrame() throws W3csException {
        boolean isRecovery = frames++ == 0 || input.oneIn(24);
        if (isRecovery) {
            epoch++;
            baseSerial = -1;
        }
        byte[] definitions = input.oneIn(4) ? header() : null;
        if (definitions != null) {
            tellAsker(new Payload()
                    .record(Opcode.DEFINE_UNIT, withoutValues(definitions))
                    .toArray());
        }
        byte[] frame = header();
        int flags = isRecovery ? Envelope.KEYFRAME : 0;
        Resources.View view = Objects.requireNonNull(resources.asOf(Integer.MAX_VALUE));
        try {
            asker.decode(
                    new Envelope(2, MessageKind.FRAME, flags, 1, frames, frames, 0, 1),
                    withoutValues(frame),
                    view,
                    (commands, cursor) -> new Frame(frames, 1, 1, List.of()));
            baseSerial = serial - 1;
        } catch (W3csException | Drop expected) {
            // The unit is sent as far as it got, and both decoders must fail it alike.
        }
        if (definitions != null && view.takeDefinitionUnit() == null) {
            sender.reliable(
                    MessageKind.RESOURCE,
                    0,
                    new Payload()
                            .record(Opcode.DEFINE_UNIT, withValues(definitions))
                            .toArray());
        }
        sender.frame(
                flags,
                new Payload()
                        .words(sender.lastReliable())
                        .bytes(input.sometimesDamaged(withValues(frame), 32))
                        .toArray());
    }

    private void tellAsker(byte[] records) throws W3csException {
        new ResourceReader(Comparison.OPTIONS, resources, PatchReader::derive)
                .read(Blob.adopt(records), 0, 2, MessageKind.RESOURCE);
        resources.endMessage(1);
    }

    /** {@return the six numbers that start the next unit, each in two bytes} */
    private byte[] header() {
        int baseDistance = baseSerial < 0 || input.oneIn(4) ? 0 : serial - baseSerial;
        int keep = input.oneIn(4) ? Math.min(serial + 1, input.below(4)) : serial + 1;
        Payload header = new Payload();
        for (int number : new int[] {
            epoch,
            serial,
            baseDistance,
            keep,
            input.oneIn(8) ? keep : serial + 1,
            input.oneIn(8) ? input.below(StateKind.values().length + 2) : KINDS
        }) {
            header.u8(number | 0x80).u8(number >> 7);
        }
        serial++;
        return header.toArray();
    }

    private static byte[] withoutValues(byte[] header) {
        return new Payload().bytes(header).words(0).toArray();
    }

    private byte[] withValues(byte[] header) {
        return opened.isEmpty()
                ? withoutValues(header)
                : new Payload()
                        .bytes(header)
                        .bytes(opened.remove().checkAndStream())
                        .toArray();
    }
}
