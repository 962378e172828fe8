package io.github.w3cs.bench;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Texture;
import org.jspecify.annotations.Nullable;

/** What a game asks of Direct3D 9. Textures and buffers are numbered together, from 1, and 0 is none. */
sealed interface Call {
    record CreateTexture(int resource, Texture shape) implements Call {}

    /** Makes an index buffer, or with no format a vertex buffer. */
    record CreateBuffer(
            int resource,
            int bytes,
            boolean dynamic,
            @Nullable IndexFormat format) implements Call {}

    record Upload(int resource, Texture content) implements Call {}

    record Fill(int resource, int offset, int lockFlags, Blob content) implements Call {}

    record SetState(State state, StateTable table, int entry) implements Call {}

    record SetTexture(int stage, int resource) implements Call {}

    record SetVertices(int resource, int offset, int stride, int fvf) implements Call {}

    record ClearTargets(Clear clear) implements Call {}

    /** Draws with an index buffer, unless that is 0. */
    record DrawPrimitives(PrimitiveType type, int count, int indices, int firstIndex, int minVertex, int vertices)
            implements Call {}

    record BeginScene() implements Call {}

    record Present() implements Call {}
}
