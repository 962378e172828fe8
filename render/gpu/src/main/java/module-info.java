import org.jspecify.annotations.NullMarked;

/** The part of a GPU executor that does not depend on the graphics API. */
@NullMarked
@SuppressWarnings("module") // the modules that it exports to are built later
module io.github.w3cs.render.gpu {
    requires static org.jspecify;
    requires transitive io.github.w3cs.render.compiler;

    exports io.github.w3cs.render.gpu;
    exports io.github.w3cs.render.gpu.plan to
            io.github.w3cs.cli,
            io.github.w3cs.render.gl,
            io.github.w3cs.render.webgpu;
}
