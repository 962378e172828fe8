package io.github.w3cs.fast.v1;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.records.CommandWords;
import io.github.w3cs.fast.records.FrameRecords;
import io.github.w3cs.fast.records.ResourceRecords;
import io.github.w3cs.fidelity.Allowance;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the state and command records of a frame, leaving blanks for texture and blob ids. That touches nothing that
 * the decoder holds, so a frame can still be refused afterwards.
 */
final class CommandWriter {
    /** Draws take their bytes from blobs, so one buffer of each kind serves them all. */
    static final int BUFFERS = 3;

    static final int POOL_MANAGED = 1;
    private static final int VERTEX_BUFFER = 1;
    private static final int INDEX16_BUFFER = 2;
    private static final int INDEX32_BUFFER = 3;

    private record Binding(int blankAt, int texture) {}

    private record ShaderBinding(int blankAt, Blob shader) {}

    private final RecordList out = new RecordList();
    private final StateWriter states;
    private final StateBuilder scratch = State.builder();
    private final List<Draw> draws = new ArrayList<>();
    private final List<Texture> textures = new ArrayList<>();
    private final IdentityHashMap<Texture, Integer> textureNumbers = new IdentityHashMap<>();
    private final List<Binding> bindings = new ArrayList<>();
    private final List<ShaderBinding> shaderBindings = new ArrayList<>();
    private final Set<Blob> shaders = new HashSet<>();
    private List<VertexElement> declaration = List.of();
    private int[] drawEnds = new int[256];
    private State state = State.DEFAULT;
    private int fvf;
    private int stride;
    private int indexBuffer;

    CommandWriter(EncoderOptions options) {
        this.states = new StateWriter(out, options.form() == Form.WIRE);
    }

    static void createBuffers(ReliableWriter writer, Limits limits) {
        for (int id = 1; id <= BUFFERS; id++) {
            IndexFormat format = id == INDEX16_BUFFER ? IndexFormat.INDEX16 : IndexFormat.INDEX32;
            writer.record(Opcode.CREATE_BUFFER, 0)
                    .putInt(id)
                    .putInt(1)
                    .putInt(limits.get(Limit.BUFFER_BYTES))
                    .putInt(0)
                    .putInt(id == VERTEX_BUFFER ? 0 : format.id())
                    .putInt(POOL_MANAGED)
                    .putByte(id == VERTEX_BUFFER ? ResourceRecords.VERTEX_BUFFER : ResourceRecords.INDEX_BUFFER);
        }
    }

    /** Writes all that follows the frame's first FRAME_STATE. */
    void write(List<Command> commands) {
        out.clear();
        draws.clear();
        textures.clear();
        textureNumbers.clear();
        bindings.clear();
        shaderBindings.clear();
        shaders.clear();
        forgetState();
        for (Command command : commands) {
            if (command instanceof Load load) {
                reach(scratch.load(state).texture(0, load.texture()).build());
            } else if (command.usesState()) {
                reach(command.state());
            }
            if (command instanceof Draw draw) {
                write(draw);
            } else {
                write(CommandWords.write(command));
            }
        }
    }

    RecordList records() {
        return out;
    }

    List<Draw> draws() {
        return draws;
    }

    Set<Blob> shaders() {
        return shaders;
    }

    /** Returns the textures that are bound, in order of first use. */
    List<Texture> textures() {
        return textures;
    }

    /** Fills the blanks, given the slot of each of the {@link #textures} and the allowance of each draw. */
    void fill(List<TextureTable.Slot> slots, List<Allowance> allowances, GeometryWriter geometry) {
        byte[] bytes = out.bytes().array();
        for (Binding binding : bindings) {
            TextureTable.Slot slot = slots.get(binding.texture());
            Bytes.putInt(bytes, binding.blankAt(), slot.id());
            Bytes.putInt(bytes, binding.blankAt() + Integer.BYTES, slot.generation());
        }
        for (ShaderBinding binding : shaderBindings) {
            Bytes.putInt(bytes, binding.blankAt(), geometry.exact(binding.shader()));
        }
        for (int i = 0; i < draws.size(); i++) {
            Indices indices = draws.get(i).indices();
            int last = drawEnds[i] - Integer.BYTES;
            Bytes.putInt(
                    bytes,
                    indices == null ? last : last - Integer.BYTES,
                    geometry.vertices(draws.get(i), allowances.get(i).aim()));
            if (indices != null) {
                Bytes.putInt(bytes, last, geometry.exact(indices.blob()));
            }
        }
    }

