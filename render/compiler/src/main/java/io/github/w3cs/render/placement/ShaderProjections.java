package io.github.w3cs.render.placement;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fidelity.VertexShaders;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipelines;
import io.github.w3cs.render.pipeline.UniformLayout;
import io.github.w3cs.render.pipeline.UniformWriter;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the matrix of a vertex shader whose position is a linear function of the vertex's, whatever its constants. */
public final class ShaderProjections implements VertexShaders {
    private static final Capabilities ALL =
            new Capabilities(Set.of(Feature.values()), Set.of(TextureFormat.values()), Integer.MAX_VALUE, 1);

    /** No uniform of a shader's position depends on the size of the target. */
    private static final Letterbox ANY_TARGET = Letterbox.fit(1, 1, 1, 1);

    private record Linear(LinearPosition position, UniformLayout layout) {}

    private final Pipelines<Optional<Linear>> pipelines = new Pipelines<>(
            ALL,
            pipeline ->
                    LinearPosition.of(pipeline.program()).map(position -> new Linear(position, pipeline.uniforms())));
    private final UniformWriter writer = new UniformWriter();
    private float[] uniforms = {};

    /** Makes the service. */
    public ShaderProjections() {}

    @Override
    public double @Nullable [] projection(Draw draw) {
        try {
            return pipelines.of(draw).map(linear -> matrix(linear, draw)).orElse(null);
        } catch (RenderException _) {
            // A codec carries a shader that no renderer takes, too.
            return null;
        }
    }

    private double[] matrix(Linear linear, Draw draw) {
        uniforms = uniforms.length < linear.layout().size()
                ? new float[linear.layout().size()]
                : uniforms;
        writer.write(linear.layout(), draw.state(), ANY_TARGET, uniforms, 0);
        return linear.position().matrix(uniforms);
    }
}
