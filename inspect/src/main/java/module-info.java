import org.jspecify.annotations.NullMarked;

/** Goes from a wrong pixel to its cause. Start at {@link io.github.w3cs.inspect.Inspection}. */
@NullMarked
@SuppressWarnings("module") // the module that it exports to is built later
module io.github.w3cs.inspect {
    requires static org.jspecify;
    requires com.grack.nanojson;
    requires transitive io.github.w3cs.render;
    requires io.github.w3cs.render.compiler;

    exports io.github.w3cs.inspect;
    exports io.github.w3cs.inspect.describe to
            io.github.w3cs.cli;
    exports io.github.w3cs.inspect.export to
            io.github.w3cs.cli;
    exports io.github.w3cs.inspect.replay to
            io.github.w3cs.cli;
    exports io.github.w3cs.inspect.report to
            io.github.w3cs.cli;
    exports io.github.w3cs.inspect.wire to
            io.github.w3cs.cli;
}