    private void forgetState() {
        state = State.DEFAULT;
        fvf = 0;
        declaration = List.of();
        stride = 0;
        indexBuffer = 0;
    }

    private void reach(State next) {
        if (!StateWriter.canReach(state, next)) {
            out.add(Opcode.FRAME_STATE).putInt(FrameRecords.STATE_VERSION);
            forgetState();
        }
        states.write(state, next);
        bind(Opcode.SET_VERTEX_SHADER, state.vertexShader(), next.vertexShader());
        bind(Opcode.SET_PIXEL_SHADER, state.pixelShader(), next.pixelShader());
        for (int stage = 0; stage < Math.max(state.boundStages(), next.boundStages()); stage++) {
            Texture texture = next.texture(stage);
            if (!Objects.equals(texture, state.texture(stage))) {
                bind(stage, texture);
            }
        }
        state = next;
    }

    private void bind(Opcode setter, @Nullable Blob before, @Nullable Blob shader) {
        if (!Objects.equals(before, shader)) {
            Output record = out.add(setter);
            if (shader != null) {
                shaders.add(shader);
                shaderBindings.add(new ShaderBinding(record.size(), shader));
            }
            record.putInt(0);
        }
    }

    private void bind(int stage, @Nullable Texture texture) {
        Output record = stage < State.STAGES
                ? out.add(Opcode.SET_TEXTURE).putInt(stage)
                : out.add(Opcode.SET_SHADER_TEXTURE).putInt(stage - State.STAGES);
        if (texture != null) {
            Integer number = textureNumbers.putIfAbsent(texture, textures.size());
            bindings.add(new Binding(record.size(), number == null ? textures.size() : number));
            if (number == null) {
                textures.add(texture);
            }
        }
        record.putLong(0);
    }

    private void write(int[] call) {
        Opcode opcode = Objects.requireNonNull(Opcode.find(call[0]));
        Output record = out.add(opcode, Integer.BYTES * (call.length - 1) - opcode.fixedBytes());
        for (int word = 1; word < call.length; word++) {
            record.putInt(call[word]);
        }
    }

    private void write(Draw draw) {
        if (draw.layout().isDeclared()) {
            declare(draw.layout().elements());
        } else if (draw.layout().fvf() != fvf) {
            fvf = draw.layout().fvf();
            declaration = List.of();
            out.add(Opcode.SET_FVF).putInt(fvf);
        }
        if (draw.layout().stride() != stride) {
            stride = draw.layout().stride();
            Output record = out.add(Opcode.SET_STREAM_SOURCE).putInt(0).putInt(VERTEX_BUFFER);
            record.putInt(1).putInt(0).putInt(stride);
        }
        Indices indices = draw.indices();
        if (indices == null) {
            Output record =
                    out.add(Opcode.DRAW_PRIMITIVE).putInt(draw.primitive().id());
            record.putInt(0).putInt(draw.primitiveCount()).putInt(0);
        } else {
            int buffer = indices.format() == IndexFormat.INDEX16 ? INDEX16_BUFFER : INDEX32_BUFFER;
            if (buffer != indexBuffer) {
                indexBuffer = buffer;
                out.add(Opcode.SET_INDICES).putInt(buffer).putInt(1);
            }
            Output record = out.add(Opcode.DRAW_INDEXED_PRIMITIVE)
                    .putInt(draw.primitive().id());
            record.putInt(-draw.minVertex()).putInt(draw.minVertex()).putInt(draw.vertexCount());
            record.putInt(0).putInt(draw.primitiveCount()).putLong(0);
        }
        drawEnds = draws.size() == drawEnds.length ? Arrays.copyOf(drawEnds, 2 * drawEnds.length) : drawEnds;
        drawEnds[draws.size()] = out.bytes().size();
        draws.add(draw);
    }

    private void declare(List<VertexElement> elements) {
        if (!elements.equals(declaration)) {
            declaration = elements;
            fvf = 0;
            Output record = out.add(Opcode.SET_VERTEX_DECLARATION, Integer.BYTES * elements.size())
                    .putInt(elements.size());
            elements.forEach(element -> record.putInt(element.word()));
        }
    }
}
