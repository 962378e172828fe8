import org.jspecify.annotations.NullMarked;

/** The interface of renderers, and their command queue. Start at {@link io.github.w3cs.render.Renderers}. */
@NullMarked
@SuppressWarnings("module") // the module that it exports to is built later
module io.github.w3cs.render {
    requires static org.jspecify;
    requires java.desktop;
    requires transitive io.github.w3cs.api;

    exports io.github.w3cs.render;
    exports io.github.w3cs.render.memory to
            io.github.w3cs.device;
    exports io.github.w3cs.render.queue;

    uses io.github.w3cs.render.RendererProvider;
}
