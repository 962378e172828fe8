package io.github.w3cs.fast.v2;

import io.github.w3cs.fast.v2.format.Parts;
import io.github.w3cs.fast.v2.format.VertexEntry;
import io.github.w3cs.fast.v2.search.Pins;
import io.github.w3cs.fidelity.Allowance;
import io.github.w3cs.fidelity.Budget;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The catalog's vertices. The same source can have several contents, which were sent with different errors, and a draw
 * gets one that is good enough for it.
 */
final class VertexCatalog {
    /** Older contents of a source than so many are not looked for. */
    private static final int MOST_VARIANTS = 6;

    private final Steadiness steadiness;

    /** The contents of each source, the newest first. */
    private final Map<Value, List<Content>> variants = new HashMap<>();

    VertexCatalog(Steadiness steadiness) {
        this.steadiness = steadiness;
    }

    /** Fills in the vertices of each draw among a frame's parts. */
    void resolve(
            List<Command> commands,
            List<Allowance> allowances,
            Predicate<Content> nameable,
            @Nullable Content[] parts) {
        steadiness.startFrame();
        // Exact positions come first, since the others must give way to them.
        for (boolean moves : new boolean[] {false, true}) {
            Iterator<Allowance> next = allowances.iterator();
            for (int index = 0; index < commands.size(); index++) {
                if (commands.get(index) instanceof Draw draw) {
                    Allowance allowance = next.next();
                    if (allowance.aim().movesPosition() == moves
                            && draw.vertices().size() > 0) {
                        Value value = new Value.Vertices(draw.vertices(), draw.toleratedLayout());
                        parts[index * Parts.COUNT + Parts.VERTICES] =
                                moves ? movable(value, allowance, nameable) : fixed(value, allowance);
                    }
                }
            }
        }
    }

    private Content fixed(Value value, Allowance allowance) {
        List<Content> known = variantsOf(value);
        Content content = null;
        for (int index = 0; content == null && index < known.size(); index++) {
            Content tried = known.get(index);
            content = allowance.limit().allows(tried.budget) && !tried.budget.movesPosition() ? tried : null;
        }
        if (content == null) {
            Budget budget = known.isEmpty()
                    ? allowance.aim()
                    : known.getFirst().budget.tightenedFor(allowance.limit()).and(allowance.aim());
            content = another(known, value, budget);
        }
        if (allowance.place() != Allowance.NOWHERE) {
            steadiness.addExact(content, allowance.place());
        }
        return content;
    }

    /** Vertices that cannot be named count as new, since to send the very same errors again would cost more. */
    private Content movable(Value value, Allowance allowance, Predicate<Content> nameable) {
        List<Content> known = variantsOf(value);
        for (boolean drawnHere : new boolean[] {true, false}) {
            for (Content content : known) {
                if (steadiness.hasDrawn(content, allowance.place()) == drawnHere
                        && allowance.limit().allows(content.budget)
                        && (steadiness.isPending(content) || nameable.test(content))
                        && steadiness.add(content, allowance)) {
                    return content;
                }
            }
        }
        Content content = another(known, value, allowance.aim());
        steadiness.addNew(content, allowance);
        return content;
    }

    private List<Content> variantsOf(Value value) {
        return variants.computeIfAbsent(value, _ -> new ArrayList<>(1));
    }

    private static Content another(List<Content> known, Value value, Budget budget) {
        Content content = new Content(value, budget);
        content.cost = known.isEmpty() ? 0 : known.getFirst().cost;
        if (known.size() == MOST_VARIANTS) {
            known.removeLast();
        }
        known.addFirst(content);
        return content;
    }

    /** What holds some vertices in place as they are coded, or null if their positions are exact. */
    @Nullable
    Pins pins(Content content) {
        return content.budget.movesPosition() ? steadiness.pins(content) : null;
    }

    void add(Content content, VertexEntry entry) {
        steadiness.coded(content, entry);
        // An eviction since it was resolved may have taken it out.
        List<Content> known = variantsOf(content.value);
        if (known.size() < MOST_VARIANTS && !known.contains(content)) {
            known.add(content);
        }
    }

    void drop(Content content) {
        variants.computeIfPresent(content.value, (_, known) -> known.remove(content) && known.isEmpty() ? null : known);
    }
}
