package io.github.w3cs.fast.v2;

import io.github.w3cs.fast.v2.Value.Cells;
import io.github.w3cs.fast.v2.format.Entry;
import io.github.w3cs.fast.v2.format.Parts;
import io.github.w3cs.fast.v2.format.VertexEntry;
import io.github.w3cs.fast.v2.search.Mesh;
import io.github.w3cs.fast.v2.search.Slices;
import io.github.w3cs.fast.v2.search.VertexFormat;
import io.github.w3cs.fidelity.Allowance;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Texture;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The encoder's index of its history by content. It forgets a value with the last entry that holds it. */
final class Catalog {
    private static final int WORLD = Parts.of(StateKind.WORLD);

    /** How the peer knows what commands bind. */
    record Ids(ToIntFunction<Texture> textures, ToIntFunction<Blob> shaders) {}

    private record Shifted(Indices indices, int minVertex) {}

    final VertexCatalog vertices;
    final Slices slices = new Slices();

    private final List<Map<Value, Content>> contents = new ArrayList<>();
    private final Map<Mesh.Key, Mesh> meshes = new HashMap<>();

    /** The indices that this frame and the last had to rebase. */
    private Map<Shifted, Indices> rebased = new HashMap<>();

    private Map<Shifted, Indices> rebasedBefore = new HashMap<>();

    Catalog(Steadiness steadiness) {
        vertices = new VertexCatalog(steadiness);
        for (int part = 0; part < Parts.COUNT; part++) {
            contents.add(new HashMap<>());
        }
    }

    /** The content of each part of each command, {@link Parts#COUNT} a command; null where a part is absent. */
    @SuppressWarnings("ReferenceEquality") // a quick test before the look-up by content
    @Nullable
    Content[] resolve(List<Command> commands, List<Allowance> allowances, Ids ids, Predicate<Content> nameable) {
        @Nullable Content[] parts = new Content[commands.size() * Parts.COUNT];
        Map<Shifted, Indices> older = rebasedBefore;
        older.clear();
        rebasedBefore = rebased;
        rebased = older;
        Command last = null;
        for (int index = 0, at = 0; index < commands.size(); index++, at += Parts.COUNT) {
            Command command = commands.get(index);
            State state = command.state();
            State lastState = last == null ? State.DEFAULT : last.state();
            if (last != null) {
                System.arraycopy(parts, at - Parts.COUNT, parts, at, Parts.COUNT);
            }
            if (last == null || !Calls.same(last, command)) {
                parts[at + Parts.CALL] = content(Parts.CALL, new Cells(Calls.words(command)));
            }
            if (!sameBindings(state, lastState)) {
                parts[at + Parts.BINDINGS] = bindings(state, ids);
            }
            int end = state.sharesSettingsWith(lastState) ? WORLD + 1 : Parts.COUNT;
            for (int part = Parts.FIRST_STATE; part < end; part++) {
                StateTable table = state.table(Parts.kind(part));
                if (table != lastState.table(Parts.kind(part))) {
                    parts[at + part] = table.size() == 0 ? null : content(part, new Value.Table(table));
                }
            }
            parts[at + Parts.INDICES] = null;
            parts[at + Parts.VERTICES] = null;
            if (command instanceof Draw draw && draw.indices() != null) {
                parts[at + Parts.INDICES] =
                        content(Parts.INDICES, new Value.IndexList(fromFirstVertex(draw.indices(), draw.minVertex())));
            }
            last = command;
        }
        vertices.resolve(commands, allowances, nameable, parts);
        return parts;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean sameBindings(State state, State other) {
        for (int stage = 0; stage < Math.max(state.boundStages(), other.boundStages()); stage++) {
            if (state.texture(stage) != other.texture(stage)) {
                return false;
            }
        }
        return state.vertexShader() == other.vertexShader() && state.pixelShader() == other.pixelShader();
    }

    private @Nullable Content bindings(State state, Ids ids) {
        int[] words = new int[Parts.PIXEL_SHADER + 1];
        for (int stage = 0; stage < state.boundStages(); stage++) {
            words[stage] = idOf(state.texture(stage), ids.textures());
        }
        words[Parts.VERTEX_SHADER] = idOf(state.vertexShader(), ids.shaders());
        words[Parts.PIXEL_SHADER] = idOf(state.pixelShader(), ids.shaders());
        Cells cells = new Cells(words);
        return cells.values.length == 0 ? null : content(Parts.BINDINGS, cells);
    }

    private static <T> int idOf(@Nullable T bound, ToIntFunction<T> ids) {
        return bound == null ? 0 : ids.applyAsInt(bound);
    }

    private Indices fromFirstVertex(Indices indices, int minVertex) {
        if (minVertex == 0) {
            return indices;
        }
        return rebased.computeIfAbsent(new Shifted(indices, minVertex), key -> {
            Indices known = rebasedBefore.get(key);
            return known != null ? known : Rebase.shifted(indices, -minVertex);
        });
    }

    private Content content(int part, Value value) {
        Map<Value, Content> known = contents.get(part);
        Content content = known.get(value);
        if (content == null) {
            content = new Content(part, value);
            known.put(value, content);
        }
        return content;
    }

    /** The mesh of a draw whose indices have a content, or none. It is kept once it has a pose. */
    Mesh mesh(Draw draw, @Nullable Content indices) {
        Mesh.Key key =
                new Mesh.Key(draw.toleratedLayout(), draw.vertexCount(), indices == null ? null : indices.indices());
        Mesh mesh = meshes.get(key);
        return mesh != null ? mesh : new Mesh(key, new VertexFormat(draw.toleratedLayout()));
    }

    void add(Content content, Entry entry, @Nullable Mesh mesh) {
        if (entry instanceof VertexEntry defined) {
            vertices.add(content, defined);
        } else if (content.entries.isEmpty()) {
            // An eviction since it was resolved may have taken it out.
            contents.get(content.part).putIfAbsent(content.value, content);
        }
        content.entries.add(entry);
        Note note = Note.of(entry);
        note.content = content;
        note.mesh = mesh;
        if (mesh != null) {
            meshes.put(mesh.key, mesh);
            mesh.add((VertexEntry) entry);
        }
    }

    void drop(Entry entry) {
        slices.remove(entry);
        Note note = Note.of(entry);
        Content content = note.content;
        if (content != null && content.entries.remove(entry) && content.entries.isEmpty()) {
            if (content.part == Parts.VERTICES) {
                vertices.drop(content);
            } else {
                contents.get(content.part).remove(content.value, content);
            }
        }
        Mesh mesh = note.mesh;
        if (mesh != null && !mesh.remove((VertexEntry) entry)) {
            meshes.remove(mesh.key, mesh);
        }
    }
}
