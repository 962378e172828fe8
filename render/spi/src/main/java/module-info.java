import org.jspecify.annotations.NullMarked;

/** What all renderers share. Start at {@link io.github.w3cs.render.Renderers}. */
@NullMarked
module io.github.w3cs.render {
    requires static org.jspecify;
    requires transitive io.github.w3cs.api;

    exports io.github.w3cs.render;
    exports io.github.w3cs.render.bytecode;
    exports io.github.w3cs.render.ir;
    exports io.github.w3cs.render.pass;
    exports io.github.w3cs.render.pipeline;
    exports io.github.w3cs.render.queue;

    uses io.github.w3cs.render.RendererProvider;
}
