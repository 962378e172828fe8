package io.github.w3cs.fidelity;

import io.github.w3cs.frame.Draw;
import org.jspecify.annotations.Nullable;

/**
 * Reads vertex shaders for the analysis, which does not depend on a compiler. It is a service; without a provider, draws
 * under a vertex shader stay exact. One thread uses an instance.
 */
public interface VertexShaders {
    /**
     * {@return the matrix by which a draw's vertex shader takes the first position to clip space, in Direct3D's memory
     * order, or null if it does anything else to find its position}
     */
    double @Nullable [] projection(Draw draw);
}
