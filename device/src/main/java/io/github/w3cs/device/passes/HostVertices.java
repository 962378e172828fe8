package io.github.w3cs.device.passes;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.SurfaceSupport;
import io.github.w3cs.render.geometry.VertexFetch;
import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Interpreter;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.Pipelines;
import io.github.w3cs.render.pipeline.UniformWriter;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the vertex stage of a draw on this side, a vertex at a time. */
public final class HostVertices {
    private static final Set<SurfaceFormat> FORMATS = Set.of(SurfaceFormat.values());
    private static final Capabilities EVERYTHING = new Capabilities(
            Set.of(Feature.values()),
            Set.of(TextureFormat.values()),
            Texture.MAX_SIZE,
            Frame.MAX_SIZE,
            new SurfaceSupport(FORMATS, FORMATS, FORMATS));

    private final Interpreter interpreter;
    private final VertexFetch fetch;
    private final List<Instruction.Output> outputs;
    private final Shader pixel;
    private @Nullable Interpreter pixelInterpreter;

    /** Prepares a draw into a target of some size. Its vertex shader must sample no texture. */
    public HostVertices(Draw draw, Pipeline pipeline, Rect target) {
        this(draw, pipeline, pipeline.program().vertex(), target);
    }

    /** Prepares a draw for a part of its vertex shader. */
    HostVertices(Draw draw, Pipeline pipeline, Shader stage, Rect target) {
        float[] uniforms = new float[pipeline.uniforms().size()];
        var box = new Letterbox(target.width(), target.height(), target);
        new UniformWriter().write(pipeline.uniforms(), draw.state(), box, uniforms, 0);
        fetch = new VertexFetch(draw, pipeline.attributes(), uniforms);
        interpreter = new Interpreter(stage);
        outputs = stage.all(Instruction.Output.class);
        pixel = pipeline.program().pixel();
    }

    /** {@return a cache of pipelines that refuses no draw} */
    public static Pipelines<Pipeline> pipelines() {
        return new Pipelines<>(EVERYTHING, Function.identity());
    }

    /** Runs the stage for one of the draw's vertices. */
    public void run(int vertex) {
        interpreter.run(fetch.at(vertex));
    }

    /** {@return the first colour that the pixel stage gives at the last vertex} The stage must sample no texture. */
    public float[] shade() {
        Interpreter stage = pixelInterpreter == null ? new Interpreter(pixel) : pixelInterpreter;
        pixelInterpreter = stage;
        stage.run(new Interpreter.Environment() {
            @Override
            public float uniform(int index) {
                return fetch.uniform(index);
            }

            @Override
            public float input(Instruction.Input input) {
                return read(input.semantic(), new float[4])[input.component()];
            }

            @Override
            public float[] sample(Instruction.Sample sample, float[] operands) {
                return fetch.sample(sample, operands);
            }
        });
        return read(stage, pixel.all(Instruction.Output.class), Semantic.color(0), new float[4]);
    }

    /** {@return an array with the components that the last run gave an output; the others stay} */
    public float[] read(Semantic semantic, float[] components) {
        return read(interpreter, outputs, semantic, components);
    }

    private static float[] read(
            Interpreter stage, List<Instruction.Output> outputs, Semantic semantic, float[] components) {
        for (Instruction.Output output : outputs) {
            if (output.semantic().equals(semantic)) {
                components[output.component()] = stage.valueOf(output);
            }
        }
        return components;
    }
}
