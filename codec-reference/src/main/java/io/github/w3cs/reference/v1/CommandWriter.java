package io.github.w3cs.reference.v1;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.reference.transport.Bytes;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.W3csException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the state changes and commands of one frame. Blobs are defined elsewhere. */
final class CommandWriter {
    private final RecordBatch out;
    private final LiveResources resources;
    private final Map<Blob, Integer> blobIds;
    private State state = State.DEFAULT;
    private @Nullable VertexLayout layout;
    private @Nullable IndexFormat indexFormat;

    /** Writes records that follow a FRAME_STATE. */
    CommandWriter(RecordBatch out, LiveResources resources, Map<Blob, Integer> blobIds) {
        this.out = out;
        this.resources = resources;
        this.blobIds = blobIds;
    }

    void write(Command command) throws W3csException {
        if (command instanceof Load load) {
            changeState(state.toBuilder().texture(0, load.texture()).build());
        } else if (command.usesState()) {
            changeState(command.state());
        }
        if (command instanceof Draw draw) {
            write(draw);
        } else {
            int[] words = Calls.words(command);
            out.add(Objects.requireNonNull(Opcode.find(words[0])), Arrays.copyOfRange(words, 1, words.length));
        }
    }

    private void changeState(State next) throws W3csException {
        if (!Arrays.stream(StateKind.values())
                .allMatch(kind -> kind.holdsSurfaces() || next.table(kind).covers(state.table(kind)))) {
            out.add(Opcode.FRAME_STATE, FrameRecordReader.STATE_VERSION); // rule 8.1: the one way to unset such a slot
            state = State.DEFAULT;
            layout = null;
            indexFormat = null;
        }
        for (StateKind kind : StateKind.values()) {
            StateTable before = state.table(kind);
            StateTable after = next.table(kind);
            for (int entry = 0; entry < before.size(); entry++) {
                if (after.find(before.slot(entry)) < 0) { // rule 8.12
                    out.add(Opcode.setterOf(kind), Arrays.copyOf(new int[] {before.slot(entry)}, 1 + kind.words()));
                }
            }
            for (int entry = 0; entry < after.size(); entry++) {
                int earlier = before.find(after.slot(entry));
                if (earlier < 0 || !after.sameEntry(entry, before, earlier)) {
                    set(after, entry);
                }
            }
        }
        for (int stage = 0; stage < State.SAMPLERS; stage++) {
            if (!Objects.equals(state.texture(stage), next.texture(stage))) {
                boolean ofShaders = stage >= State.STAGES;
                out.add(
                        ofShaders ? Opcode.SET_SHADER_TEXTURE : Opcode.SET_TEXTURE,
                        ofShaders ? stage - State.STAGES : stage,
                        resources.idOf(next.texture(stage)),
                        ResourceWriter.GENERATION);
            }
        }
        if (!Objects.equals(state.vertexShader(), next.vertexShader())) {
            out.add(Opcode.SET_VERTEX_SHADER, idOf(next.vertexShader()));
        }
        if (!Objects.equals(state.pixelShader(), next.pixelShader())) {
            out.add(Opcode.SET_PIXEL_SHADER, idOf(next.pixelShader()));
        }
        state = next;
    }

    private void set(StateTable table, int entry) throws W3csException {
        StateKind kind = table.kind();
        int[] key = {kind.unit(table.slot(entry)), kind.id(table.slot(entry))};
        Bytes body = new Bytes().words(Arrays.copyOfRange(key, key.length - kind.keyWords(), key.length));
        for (int word = 0; word < kind.words(); word++) {
            body.words(table.word(entry, word));
        }
        out.add(Opcode.setterOf(kind), body);
    }

    private void write(Draw draw) throws W3csException {
        if (draw.layout().isDeclared() && !draw.layout().equals(layout)) {
            int[] elements = draw.layout().elements().stream()
                    .mapToInt(VertexElement::word)
                    .toArray();
            out.add(
                    Opcode.SET_VERTEX_DECLARATION,
                    new Bytes().words(elements.length).words(elements));
        } else if (layout == null || layout.fvf() != draw.layout().fvf()) {
            out.add(Opcode.SET_FVF, draw.layout().fvf());
        }
        if (layout == null || layout.stride() != draw.layout().stride()) {
            out.add(
                    Opcode.SET_STREAM_SOURCE,
                    0,
                    resources.idOf(LiveResources.VERTEX_BUFFER),
                    ResourceWriter.GENERATION,
                    0,
                    draw.layout().stride());
        }
        layout = draw.layout();
        Indices indices = draw.indices();
        if (indices == null) {
            out.add(Opcode.DRAW_PRIMITIVE, draw.primitive().id(), 0, draw.primitiveCount(), idOf(draw.vertices()));
            return;
        }
        if (indexFormat != indices.format()) {
            indexFormat = indices.format();
            out.add(Opcode.SET_INDICES, resources.idOf(indexFormat), ResourceWriter.GENERATION);
        }
        // A base vertex of -minVertex puts the slice at the start of the buffer.
        out.add(
                Opcode.DRAW_INDEXED_PRIMITIVE,
                draw.primitive().id(),
                -draw.minVertex(),
                draw.minVertex(),
                draw.vertexCount(),
                0,
                draw.primitiveCount(),
                idOf(draw.vertices()),
                idOf(indices.blob()));
    }

    private int idOf(@Nullable Blob blob) {
        return blob == null ? 0 : Objects.requireNonNull(blobIds.get(blob));
    }
}
