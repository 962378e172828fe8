package io.github.w3cs.inspect.replay;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.VertexBlend;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.geometry.VertexFetch;
import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Interpreter;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.Pipelines;
import io.github.w3cs.render.pipeline.UniformWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the position part of draws' vertex stages on the processor, to tell where on the target they can land. */
public final class Projector {
    private static final int AXES = 3;
    private static final int BOX_CORNERS = 8;
    private static final Rect EVERYWHERE = new Rect(0, 0, Integer.MAX_VALUE, Integer.MAX_VALUE);

    private record Stage(
            Pipeline pipeline, Interpreter interpreter, List<Instruction.Output> outputs, boolean samples) {}

    private final Frame frame;
    private final Pipelines<Stage> stages;
    private final UniformWriter uniformWriter = new UniformWriter();
    private final @Nullable Rect[] bounds;

    /** Projects the draws of a frame, as far as a renderer of these capabilities takes them. */
    public Projector(Frame frame, Capabilities capabilities) {
        this.frame = frame;
        stages = new Pipelines<>(capabilities, Projector::stage);
        bounds = new Rect[frame.commands().size()];
    }

    private static Stage stage(Pipeline pipeline) {
        Shader shader = pipeline.program()
                .vertex()
                .rewrite((code, instruction) ->
                        instruction instanceof Instruction.Output output && !placesVertex(output.semantic())
                                ? -1
                                : code.emit(instruction));
        return new Stage(
                pipeline,
                new Interpreter(shader),
                shader.all(Instruction.Output.class),
                !shader.samplers().isEmpty());
    }

    private static boolean placesVertex(Semantic semantic) {
        return semantic.equals(Semantic.POSITION) || semantic.equals(Semantic.POINT_SIZE);
    }

    /** {@return where a draw's vertices land, or null if that depends on a texture or on instances} */
    public @Nullable Projection project(Draw draw) {
        Stage stage = stageOf(draw);
        return stage == null ? null : project(draw, draw, stage);
    }

    /** {@return pixels outside which the draw of this index has no vertex, found once} */
    public Rect bounds(int index) {
        Rect known = bounds[index];
        if (known == null) {
            Draw draw = (Draw) frame.commands().get(index);
            Stage stage = stageOf(draw);
            known = stage == null
                    ? EVERYWHERE
                    : project(draw, hull(draw, stage), stage).bounds();
            bounds[index] = known;
        }
        return known;
    }

    private @Nullable Stage stageOf(Draw draw) {
        Stage stage = Instancing.of(draw.state()) == Instancing.NONE ? stages.of(draw) : null;
        return stage == null || stage.samples ? null : stage;
    }

    private Projection project(Draw draw, Draw points, Stage stage) {
        Targets targets = draw.state().targets(frame.width(), frame.height());
        Letterbox box = Letterbox.fit(targets.width(), targets.height(), targets.width(), targets.height());
        float[] uniforms = new float[stage.pipeline.uniforms().size()];
        uniformWriter.write(stage.pipeline.uniforms(), draw.state(), box, uniforms, 0);
        var fetch = new VertexFetch(points, stage.pipeline.attributes(), uniforms);
        float[] clip = new float[Projection.COMPONENTS * points.vertexCount()];
        float pointSize = 1;
        for (int vertex = 0; vertex < points.vertexCount(); vertex++) {
            stage.interpreter.run(fetch.at(vertex));
            for (int i = 0; i < stage.outputs.size(); i++) {
                Instruction.Output output = stage.outputs.get(i);
                float value = stage.interpreter.valueOf(output);
                if (output.semantic().usage() == Semantic.Usage.POSITION) {
                    clip[Projection.COMPONENTS * vertex + output.component()] = value;
                } else if (value > pointSize) {
                    pointSize = value;
                }
            }
        }
        boolean filled = stage.pipeline.raster().fill() == FillMode.SOLID;
        return new Projection(draw, clip, new DrawArea().set(draw.state(), box), filled ? 0 : pointSize);
    }

    /** One matrix keeps a mesh inside its box, so the box's corners can stand in for any number of vertices. */
    private static Draw hull(Draw draw, Stage stage) {
        VertexElement position = draw.layout().elements().stream()
                .filter(element -> element.usage() == DeclUsage.POSITION
                        && element.index() == 0
                        && element.type() == DeclType.FLOAT3)
                .findAny()
                .orElse(null);
        if (position == null
                || draw.vertexCount() <= BOX_CORNERS
                || draw.state().vertexShader() != null
                || draw.state().get(RenderState.VERTEXBLEND) != VertexBlend.DISABLE.id()
                || stage.pipeline.raster().fill() == FillMode.POINT) {
            return draw;
        }
        int stride = draw.layout().stride();
        ByteBuffer corners = ByteBuffer.wrap(new byte[BOX_CORNERS * stride]).order(ByteOrder.LITTLE_ENDIAN);
        for (int axis = 0; axis < AXES; axis++) {
            int offset = position.offset() + axis * Float.BYTES;
            float low = Float.POSITIVE_INFINITY;
            float high = Float.NEGATIVE_INFINITY;
            for (int at = offset; at < draw.vertices().size(); at += stride) {
                float value = draw.vertices().floatAt(at);
                low = value < low ? value : low;
                high = value > high ? value : high;
            }
            for (int corner = 0; corner < BOX_CORNERS; corner++) {
                corners.putFloat(corner * stride + offset, (corner >> axis & 1) == 0 ? low : high);
            }
        }
        return new Draw(draw.state(), PrimitiveType.POINTLIST, draw.layout(), Blob.adopt(corners.array()));
    }
}
