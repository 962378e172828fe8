package io.github.w3cs.reference.v2;

import java.util.HashMap;
import java.util.Map;

/** The name of a context, such as {@code SURPRISE[p][past]}. What a unit has learnt under it is in its {@link Model}. */
public final class Context {
    private final Map<Object, Context> children = new HashMap<>();
    private final Context root;
    private final int id;
    private int namesMade;

    /** Makes the root of a session's names, of which the format has a bounded number. */
    Context() {
        root = this;
        id = 0;
    }

    private Context(Context root) {
        this.root = root;
        id = ++root.namesMade;
    }

    /** {@return the context under these further names and indices} */
    Context at(Object... path) {
        Context context = this;
        for (Object step : path) {
            context = context.children.computeIfAbsent(step, _ -> new Context(root));
        }
        return context;
    }

    /** {@return a small number that no other name of the session has} */
    int id() {
        return id;
    }
}
