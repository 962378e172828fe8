package io.github.w3cs.fast.v1;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.W3csException;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the shaders of version 2's frames among the reliable blobs, so that each is sent once and not with each recovery. */
public final class ShaderWriter {
    private final ReliableBlobs blobs;
    private final Definition definition;
    private final Limits limits;
    private final Set<Blob> shaders = new LinkedHashSet<>();
    private long bytes;

    ShaderWriter(ReliableBlobs blobs, Definition definition, Limits limits) {
        this.blobs = blobs;
        this.definition = definition;
        this.limits = limits;
    }

    /** Notes the shaders of a frame, or refuses them if the peer cannot hold them all. */
    public void check(Frame frame) throws W3csException {
        shaders.clear();
        bytes = 0;
        for (Command command : frame.commands()) {
            note(command.state().vertexShader());
            note(command.state().pixelShader());
        }
        limits.check(Limit.BLOB_BYTES, bytes);
    }

    private void note(@Nullable Blob shader) throws W3csException {
        if (shader != null && shaders.add(shader)) {
            bytes += blobs.cost(shader);
        }
    }

    /** Sends those of the noted shaders that the peer lacks. */
    public void send() {
        if (shaders.stream().allMatch(shader -> blobs.find(shader) != null)) {
            return;
        }
        blobs.makeRoom(bytes);
        for (Blob shader : shaders) {
            if (blobs.find(shader) == null) {
                blobs.add(shader, definition.plan(shader, null, null), 0);
            }
        }
    }

    /** Returns the blob id of a shader that was sent. */
    public int idOf(Blob shader) {
        return Objects.requireNonNull(blobs.find(shader)).id();
    }
}
