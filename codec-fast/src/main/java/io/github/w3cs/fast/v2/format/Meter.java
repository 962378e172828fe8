package io.github.w3cs.fast.v2.format;

import io.github.w3cs.codec.Inspector;
import java.util.Locale;

/** Tells a profiler what each stretch of a coded stream was spent on. Without one it does nothing. */
final class Meter {
    private final Coder coder;
    private final Inspector inspector;
    private final boolean watched;
    private double mark;

    Meter(Coder coder, Inspector inspector) {
        this.coder = coder;
        this.inspector = inspector;
        watched = !inspector.equals(Inspector.NONE);
    }

    /** Puts the bytes since the last charge down to a source and a predictor. */
    void charge(String source, String predictor) {
        if (watched) {
            double position = coder.bytesDone();
            inspector.spent(source, predictor, position - mark);
            mark = position;
        }
    }

    void startCommand(int index) {
        if (watched) {
            charge("commands", "edits");
            inspector.command(index);
        }
    }

    /** Ends a definition, and returns its entry. */
    Entry defined(Entry entry) {
        if (watched) {
            inspector.defined(
                    switch (entry) {
                        case VertexEntry vertices -> vertices.blob();
                        case IndexEntry indices -> indices.indices.blob();
                        default -> null;
                    });
        }
        return entry;
    }

    void chargeTable(int part) {
        if (watched) {
            charge(
                    "state",
                    part < Parts.FIRST_STATE
                            ? "calls and bindings"
                            : Parts.kind(part).name().toLowerCase(Locale.ROOT));
        }
    }

    void chargeResiduals(VertexPlan plan, int field, Column column) {
        if (watched) {
            charge(source(plan.shape, field), predictor(plan, column));
        }
    }

    private static String source(Shape shape, int field) {
        if (field == 0) {
            return "positions";
        }
        return shape.isBytes(field) ? "colours" : field == 1 && shape.lanes(field) == 3 ? "normals" : "coordinates";
    }

    private static String predictor(VertexPlan plan, Column column) {
        if (column.correction == Column.Correction.RIG) {
            return "poses and rig";
        } else if (plan.references.length == 0) {
            return "first sight";
        }
        return plan.period > 1 || plan.map != null ? "elements" : "poses";
    }
}
