package io.github.w3cs.fast.v2;

import io.github.w3cs.fast.v2.format.AnsWriter;
import io.github.w3cs.fast.v2.format.Entry;
import io.github.w3cs.fast.v2.format.IndexEntry;
import io.github.w3cs.fast.v2.format.IndexPlan;
import io.github.w3cs.fast.v2.format.Parts;
import io.github.w3cs.fast.v2.format.Rig;
import io.github.w3cs.fast.v2.format.Script;
import io.github.w3cs.fast.v2.format.Shape;
import io.github.w3cs.fast.v2.format.VertexEntry;
import io.github.w3cs.fast.v2.format.VertexPlan;
import io.github.w3cs.fast.v2.search.IndexPlanner;
import io.github.w3cs.fast.v2.search.Mesh;
import io.github.w3cs.fast.v2.search.Slices;
import io.github.w3cs.fast.v2.search.VertexPlanner;
import io.github.w3cs.fidelity.Budget;
import io.github.w3cs.frame.Indices;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The encoder's answers while one unit of a frame is written: the reliable definitions, or the frame itself. */
final class FrameScript implements Script {
    /** Something to define reliably: a rig, or a part of a command, which may be stored as a blob already. */
    record Definition(int list, int command, @Nullable Rig rig, int storedAs) {}

    private final Draft draft;
    private final List<Definition> definitions;
    private final Ledger ledger;
    private final Catalog catalog;
    private final VertexPlanner planner;
    private final AnsWriter writer;
    private final boolean copiesIndices;
    private @Nullable Mesh definedMesh;
    private double startOfDefinition;

    /** Scripts the definitions if there are any, and else the commands. */
    FrameScript(
            Draft draft,
            List<Definition> definitions,
            Ledger ledger,
            Catalog catalog,
            VertexPlanner planner,
            AnsWriter writer,
            boolean copiesIndices) {
        this.copiesIndices = copiesIndices;
        this.draft = draft;
        this.definitions = definitions;
        this.ledger = ledger;
        this.catalog = catalog;
        this.planner = planner;
        this.writer = writer;
    }

    @Override
    public int items() {
        return definitions.isEmpty() ? draft.size() : definitions.size();
    }

    @Override
    public int listOf(int definition) {
        return definitions.get(definition).list();
    }

    @Override
    public int template(int item) {
        return draft.template(item);
    }

    @Override
    public boolean fits(int item, int part, @Nullable Entry entry) {
        return draft.content(item, part) == Note.contentOf(entry);
    }

    @Override
    public @Nullable Entry find(int item, int part) {
        return ledger.nameable(content(item, part));
    }

    @Override
    public long placeOf(Entry entry) {
        return ledger.placeOf(entry);
    }

    @Override
    public boolean canName(Entry entry) {
        return ledger.canName(entry);
    }

    @Override
    public int[] cells(int item, int part) {
        return content(item, part).cells();
    }

    @Override
    public Indices indices(int item) {
        startOfDefinition = writer.bytesDone();
        return content(item, Parts.INDICES).indices();
    }

    @Override
    public IndexPlan indexPlan(int item) {
        Indices indices = indices(item);
        if (!copiesIndices) {
            return IndexPlan.literal(indices);
        }
        int template = draft.template(command(item));
        Entry had = draft.base == null || template < 0 ? null : draft.base.part(template, Parts.INDICES);
        return IndexPlanner.plan(indices, had != null && ledger.canName(had) ? (IndexEntry) had : null);
    }

    @Override
    public VertexPlan vertices(int item, @Nullable VertexEntry predicted) {
        int command = command(item);
        Mesh mesh = startVertices(command);
        Slices.Overlap overlap = catalog.slices.find(draft.draw(command), mesh, ledger::canName);
        Content content = content(item, Parts.VERTICES);
        if (overlap != null) {
            return planner.plan(draft.draw(command), content.budget, catalog.vertices.pins(content), mesh, overlap);
        }
        List<VertexEntry> nearby = draft.nearby(command, predicted);
        nearby.removeIf(entry -> !ledger.canName(entry));
        return planner.plan(
                draft.draw(command), content.budget, catalog.vertices.pins(content), mesh, nearby, ledger::canName);
    }

    @Override
    public int storedAs(int definition) {
        return definitions.get(definition).storedAs();
    }

    @Override
    public Shape shape(int definition) {
        content(definition, Parts.VERTICES).budget = Budget.EXACT; // a stored blob is the source itself
        return startVertices(command(definition)).shape();
    }

    private Mesh startVertices(int command) {
        startOfDefinition = writer.bytesDone();
        definedMesh = catalog.mesh(draft.draw(command), draft.content(command, Parts.INDICES));
        return definedMesh;
    }

    @Override
    public Rig rig(int item) {
        return Objects.requireNonNull(definitions.get(item).rig());
    }

    @Override
    public void defined(int item, int part, Entry entry) {
        if (part != Parts.RIGS) {
            Content content = content(item, part);
            content.cost = (int) (writer.bytesDone() - startOfDefinition);
            if (entry instanceof VertexEntry vertices
                    && definedMesh != null
                    && Slices.suits(draft.draw(command(item)), definedMesh)) {
                catalog.slices.add(vertices, draft.draw(command(item)));
            }
            catalog.add(content, entry, part == Parts.VERTICES ? definedMesh : null);
        }
    }

    private int command(int item) {
        return definitions.isEmpty() ? item : definitions.get(item).command();
    }

    private Content content(int item, int part) {
        return Objects.requireNonNull(draft.content(command(item), part));
    }
}
