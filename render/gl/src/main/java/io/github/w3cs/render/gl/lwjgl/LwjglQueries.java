package io.github.w3cs.render.gl.lwjgl;

import io.github.w3cs.render.gl.Gl;
import org.lwjgl.opengles.GLES30;

/** Queries through LWJGL. */
final class LwjglQueries implements Gl.Queries {
    @Override
    public int create() {
        return GLES30.glGenQueries();
    }

    @Override
    public void delete(int query) {
        GLES30.glDeleteQueries(query);
    }

    @Override
    public void begin(int target, int query) {
        GLES30.glBeginQuery(target, query);
    }

    @Override
    public void end(int target) {
        GLES30.glEndQuery(target);
    }

    @Override
    public int result(int query) {
        return GLES30.glGetQueryObjectui(query, GLES30.GL_QUERY_RESULT);
    }
}
