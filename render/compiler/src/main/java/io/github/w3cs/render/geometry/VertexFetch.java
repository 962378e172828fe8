package io.github.w3cs.render.geometry;

import io.github.w3cs.frame.Draw;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Sample;
import io.github.w3cs.render.ir.Interpreter;
import io.github.w3cs.render.pipeline.VertexAttribute;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Feeds one vertex of a draw to an {@link Interpreter}. */
public final class VertexFetch implements Interpreter.Environment {
    private final Draw draw;
    private final List<VertexAttribute> attributes;
    private final float[] uniforms;
    private @Nullable Draw instances;
    private int start;
    private int instanceStart;
    private boolean samplesGrey;

    /** Reads the attributes of a pipeline from a draw. */
    public VertexFetch(Draw draw, List<VertexAttribute> attributes, float[] uniforms) {
        this.draw = draw;
        this.attributes = attributes;
        this.uniforms = uniforms;
    }

    /** {@return this, with every texture read as grey where it would be refused} */
    public VertexFetch withoutTextures() {
        samplesGrey = true;
        return this;
    }

    /** {@return this, at one of the instances that are the vertices of another draw, or at none for null} */
    public VertexFetch atInstance(@Nullable Draw data, int instance) {
        instances = data;
        instanceStart = data == null ? 0 : instance * data.layout().stride();
        return this;
    }

    /** {@return this, at a vertex of the draw} */
    public VertexFetch at(int vertex) {
        start = vertex * draw.layout().stride();
        return this;
    }

    @Override
    public float uniform(int index) {
        return uniforms[index];
    }

    @Override
    public float input(Input input) {
        for (int i = 0; i < attributes.size(); i++) {
            VertexAttribute attribute = attributes.get(i);
            if (attribute.semantic().equals(input.semantic())) {
                Draw holder = attribute.perInstance() ? Objects.requireNonNull(instances) : draw;
                return attribute
                        .format()
                        .read(
                                holder.vertices().backingArray(),
                                (attribute.perInstance() ? instanceStart : start) + attribute.offset(),
                                input.component());
            }
        }
        throw new IllegalStateException("the pipeline has no attribute for " + input);
    }

    @Override
    public float[] sample(Sample sample, float[] operands) {
        if (samplesGrey) {
            return new float[] {0.5f, 0.5f, 0.5f, 0.5f};
        }
        throw new RenderException(
                Reason.UNSUPPORTED,
                "this renderer samples textures in a vertex shader only for plain, filled triangles");
    }
}
