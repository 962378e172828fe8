package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.transport.Checks.present;
import static io.github.w3cs.reference.transport.Checks.require;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.reference.v1.Calls;
import io.github.w3cs.reference.v1.Resources;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes commands from their parts: rule 15.1. */
final class CommandMaker {
    private final Resources.View resources;
    private final FrameTextures textures;
    private final Budget budget;
    private final StateBuilder state = State.builder();

    CommandMaker(Resources.View resources, FrameTextures textures, Budget budget) {
        this.textures = textures;
        this.resources = resources;
        this.budget = budget;
    }

    List<Command> make(Unit unit) throws W3csException, Drop {
        List<Command> commands = new ArrayList<>();
        Unit.CommandParts previous = new Unit.CommandParts();
        for (Unit.CommandParts command : unit.commands) {
            for (int part = Parts.FIRST_STATE; part < Parts.END; part++) {
                if (!Objects.equals(command.parts[part], previous.parts[part])) {
                    load(Parts.kind(part), (Entry.Table) command.parts[part]);
                }
            }
            bind((Entry.Table) command.parts[Parts.BINDINGS]);
            try {
                commands.add(call(command.parts));
            } catch (IllegalArgumentException e) { // how the types of a frame refuse what 8.5 to 8.7 do
                throw new W3csException(Rule.COMMAND_CALL, String.valueOf(e.getMessage()));
            }
            previous = command;
        }
        return commands;
    }

    private void load(StateKind kind, Entry.@Nullable Table table) {
        state.load(State.DEFAULT.table(kind));
        if (table != null) {
            table.slots.forEach((slot, set) -> state.set(kind, slot, set.words, 0));
        }
    }

    private void bind(Entry.@Nullable Table bindings) throws W3csException, Drop {
        for (int stage = 0; stage < State.SAMPLERS; stage++) {
            long id = bindings == null ? 0 : Integer.toUnsignedLong(bindings.word(stage));
            state.texture(stage, id == 0 ? null : textures.find(id));
        }
        state.vertexShader(shader(bindings, Parts.VERTEX_SHADER)).pixelShader(shader(bindings, Parts.PIXEL_SHADER));
        require(
                bindings == null || bindings.slots.higherKey(Parts.PIXEL_SHADER) == null,
                Rule.COMMAND_CALL,
                "a command binds a slot that does not exist");
    }

    /** Rule 13.3. */
    private @Nullable Blob shader(Entry.@Nullable Table bindings, int slot) throws Drop {
        long id = bindings == null ? 0 : Integer.toUnsignedLong(bindings.word(slot));
        return id == 0 ? null : Drop.unlessPresent(resources.blob(id), DropReason.MISSING_UNIT);
    }

    private Command call(@Nullable Entry[] parts) throws W3csException {
        Entry.Table call = present((Entry.Table) parts[Parts.CALL], Rule.COMMAND_CALL, "a command has no call");
        if (call.word(0) != Opcode.DRAW_PRIMITIVE.id()) {
            IntStream arguments = IntStream.iterate(1, slot -> slot + 1).map(call::word);
            return Calls.command(call.word(0), arguments.iterator(), state.build(), Rule.COMMAND_CALL);
        }
        PrimitiveType primitive = present(
                D3dValue.find(PrimitiveType.values(), call.word(1)),
                Rule.COMMAND_CALL,
                "primitive type " + call.word(1) + " is unknown");
        VertexLayout layout = call.word(2) == 0 ? declared(call) : VertexLayout.of(call.word(2), call.word(3));
        int minVertex = call.word(4);
        Blob vertices =
                parts[Parts.VERTICES] instanceof Entry.Vertices entry ? unpadded(entry, layout.stride()) : Blob.EMPTY;
        Indices indices =
                parts[Parts.INDICES] instanceof Entry.IndexList entry ? shifted(entry.indices, minVertex) : null;
        return new Draw(state.build(), primitive, layout, vertices, indices, minVertex);
    }

    /** Rule 8.11. */
    private static VertexLayout declared(Entry.Table call) throws W3csException {
        int count = call.word(5);
        require(
                count >= 1 && count <= VertexElement.MAX_COUNT,
                Rule.COMMAND_CALL,
                "a draw cannot have " + count + " elements");
        return VertexLayout.declared(
                IntStream.range(0, count)
                        .mapToObj(i -> VertexElement.ofWord(call.word(6 + i)))
                        .toList(),
                call.word(3));
    }

    private Blob unpadded(Entry.Vertices entry, int stride) throws W3csException {
        int rowBytes = entry.bytes.size() / entry.rows;
        require(
                rowBytes == Math.ceilDiv(stride, Integer.BYTES) * Integer.BYTES,
                Rule.COMMAND_CALL,
                "rows of " + rowBytes + " bytes do not suit a stride of " + stride);
        if (rowBytes == stride) {
            return entry.bytes;
        }
        budget.spend(entry.bytes.size());
        ByteBuffer vertices = ByteBuffer.allocate(entry.rows * stride);
        for (int row = 0; row < entry.rows; row++) {
            vertices.put(entry.bytes.backingArray(), row * rowBytes, stride);
        }
        return Blob.adopt(vertices.array());
    }

    private Indices shifted(Indices indices, int minVertex) throws W3csException {
        if (minVertex == 0) {
            return indices;
        }
        budget.spend(indices.blob().size());
        long end = 1L << (Byte.SIZE * indices.format().bytes());
        require(
                indices.highest() + Integer.toUnsignedLong(minVertex) < end || indices.count() == 0,
                Rule.COMMAND_CALL,
                "indices do not fit their format");
        return Indices.of(
                indices.format(),
                IntStream.range(0, indices.count())
                        .map(i -> indices.get(i) + minVertex)
                        .toArray());
    }
}
