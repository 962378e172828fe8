package io.github.w3cs.fast.v2;

import io.github.w3cs.fast.v2.Calls.DrawCall;
import io.github.w3cs.fast.v2.format.Entry;
import io.github.w3cs.fast.v2.format.IndexEntry;
import io.github.w3cs.fast.v2.format.Malformed;
import io.github.w3cs.fast.v2.format.OpenUnit;
import io.github.w3cs.fast.v2.format.Parts;
import io.github.w3cs.fast.v2.format.TableEntry;
import io.github.w3cs.fast.v2.format.Unit;
import io.github.w3cs.fast.v2.format.VertexEntry;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes the commands of a frame from the parts that its unit lists, and checks them. */
final class CommandBuilder {
    private final StateBuilder state = State.builder();

    /** No slot of the bindings from this one on has been set in the frame. */
    private int boundSlots;

    List<Command> build(OpenUnit open, IntFunction<Texture> textures, IntFunction<Blob> shaders) {
        Unit unit = open.unit;
        List<Command> commands = new ArrayList<>(unit.commands());
        state.load(State.DEFAULT);
        boundSlots = 0;
        for (int command = 0; command < unit.commands(); command++) {
            int changes = unit.changes(command);
            for (int rest = changes & (-1 << Parts.FIRST_STATE); rest != 0; rest &= rest - 1) {
                int part = Integer.numberOfTrailingZeros(rest);
                state.load(table(part, (TableEntry) unit.part(command, part)));
            }
            if ((changes & (1 << Parts.BINDINGS)) != 0) {
                bind((TableEntry) unit.part(command, Parts.BINDINGS), textures, shaders);
            }
            try {
                commands.add(command(unit, command, open));
            } catch (IllegalArgumentException e) {
                throw new Malformed(Rule.COMMAND_CALL, "command " + command + ": " + e.getMessage());
            }
        }
        return commands;
    }

    private static StateTable table(int part, @Nullable TableEntry entry) {
        StateKind kind = Parts.kind(part);
        if (entry == null) {
            return State.DEFAULT.table(kind);
        } else if (entry.built instanceof StateTable table) {
            return table;
        }
        StateTable table = StateTable.adopt(kind, entry.cells);
        entry.built = table;
        return table;
    }

    private void bind(@Nullable TableEntry bindings, IntFunction<Texture> textures, IntFunction<Blob> shaders) {
        int[] cells = bindings == null ? new int[0] : bindings.cells;
        int at = 0;
        int slot = 0;
        for (; slot <= Parts.PIXEL_SHADER && (at < cells.length || slot < boundSlots); slot++) {
            int id = at < cells.length && cells[at] == slot ? cells[(at += 2) - 1] : 0;
            if (slot < Parts.VERTEX_SHADER) {
                state.texture(slot, id == 0 ? null : textures.apply(id));
            } else if (slot == Parts.VERTEX_SHADER) {
                state.vertexShader(id == 0 ? null : shaders.apply(id));
            } else {
                state.pixelShader(id == 0 ? null : shaders.apply(id));
            }
        }
        boundSlots = slot;
        Malformed.check(at == cells.length, Rule.COMMAND_CALL, "a command binds a slot that does not exist");
    }

    private Command command(Unit unit, int command, OpenUnit open) {
        if (!(unit.part(command, Parts.CALL) instanceof TableEntry call)) {
            throw new IllegalArgumentException("it has no call");
        }
        if (call.built instanceof DrawCall draw) {
            return draw(draw, unit.part(command, Parts.VERTICES), unit.part(command, Parts.INDICES), open);
        }
        if (call.word(0) != Calls.DRAW) {
            return Calls.command(state.build(), call::word);
        }
        call.built = Calls.draw(call::word);
        return command(unit, command, open);
    }

    private Draw draw(DrawCall call, @Nullable Entry vertices, @Nullable Entry indices, OpenUnit open) {
        Blob blob = vertices instanceof VertexEntry entry
                ? unpadded(entry, call.layout().stride(), open)
                : Blob.EMPTY;
        Indices shifted = null;
        if (indices instanceof IndexEntry entry) {
            open.spend(call.minVertex() == 0 ? 0 : entry.indices.blob().size());
            if (entry.shift != call.minVertex()) {
                entry.shifted = Rebase.shifted(entry.indices, call.minVertex());
                entry.shift = call.minVertex();
            }
            shifted = entry.shifted;
        }
        return new Draw(state.build(), call.primitive(), call.layout(), blob, shifted, call.minVertex());
    }

    /** Rows are whole words, which a stride need not be. */
    private static Blob unpadded(VertexEntry entry, int stride, OpenUnit open) {
        int padded = Integer.BYTES * entry.shape.stride();
        if (padded == stride) {
            return entry.blob();
        } else if (padded < stride || padded >= stride + Integer.BYTES) {
            throw new IllegalArgumentException("its vertices have " + padded + " bytes, but its stride is " + stride);
        }
        open.spend(entry.blob().size());
        byte[] bytes = new byte[entry.rows * stride];
        for (int row = 0; row < entry.rows; row++) {
            System.arraycopy(entry.blob().backingArray(), row * padded, bytes, row * stride, stride);
        }
        return Blob.adopt(bytes);
    }
}
