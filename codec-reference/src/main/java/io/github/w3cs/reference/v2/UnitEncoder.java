package io.github.w3cs.reference.v2;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fallbacks;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.reference.transport.Bytes;
import io.github.w3cs.reference.transport.Checks;
import io.github.w3cs.reference.v1.Clears;
import io.github.w3cs.reference.v1.FrameEncoder;
import io.github.w3cs.reference.v1.LiveResources;
import io.github.w3cs.reference.v1.ResourceWriter;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The simplest valid version 2: a frame defines all that it draws, predicts nothing and leaves no history. If that is
 * too large, its geometry goes before it in definition units.
 */
public final class UnitEncoder implements FrameEncoder {
    /** Half of what a header can count, which leaves room for the units of any one frame. */
    private static final int MOST_SERIALS = 1 << 27;

    private final Limits limits;

    private int epoch;
    private int nextSerial;

    /** Starts a session. */
    public UnitEncoder(EncoderOptions options) {
        limits = options.limits();
    }

    /** {@return whether a unit can say all of a frame; any other goes as records, by rule 13.1} */
    public static boolean canSay(Frame frame) {
        return Set.of(Capability.CLEAR_RECTANGLES).containsAll(Fallbacks.neededBy(frame))
                && frame.draws().stream().allMatch(draw -> draw.vertexCount() <= Entry.MAX_ROWS);
    }

    @Override
    public boolean needsRecovery() {
        return nextSerial >= MOST_SERIALS;
    }

    @Override
    public Set<Object> resourcesOf(Frame frame) {
        return LiveResources.texturesOf(frame);
    }

    @Override
    public byte[] encode(Frame frame, FrameRole role, LiveResources textures, int capacity, ResourceWriter reliable)
            throws W3csException {
        limits.check(Limit.RECORDS, frame.commands().size());

        List<List<@Nullable Content>> commands = frame.commands().stream()
                .map(command -> parts(command, textures))
                .toList();
        long copiedBytes =
                frame.draws().stream().mapToLong(UnitEncoder::copiedBytes).sum();
        boolean isRecovery = role == FrameRole.RECOVERY;
        Batch batch = new Batch(isRecovery ? (epoch + 1) % MOST_SERIALS : epoch, isRecovery ? 0 : nextSerial, reliable);

        byte[] unit;
        try {
            unit = fitting(batch.newUnit().frame(commands, Map.of(), copiedBytes), capacity);
        } catch (W3csException tooLarge) {
            List<Content> geometry = commands.stream()
                    .flatMap(parts -> parts.subList(Parts.INDICES, Parts.FIRST_STATE).stream())
                    .flatMap(Stream::ofNullable)
                    .distinct()
                    .toList();
            batch.define(geometry);
            unit = fitting(batch.newUnit().frame(commands, batch.names, copiedBytes), capacity);
        }

        epoch = batch.epoch;
        nextSerial = batch.serial + 1;
        return unit;
    }

    /** The units of one frame. */
    private final class Batch {
        private final int epoch;
        private final int firstSerial;
        private final ResourceWriter reliable;
        private final Map<Content, UnitWriter.Name> names = new HashMap<>();
        private int serial;
        private long historyBytes;
        private long waitingBytes;

        Batch(int epoch, int firstSerial, ResourceWriter reliable) {
            this.epoch = epoch;
            this.firstSerial = firstSerial;
            this.reliable = reliable;
            this.serial = firstSerial;
        }

        UnitWriter newUnit() {
            return new UnitWriter(epoch, serial, limits);
        }

        /** Sends geometry in one unit, or if that is too large, each half in turn. */
        void define(List<Content> geometry) throws W3csException {
            UnitWriter writer = newUnit();
            byte[] unit;
            try {
                unit = fitting(writer.definitions(geometry, firstSerial), reliable.capacity() - Opcode.HEADER_BYTES);
            } catch (W3csException tooLarge) {
                if (geometry.size() <= 1) {
                    throw tooLarge;
                }
                define(geometry.subList(0, geometry.size() / 2));
                define(geometry.subList(geometry.size() / 2, geometry.size()));
                return;
            }
            historyBytes += Unit.OVERHEAD
                    + geometry.stream()
                            .mapToLong(content -> Unit.PLACE_COST + content.cost())
                            .sum();
            limits.check(Limit.HISTORY_BYTES, historyBytes);
            waitingBytes += (long) unit.length + Limit.BLOB_OVERHEAD;
            limits.check(Limit.PENDING_BYTES, waitingBytes);
            reliable.add(Opcode.DEFINE_UNIT, new Bytes().bytes(unit));
            names.putAll(writer.names());
            serial++;
        }
    }

    private static byte[] fitting(byte[] unit, int capacity) throws W3csException {
        Checks.require(
                unit.length <= capacity,
                Rule.LIMIT_MESSAGE,
                "a unit needs more than the " + capacity + " bytes that the peer takes");
        return unit;
    }

    private static List<@Nullable Content> parts(Command command, LiveResources textures) {
        List<@Nullable Content> parts = Arrays.<@Nullable Content>asList(new Content[Parts.END]);
        State state = command.state();
        parts.set(
                Parts.BINDINGS,
                Content.Table.ofWords(IntStream.range(0, State.STAGES)
                        .map(stage -> textures.idOf(state.texture(stage)))
                        .toArray()));
        for (int part = Parts.FIRST_STATE; part < Parts.END; part++) {
            StateTable table = state.table(Parts.kind(part));
            parts.set(part, table.size() == 0 ? null : Content.Table.of(table));
        }
        switch (command) {
            case Clear clear -> parts.set(Parts.CALL, Content.Table.ofWords(Clears.words(clear)));
            case Draw draw -> {
                VertexLayout layout = draw.layout();
                Indices indices = draw.indices();
                parts.set(
                        Parts.CALL,
                        Content.Table.ofWords(
                                Opcode.DRAW_PRIMITIVE.id(),
                                draw.primitive().id(),
                                layout.fvf(),
                                layout.stride(),
                                draw.minVertex()));
                parts.set(Parts.INDICES, indices == null ? null : Content.IndexList.of(indices, draw.minVertex()));
                parts.set(
                        Parts.VERTICES,
                        draw.vertexCount() == 0 ? null : Content.Vertices.of(draw.vertices(), layout.stride()));
            }
            default -> throw new UnsupportedOperationException("surfaces and queries are not supported");
        }
        return parts;
    }

    /** {@return what a draw counts under rule 13.6 besides its entries} */
    private static long copiedBytes(Draw draw) {
        Indices indices = draw.indices();
        int stride = draw.layout().stride();
        long padded = (long) draw.vertexCount() * Math.ceilDiv(stride, Integer.BYTES) * Integer.BYTES;
        return (stride % Integer.BYTES == 0 ? 0 : padded)
                + (indices == null || draw.minVertex() == 0 ? 0 : indices.blob().size());
    }
}
