package io.github.w3cs.render.geometry;

import io.github.w3cs.frame.Draw;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Interpreter;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.pipeline.RasterState;
import java.util.List;
import java.util.function.IntFunction;

/** Runs a vertex shader one vertex at a time, and joins what it gives into primitives. */
public final class ScalarVertices {
    /** What a shaded vertex holds. */
    public final ShadedLayout layout;

    private final Interpreter interpreter;
    private final List<Output> outputs;
    /** Where each output goes in a shaded vertex, or -1. */
    private final int[] places;

    private final float[] result;

    /** Prepares to run a program's vertex shader. */
    public ScalarVertices(Program program, RasterState raster) {
        layout = new ShadedLayout(program, raster);
        result = new float[layout.stride];
        interpreter = new Interpreter(program.vertex());
        outputs = program.vertex().all(Output.class);
        places = outputs.stream()
                .mapToInt(output -> layout.fields.indexOf(new Input(output.semantic(), output.component())))
                .toArray();
    }

    /** {@return the floats of a shaded vertex, in an array that the next call uses again} */
    public float[] shade(Interpreter.Environment vertex) {
        interpreter.run(vertex);

        for (int i = 0; i < places.length; i++) {
            if (places[i] >= 0) {
                result[places[i]] = interpreter.valueOf(outputs.get(i));
            }
        }
        return result;
    }

    /** Expands one of a draw's primitives, whose vertices {@code shaded} gives by their numbers. */
    public void expand(Draw draw, int primitive, IntFunction<float[]> shaded, Expansion expansion) {
        Polygon corners = expansion.primitive;
        corners.reset(draw.primitive().corners(), layout.stride);
        for (int corner = 0; corner < corners.count; corner++) {
            float[] vertex = shaded.apply(draw.vertexAt(Primitives.element(draw.primitive(), primitive, corner)));
            System.arraycopy(vertex, 0, corners.corners, corner * layout.stride, layout.stride);
        }
        expansion.expand(layout);
    }
}
