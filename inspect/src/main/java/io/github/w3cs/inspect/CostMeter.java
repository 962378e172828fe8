package io.github.w3cs.inspect;

import io.github.w3cs.codec.Inspector;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.inspect.wire.Purpose;
import io.github.w3cs.inspect.wire.RecordFields;
import io.github.w3cs.inspect.wire.WireShare;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordField;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Watches the fast decoder, and puts a stream's bytes down to commands and textures.
 *
 * {@snippet :
 * CostMeter meter = new CostMeter();
 * try (FrameReader reader = FrameReader.open(file, Codec.preferred(), DecoderOptions.defaults().withInspector(meter))) {
 *     Frame frame = reader.next();
 *     double bytes = meter.take(frame).command(1);
 * }
 * }
 */
public final class CostMeter implements Inspector {
    /** Bounds what waits to be claimed: a decoder gives out only a few frames at once, and geometry is drawn soon. */
    private static final int MOST_FRAMES = 256;

    private static final int MOST_BLOBS = 1 << 16;

    /** A frame's bytes as they are told. */
    private static final class Tally {
        final int number;
        final long total;
        final Map<Integer, Double> textures;
        float[] commands = new float[64];

        Tally(int number, long total, Map<Integer, Double> textures) {
            this.number = number;
            this.total = total;
            this.textures = textures;
        }

        void add(int index, double bytes) {
            commands = index < commands.length ? commands : Arrays.copyOf(commands, 2 * index);
            commands[index] += (float) bytes;
        }
    }

    private final WireShare share = new WireShare();
    private final Deque<Tally> tallies = new ArrayDeque<>();
    private final Map<Integer, Double> blobsById = new LinkedHashMap<>();

    /** Version 2's definitions, by size and CRC, so that no content is held. */
    private final Map<Long, Double> definitions = new LinkedHashMap<>();

    private Map<Integer, Double> textures = new HashMap<>();
    private boolean texturesShared;
    private long sinceFrame;
    private boolean inFrame;
    private boolean defining;
    private double definition;
    private int command;

    /** Starts before the first message of a stream. */
    public CostMeter() {}

    /**
     * {@return the cost of a frame that the decoder has just given out} Ask once for each frame, in order.
     *
     * @throws IllegalStateException if this meter has not seen the frame
     */
    public Cost take(Frame frame) {
        for (Tally tally; (tally = tallies.poll()) != null; ) {
            if (tally.number == frame.number()) {
                float[] commands =
                        Arrays.copyOf(tally.commands, frame.commands().size());
                for (int i = 0; i < commands.length && !definitions.isEmpty(); i++) {
                    if (frame.commands().get(i) instanceof Draw draw) {
                        Indices indices = draw.indices();
                        commands[i] += (float) (claim(definitions, keyOf(draw.vertices()))
                                + (indices == null ? 0 : claim(definitions, keyOf(indices.blob()))));
                    }
                }
                return new Cost(tally.total, commands, tally.textures);
            }
        }
        throw new IllegalStateException("this meter has not watched frame " + Integer.toUnsignedString(frame.number()));
    }

    @Override
    public void message(MessageInfo message) {
        share.message(message);
        sinceFrame += message.wireBytes();
        inFrame = message.header().kind() == MessageKind.FRAME;
        if (inFrame) {
            if (tallies.size() == MOST_FRAMES) {
                tallies.remove();
            }
            tallies.add(new Tally(message.header().frameNumber(), sinceFrame, textures));
            texturesShared = true;
            sinceFrame = 0;
            command = 0;
        }
    }

    @Override
    public void record(int id, int flags, Blob payload) {
        share.record(id, payload);
        Opcode opcode = Opcode.find(id);
        if (opcode == null || payload.size() < opcode.fixedBytes()) {
            return;
        }
        double bytes = (Opcode.HEADER_BYTES + payload.size()) * share.ofRecord();
        switch (Purpose.of(opcode)) {
            case BLOB -> hold(blobsById, RecordFields.word(opcode, payload, "id"), bytes);
            case NEW_TEXTURE -> ownTextures().put(RecordFields.word(opcode, payload, "id"), bytes);
            case TEXELS ->
                ownTextures()
                        .merge(
                                RecordFields.word(opcode, payload, "id"),
                                bytes + claimBlobs(opcode, payload),
                                Double::sum);
            case STATE -> charge(bytes + claimBlobs(opcode, payload));
            case DRAW, CLEAR, TRANSFER -> {
                charge(bytes + claimBlobs(opcode, payload));
                command++;
            }
            case RESOURCE -> {}
        }
    }

    @Override
    public void unit(UnitInfo unit) {
        share.unit(unit);
        defining = unit.definitions();
        definition = 0;
    }

    @Override
    public void command(int index) {
        command = index;
    }

    @Override
    public void spent(String source, String predictor, double bytes) {
        if (defining) {
            definition += bytes * share.ofUnit();
        } else {
            charge(bytes * share.ofUnit());
        }
    }

    @Override
    public void defined(@Nullable Blob content) {
        if (content != null) {
            hold(definitions, keyOf(content), definition);
        }
        definition = 0;
    }

    private void charge(double bytes) {
        if (inFrame && !tallies.isEmpty()) {
            tallies.getLast().add(command, bytes);
        }
    }

    private double claimBlobs(Opcode opcode, Blob payload) {
        double bytes = 0;
        for (RecordField field : opcode.fields()) {
            if (field.name().equals("blob") || field.name().endsWith("Blob")) {
                bytes += claim(blobsById, RecordFields.word(opcode, payload, field.name()));
            }
        }
        return bytes;
    }

    private Map<Integer, Double> ownTextures() {
        textures = texturesShared ? new HashMap<>(textures) : textures;
        texturesShared = false;
        return textures;
    }

    private static long keyOf(Blob blob) {
        return (long) blob.size() << Integer.SIZE | Integer.toUnsignedLong(blob.crc32());
    }

    private static <K> void hold(Map<K, Double> waiting, K key, double bytes) {
        waiting.merge(key, bytes, Double::sum);
        if (waiting.size() > MOST_BLOBS) {
            waiting.remove(waiting.keySet().iterator().next());
        }
    }

    private static <K> double claim(Map<K, Double> waiting, K key) {
        Double bytes = waiting.remove(key);
        return bytes == null ? 0 : bytes;
    }
}
