package io.github.w3cs.frame;

import java.util.ArrayList;
import java.util.List;

/**
 * A draw's part in instancing. The instances travel as the vertices of a draw of their own, so codecs predict them from
 * frame to frame as they do any vertices. The part is four letters in a render state that Direct3D leaves free.
 */
public enum Instancing {
    /** An ordinary draw. */
    NONE("\0\0\0\0"),
    /** It draws nothing. Each of its vertices is one instance for the meshes that follow it in its frame. */
    DATA("IDAT"),
    /**
     * It is drawn once for each instance of the latest {@link #DATA}, if there is one. Each vertex then also has those
     * elements of the instance whose usage and index it lacks.
     */
    MESH("IMSH");

    private static final int STATE = 255;
    private static final long MOST_EXPANDED_BYTES = 1 << 28;
    /** Stands for a draw's own objects. */
    private static final int DRAW_BYTES = 128;

    private final int letters;

    Instancing(String letters) {
        this.letters = StateWords.fourCc(letters);
    }

    /** {@return the part of a draw under a state; any other word than the letters of a member is {@link #NONE}} */
    public static Instancing of(State state) {
        int word = state.word(StateKind.RENDER, 0, STATE, 0);
        return word == DATA.letters ? DATA : word == MESH.letters ? MESH : NONE;
    }

    /** {@return the builder, with its draws in this part} */
    public StateBuilder set(StateBuilder state) {
        return state.set(StateKind.RENDER, STATE, new int[] {letters}, 0);
    }

    /**
     * {@return commands that draw the same, with an ordinary draw for each instance}
     *
     * @throws IllegalArgumentException if they would take more than 256 MiB, or no layout can hold their vertices
     */
    public static List<Command> expand(List<Command> commands) {
        List<Command> expanded = new ArrayList<>();
        Draw data = null;
        long bytes = 0;
        for (Command command : commands) {
            if (!(command instanceof Draw draw) || of(draw.state()) == NONE) {
                expanded.add(command);
            } else if (of(draw.state()) == DATA) {
                data = draw;
            } else if (data != null) {
                VertexLayout layout = joined(draw.layout(), data.layout());
                bytes += data.vertexCount() * (DRAW_BYTES + (long) draw.vertexCount() * layout.stride());
                if (bytes > MOST_EXPANDED_BYTES) {
                    throw new IllegalArgumentException("a draw for each instance would take more than 256 MiB");
                }
                State state = NONE.set(draw.state().toBuilder()).build();
                for (int instance = 0; instance < data.vertexCount(); instance++) {
                    Blob vertices = joined(draw, data, instance, layout.stride());
                    expanded.add(new Draw(state, draw.primitive(), layout, vertices, draw.indices(), draw.minVertex()));
                }
            }
        }
        return expanded;
    }

    /** Returns the layout of a vertex that ends with a whole instance. */
    private static VertexLayout joined(VertexLayout mesh, VertexLayout instance) {
        int start = mesh.stride() + (-mesh.stride() & (Integer.BYTES - 1));
        List<VertexElement> elements = new ArrayList<>(mesh.elements());
        for (VertexElement added : instance.elements()) {
            if (mesh.elements().stream()
                    .noneMatch(own -> own.usage() == added.usage() && own.index() == added.index())) {
                elements.add(new VertexElement(start + added.offset(), added.type(), added.usage(), added.index()));
            }
        }
        return VertexLayout.declared(elements, start + instance.stride());
    }

    private static Blob joined(Draw mesh, Draw data, int instance, int stride) {
        int own = mesh.layout().stride();
        int added = data.layout().stride();
        byte[] vertices = new byte[mesh.vertexCount() * stride];
        for (int vertex = 0; vertex < mesh.vertexCount(); vertex++) {
            System.arraycopy(mesh.vertices().backingArray(), vertex * own, vertices, vertex * stride, own);
            System.arraycopy(
                    data.vertices().backingArray(), instance * added, vertices, (vertex + 1) * stride - added, added);
        }
        return Blob.adopt(vertices);
    }
}
