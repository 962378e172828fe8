import org.jspecify.annotations.NullMarked;

/** The renderer named {@code gl}. A browser binds {@link io.github.w3cs.render.gl.Gl} to WebGL2. */
@NullMarked
@SuppressWarnings("module") // the modules that it exports to are built later
module io.github.w3cs.render.gl {
    requires static org.jspecify;
    requires transitive io.github.w3cs.render.gpu;
    requires org.lwjgl;
    requires org.lwjgl.egl;
    requires org.lwjgl.opengles;

    exports io.github.w3cs.render.gl;
    exports io.github.w3cs.render.gl.glsl to
            io.github.w3cs.cli;

    provides io.github.w3cs.render.RendererProvider with
            io.github.w3cs.render.gl.lwjgl.GlProvider;
}
