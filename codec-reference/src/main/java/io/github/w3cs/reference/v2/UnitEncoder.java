package io.github.w3cs.reference.v2;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.reference.transport.Bytes;
import io.github.w3cs.reference.transport.Checks;
import io.github.w3cs.reference.v1.Calls;
import io.github.w3cs.reference.v1.FrameEncoder;
import io.github.w3cs.reference.v1.LiveResources;
import io.github.w3cs.reference.v1.ResourceWriter;
import io.github.w3cs.reference.v1.SentBlobs;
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
    private final SentBlobs blobs;

    private int epoch;
    private int nextSerial;

    /** Starts a session. */
    public UnitEncoder(EncoderOptions options, SentBlobs blobs) {
        this.blobs = blobs;
        limits = options.limits();
    }

    /** {@return whether a unit can say all of a frame; any other goes as records, by rule 13.1} */
    public static boolean canSay(Frame frame) {
        return frame.draws().stream().allMatch(draw -> draw.vertexCount() <= Entry.MAX_ROWS);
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
        Set<Blob> needed = SentBlobs.shadersOf(frame);
        boolean holdsShaders = blobs.reliable().keySet().containsAll(needed);
        Map<Blob, Integer> shaders = holdsShaders ? blobs.reliable() : blobs.number(needed);
        if (!holdsShaders) {
            blobs.replaceReliable(shaders, reliable);
        }

        List<List<@Nullable Content>> commands = frame.commands().stream()
                .map(command -> parts(command, textures, shaders))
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

        blobs.sent(holdsShaders ? Map.of() : shaders, shaders);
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

    private static List<@Nullable Content> parts(Command command, LiveResources textures, Map<Blob, Integer> shaders) {
        List<@Nullable Content> parts = Arrays.<@Nullable Content>asList(new Content[Parts.END]);
        State state = command.state();
        parts.set(
                Parts.BINDINGS,
                Content.Table.ofWords(IntStream.concat(
                                IntStream.range(0, State.SAMPLERS).map(stage -> textures.idOf(state.texture(stage))),
                                Stream.of(state.vertexShader(), state.pixelShader())
                                        .mapToInt(shader -> shader == null ? 0 : shaders.getOrDefault(shader, 0)))
                        .toArray()));
        for (int part = Parts.FIRST_STATE; part < Parts.END; part++) {
            StateTable table = state.table(Parts.kind(part));
            parts.set(part, table.size() == 0 ? null : Content.Table.of(table));
        }
        if (command instanceof Draw draw) {
            Indices indices = draw.indices();
            parts.set(Parts.CALL, Content.Table.ofWords(call(draw)));
            parts.set(Parts.INDICES, indices == null ? null : Content.IndexList.of(indices, draw.minVertex()));
            parts.set(
                    Parts.VERTICES,
                    draw.vertexCount() == 0
                            ? null
                            : Content.Vertices.of(draw.vertices(), draw.layout().stride()));
        } else {
            parts.set(Parts.CALL, Content.Table.ofWords(Calls.words(command)));
        }
        return parts;
    }

    /** Rule 15.1. */
    private static int[] call(Draw draw) {
        VertexLayout layout = draw.layout();
        List<VertexElement> elements = layout.isDeclared() ? layout.elements() : List.of();
        IntStream fields = IntStream.of(
                Opcode.DRAW_PRIMITIVE.id(),
                draw.primitive().id(),
                layout.fvf(),
                layout.stride(),
                draw.minVertex(),
                elements.size());
        return IntStream.concat(fields, elements.stream().mapToInt(VertexElement::word))
                .toArray();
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
