package io.github.w3cs.device.core;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.ShaderException;

/** A vertex or pixel shader of models 1 to 3 that is known to be valid. */
public final class Shader {
    private final Blob bytecode;
    private final boolean vertex;

    private Shader(Blob bytecode, boolean vertex) {
        this.bytecode = bytecode;
        this.vertex = vertex;
    }

    /** {@return the vertex or pixel shader of some bytecode, which may go on after its end token} */
    public static Shader of(Blob bytes, boolean vertex) {
        try {
            Bytecode parsed = Bytecode.parse(bytes);
            check(parsed.profile().isVertex() == vertex, "the shader is for the other stage");
            return new Shader(Blob.copyOf(bytes.backingArray(), 0, parsed.size()), vertex);
        } catch (ShaderException e) {
            throw D3dException.invalid("the shader is not valid: " + e.getMessage());
        }
    }

    /** {@return its tokens} */
    public Blob bytecode() {
        return bytecode;
    }

    /** {@return whether it is a vertex shader} */
    public boolean isVertex() {
        return vertex;
    }
}
