package io.github.w3cs.render.gl.lwjgl;

import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.RendererProvider;
import io.github.w3cs.render.gl.Gl;
import io.github.w3cs.render.gl.GlRenderers;
import org.lwjgl.system.Configuration;

/** Opens the GL executor on a context of its own, which needs no display. */
public final class GlProvider implements RendererProvider {
    /** Makes the provider. Nothing native is loaded before a renderer is opened. */
    public GlProvider() {}

    @Override
    public String name() {
        return "gl";
    }

    @Override
    public Renderer open(int width, int height) {
        return GlRenderers.open(openContext(), width, height);
    }

    static Gl openContext() {
        if (Configuration.MEMORY_BACKEND.get() == null) {
            // The default goes through sun.misc.Unsafe, of which the JVM warns.
            Configuration.MEMORY_BACKEND.set("ffm");
        }
        try {
            return new LwjglGl(new EglContext());
        } catch (LinkageError | IllegalStateException missing) {
            throw new RenderException(
                    Reason.UNAVAILABLE,
                    "the gl renderer needs EGL and OpenGL ES 3.0 on Linux (Debian: libegl1 libgles2 libgl1-mesa-dri): "
                            + missing.getMessage(),
                    missing);
        }
    }
}
