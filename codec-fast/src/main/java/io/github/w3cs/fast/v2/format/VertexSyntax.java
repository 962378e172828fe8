package io.github.w3cs.fast.v2.format;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Rule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Codes the definition of a blob of vertices: what it is predicted from, then field by field. */
final class VertexSyntax {
    /** Working memory for more rows than this is not kept from one blob to the next. */
    private static final int USUAL_ROWS = 8192;

    private final ResidualSyntax residuals = new ResidualSyntax();
    private final FieldSyntax usualFields = new FieldSyntax(residuals);

    void startUnit() {
        residuals.startUnit();
    }

    /** Codes by {@code plan}, which is blank when decoding. {@code predicted} is cheap to name. */
    VertexEntry code(OpenUnit open, VertexPlan plan, @Nullable VertexEntry predicted) {
        references(open, plan, predicted);
        dimensions(open, plan);
        Shape shape = plan.shape;
        Planes own = plan.source;
        if (own == null) {
            own = new Planes(shape, plan.rows);
            plan.fields = new VertexPlan.Field[shape.fields()];
            for (int field = 0; field < plan.fields.length; field++) {
                plan.fields[field] = new VertexPlan.Field();
            }
        }
        Tables tables = new Tables(plan, own);
        FieldSyntax fields = plan.rows <= USUAL_ROWS ? usualFields : new FieldSyntax(residuals);
        Column[] above = {};
        for (int field = 0; field < shape.fields(); field++) {
            VertexPlan.Field choices = plan.fields[field];
            int kind = shape.styleOf(field);
            int copyOf =
                    open.coder.upTo(Contexts.nth(Contexts.COPY_OF, kind), choices.copyOf, tables.count(), "a table");
            if (copyOf > 0) {
                own.copy(field, tables.get(copyOf));
                continue;
            }
            if (plan.period == 1 && open.coder.bit(Contexts.HAS_RIG + kind, choices.rig != null)) {
                choices.rig = rig(open, choices.rig, plan.rows);
            }
            fields.code(open.coder, open.meter, plan, tables, field, above);
            above = choices.columns;
        }
        open.meter.charge("predictors", "weights");
        VertexEntry entry = new VertexEntry(own);
        open.verify(entry.blob().backingArray(), entry.blob().size());
        return entry;
    }

    static VertexEntry adopt(OpenUnit open, Blob blob, Shape given) {
        Shape shape = shape(open.coder, given);
        int rowBytes = Integer.BYTES * shape.stride();
        int rows = blob.size() / rowBytes;
        Malformed.check(
                rows * rowBytes == blob.size() && rows > 0 && rows <= VertexPlan.MAX_ROWS,
                Rule.CODED_VALUE,
                "a stored blob is not 1 to 2^21 whole rows");
        open.spend(Entry.OVERHEAD + blob.size());
        return VertexEntry.of(blob, shape);
    }

    private static void references(OpenUnit open, VertexPlan plan, @Nullable VertexEntry predicted) {
        Coder coder = open.coder;
        int count = coder.upTo(
                Contexts.REFERENCE_COUNT, plan.references.length, VertexPlan.MAX_REFERENCES, "a reference count");
        VertexEntry[] references = Arrays.copyOf(plan.references, count);
        for (int i = 0; i < count; i++) {
            if (i == 0 && predicted != null && coder.bit(Contexts.PREDICTED_REFERENCE, references[0] == predicted)) {
                references[0] = predicted;
            } else {
                references[i] = (VertexEntry) open.name(Parts.VERTICES, true, references[i]);
            }
            Malformed.check(
                    references[i].shape.equals(references[0].shape), Rule.CODED_VALUE, "references differ in shape");
        }
        plan.references = references;
        plan.shape = count > 0 ? references[0].shape : shape(coder, plan.shape);
    }

    private static Shape shape(Coder coder, Shape given) {
        int[] kinds = new int
                [1 + coder.upTo(Contexts.FIELD_COUNT, given.fields() - 1, Shape.MAX_FIELDS - 1, "a field count")];
        for (int field = 0; field < kinds.length; field++) {
            int kind = coder.writing() ? given.kind(field) : 0;
            kinds[field] = coder.upTo(Contexts.FIELD_KIND, kind, Shape.MAX_LANES, "the kind of a field");
        }
        return coder.writing() ? given : new Shape(kinds);
    }

    private static void dimensions(OpenUnit open, VertexPlan plan) {
        Coder coder = open.coder;
        VertexEntry[] references = plan.references;
        boolean mapped = references.length > 0 && coder.bit(Contexts.MAPPED, plan.map != null);
        int rows = references.length == 0 ? 0 : references[0].rows;
        if (mapped || references.length == 0) {
            rows = coder.near(Contexts.ROWS, plan.rows, rows, 1, VertexPlan.MAX_ROWS, "a vertex count");
        }
        plan.rows = rows;
        plan.period = 1 + coder.upTo(Contexts.PERIOD, plan.period - 1, VertexPlan.MAX_PERIOD - 1, "a period");
        Malformed.check(rows % plan.period == 0, Rule.CODED_VALUE, "the vertices are not whole elements");
        Malformed.check(
                (long) rows * references.length <= VertexPlan.MAX_ROWS,
                Rule.CODED_VALUE,
                "too many references for so many vertices");
        int pool = 0;
        for (VertexEntry reference : references) {
            Malformed.check(mapped || reference.rows == rows, Rule.CODED_VALUE, "references differ in length");
            pool += reference.rows / plan.period;
        }
        open.spend(Entry.OVERHEAD + (long) Integer.BYTES * rows * plan.shape.stride());
        open.meter.charge("predictors", "references");
        if (mapped) {
            plan.map = map(coder, plan.map == null ? new int[rows / plan.period] : plan.map, pool);
            open.meter.charge("predictors", "element maps");
        }
    }

    /** Each element is shifted as the one before, or as before the last change, or by a new amount. */
    private static int[] map(Coder coder, int[] map, int pool) {
        Malformed.check(pool > 0, Rule.CODED_VALUE, "a map has no element to choose");
        int shift = 0;
        int former = 0;
        int changed = 0;
        for (int element = 0; element < map.length; element++) {
            int wanted = map[element];
            if (coder.bit(Contexts.MAP_SHIFTS + changed, wanted != within(element + shift, pool))) {
                int older = former;
                former = shift;
                shift = coder.bit(Contexts.MAP_RETURNS + changed, wanted == within(element + older, pool))
                        ? older
                        : coder.near(Contexts.MAP_SHIFT, wanted, element + shift, 0, pool - 1, "an element") - element;
                changed = 1;
            } else {
                changed = 0;
            }
            map[element] = within(element + shift, pool);
        }
        return map;
    }

    private static int within(int element, int pool) {
        return Math.max(0, Math.min(element, pool - 1));
    }

    private static Rig rig(OpenUnit open, @Nullable Rig given, int rows) {
        boolean isNew = given != null && open.script != null && !open.script.canName(given);
        Rig rig = open.coder.bit(Contexts.NEW_RIG, isNew)
                ? RigSyntax.code(open, given, rows)
                : (Rig) open.name(Parts.RIGS, false, given);
        Malformed.check(rig.twins.length == rows, Rule.CODED_VALUE, "a rig is for another number of vertices");
        open.unit.list(Parts.RIGS, rig);
        return rig;
    }
}
