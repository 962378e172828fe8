import org.jspecify.annotations.NullMarked;

/** The renderer named {@code software}. It is faster with {@code --add-modules=jdk.incubator.vector}. */
@NullMarked
@SuppressWarnings("module") // the modules that it exports to are built later
module io.github.w3cs.render.software {
    requires static org.jspecify;
    requires transitive io.github.w3cs.render;
    requires io.github.w3cs.render.compiler;

    exports io.github.w3cs.render.software to
            io.github.w3cs.fuzz;

    provides io.github.w3cs.render.RendererProvider with
            io.github.w3cs.render.software.SoftwareProvider;
}
