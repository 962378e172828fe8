package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.render.geometry.Primitives;
import io.github.w3cs.render.geometry.VertexFetch;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Interpreter;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.RasterState;
import io.github.w3cs.render.pipeline.VertexAttribute;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the vertex shader on the CPU for the draws whose rules GPUs lack or disagree on, and makes triangles of them:
 * points, lines, wireframe and wrapped coordinates. A shaded vertex is its clip position and then its varyings.
 */
final class Assembler {
    private static final int POSITION = 4;

    private final Pipeline pipeline;
    private final List<Input> varyings;
    private final Interpreter interpreter;
    /** The output behind each float of a shaded vertex and then the point size; null if it is not written. */
    private final @Nullable Output[] outputs;

    private final int floats;
    private final int[] flat;
    private final int[] wrapped;

    Assembler(Pipeline pipeline) {
        this.pipeline = pipeline;
        Shader vertex = pipeline.program().vertex();
        varyings = pipeline.program().varyings();
        interpreter = new Interpreter(vertex);
        floats = POSITION + varyings.size();
        outputs = new Output[floats + 1];
        for (Output output : vertex.all(Output.class)) {
            int varying = varyings.indexOf(new Input(output.semantic(), output.component()));
            if (varying >= 0) {
                outputs[POSITION + varying] = output;
            } else if (output.semantic().equals(Semantic.POSITION)) {
                outputs[output.component()] = output;
            } else if (output.semantic().equals(Semantic.POINT_SIZE) && output.component() == 0) {
                outputs[floats] = output;
            }
        }
        flat = places(input -> pipeline.raster().flat() && input.semantic().usage() == Semantic.Usage.COLOR);
        wrapped = places(pipeline.raster().wrapped()::contains);
    }

    static boolean isNeeded(RasterState raster) {
        return raster.fill() != FillMode.SOLID || !raster.wrapped().isEmpty();
    }

    int stride() {
        return floats * Float.BYTES;
    }

    /** {@return a shaded vertex, cut into attributes of four floats} */
    List<VertexAttribute> attributes() {
        List<VertexAttribute> attributes = new ArrayList<>();
        for (int first = 0; first < floats; first += POSITION) {
            DeclType format = DeclType.floats(Math.min(POSITION, floats - first));
            attributes.add(new VertexAttribute(Semantic.texcoord(first / POSITION), format, first * Float.BYTES));
        }
        return attributes;
    }

    /** {@return the vertex shader that hands a shaded vertex on} */
    Shader passThrough() {
        var code = new ShaderBuilder();
        for (int i = 0; i < floats; i++) {
            Input to = i < POSITION ? new Input(Semantic.POSITION, i) : varyings.get(i - POSITION);
            int value = code.emit(new Input(Semantic.texcoord(i / POSITION), i % POSITION));
            code.emit(new Output(to.semantic(), to.component(), value));
        }
        return code.build();
    }

    /** Stages the triangles of a draw. */
    void assemble(Draw draw, float[] uniforms, DrawArea area, Letterbox box, Staging staging) {
        RasterState raster = pipeline.raster();
        var fetch = new VertexFetch(draw, pipeline.attributes(), uniforms);
        var quads = new Quads(area, floats, staging);
        int[] spriteU = spriteCoordinate(0);
        int[] spriteV = spriteCoordinate(1);
        float[] @Nullable [] shaded = new float[draw.vertexCount()][];
        float[][] corners = new float[draw.primitive().corners()][outputs.length];
        for (int primitive = 0; primitive < draw.primitiveCount(); primitive++) {
            for (int corner = 0; corner < corners.length; corner++) {
                int vertex = draw.vertexAt(Primitives.element(draw.primitive(), primitive, corner));
                float[] known = shaded[vertex];
                if (known == null) {
                    known = shade(fetch.at(vertex));
                    shaded[vertex] = known;
                }
                System.arraycopy(known, 0, corners[corner], 0, known.length);
                follow(corners[0], corners[corner]);
            }
            if (raster.fill() != FillMode.SOLID && isCulled(corners)) {
                continue;
            }
            for (int corner = 0; corner < corners.length; corner++) {
                float[] vertex = corners[corner];
                if (raster.fill() == FillMode.SOLID) {
                    staging.add(vertex, floats);
                } else if (raster.fill() == FillMode.POINT) {
                    quads.point(vertex, vertex[floats] * box.scaleX(), vertex[floats] * box.scaleY(), spriteU, spriteV);
                } else if (corners.length == 3 || corner == 0) {
                    // Each edge of a triangle starts where another ends, so it needs no last pixel.
                    quads.line(
                            vertex, corners[(corner + 1) % corners.length], corners.length == 2 && raster.lastPixel());
                }
            }
        }
    }

    private float[] shade(VertexFetch vertex) {
        interpreter.run(vertex);
        float[] shaded = new float[outputs.length];
        shaded[floats] = 1;
        for (int i = 0; i < outputs.length; i++) {
            Output output = outputs[i];
            if (output != null) {
                shaded[i] = interpreter.valueOf(output);
            }
        }
        return shaded;
    }

    /** Gives a corner the flat colours of the first, and moves its wrapped coordinates to within half of the first's. */
    private void follow(float[] first, float[] corner) {
        for (int place : flat) {
            corner[place] = first[place];
        }
        for (int place : wrapped) {
            corner[place] -= (float) Math.rint(corner[place] - first[place]);
        }
    }

    private boolean isCulled(float[][] corners) {
        Cull cull = pipeline.raster().cull();
        if (cull == Cull.NONE) {
            return false;
        }
        // The determinant of (x, y, w) gives the winding even when a corner is behind the eye.
        double determinant = 0;
        for (int i = 0; i < 3; i++) {
            float[] b = corners[(i + 1) % 3];
            float[] c = corners[(i + 2) % 3];
            determinant += corners[i][3] * ((double) b[0] * c[1] - (double) b[1] * c[0]);
        }
        return cull == Cull.CW ? determinant < 0 : determinant > 0;
    }

    private int[] spriteCoordinate(int component) {
        return places(input -> pipeline.raster().pointSprite()
                && input.semantic().usage() == Semantic.Usage.TEXCOORD
                && input.component() == component);
    }

    private int[] places(Predicate<Input> chosen) {
        return IntStream.range(POSITION, floats)
                .filter(place -> chosen.test(varyings.get(place - POSITION)))
                .toArray();
    }
}
