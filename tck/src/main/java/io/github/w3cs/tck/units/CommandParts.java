package io.github.w3cs.tck.units;

import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Opcode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One command of a unit: its entries by part, and which parts were surprises. */
final class CommandParts {
    static final int DRAW = Opcode.DRAW_PRIMITIVE.id();
    static final int STRIDE = 3;
    static final int MIN_VERTEX = 4;

    final Map<Integer, Entry> entries = new HashMap<>();
    final Set<Integer> surprises = new HashSet<>();

    /** A word of the call. */
    int argument(int slot) {
        return ((Table) Objects.requireNonNull(entries.get(Unit.CALL))).word(slot);
    }

    /** The shape that the draw's stride asks for, or null if it is no draw or there is none. */
    @Nullable
    List<Integer> shape() {
        return Vertices.SHAPES.stream()
                .filter(shape -> argument(0) == DRAW
                        && Vertices.rowWords(shape) == Math.ceilDiv(argument(STRIDE), Integer.BYTES))
                .findFirst()
                .orElse(null);
    }

    /** Whether a part may be this entry, given the call. */
    boolean accepts(int part, @Nullable Entry entry) {
        return switch (part) {
            case Unit.CALL -> entry != null;
            case Unit.INDICES -> entry != null || shape() == null || argument(MIN_VERTEX) == 0;
            case Unit.VERTICES -> shape() == null || (entry instanceof Vertices given && given.shape.equals(shape()));
            default -> true;
        };
    }

    private static <T> @Nullable T bound(List<T> live, int id) {
        return id == 0 ? null : live.get(id - 1);
    }

    /** Also counts the copies that rule 13.6 charges a draw for. */
    Command meaning(Unit unit, UnitOptions options) {
        StateBuilder state = State.builder();
        entries.forEach((part, entry) -> {
            if (part >= Unit.FIRST_KIND) {
                ((Table) entry).addTo(state);
            }
        });
        if (entries.get(Unit.BINDINGS) instanceof Table bindings) {
            for (int stage = 0; stage < State.SAMPLERS; stage++) {
                state.texture(stage, bound(options.textures(), bindings.word(stage)));
            }
            state.vertexShader(bound(options.shaders(), bindings.word(State.SAMPLERS)));
            state.pixelShader(bound(options.shaders(), bindings.word(State.SAMPLERS + 1)));
        }
        if (argument(0) != DRAW) {
            List<Rect> rectangles = argument(0) == Opcode.CLEAR.id()
                    ? List.of()
                    : List.of(new Rect(argument(6), argument(7), argument(8), argument(9)));
            return new Clear(
                    state.build(),
                    argument(2),
                    argument(3),
                    Float.intBitsToFloat(argument(4)),
                    argument(5),
                    rectangles);
        }
        VertexLayout layout = argument(2) != 0
                ? VertexLayout.of(argument(2), argument(STRIDE))
                : VertexLayout.declared(
                        List.of(VertexElement.ofWord(argument(6)), VertexElement.ofWord(argument(7))),
                        argument(STRIDE));
        Vertices rows = (Vertices) Objects.requireNonNull(entries.get(Unit.VERTICES));
        Blob vertices = rows.cutTo(layout.stride());
        Indices indices = entries.get(Unit.INDICES) instanceof IndexList list ? list.from(argument(MIN_VERTEX)) : null;
        unit.spend(indices != null && argument(MIN_VERTEX) != 0 ? indices.blob().size() : 0);
        unit.spend(layout.stride() % Integer.BYTES != 0 ? rows.content().length : 0);
        return new Draw(state.build(), PrimitiveType.POINTLIST, layout, vertices, indices, argument(MIN_VERTEX));
    }
}
