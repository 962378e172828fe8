package io.github.w3cs.render.cost;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.geometry.Expansion;
import io.github.w3cs.render.geometry.Polygon;
import io.github.w3cs.render.geometry.ScalarVertices;
import io.github.w3cs.render.geometry.VertexFetch;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipeline;
import org.jspecify.annotations.Nullable;

/** Measures how many pixels single primitives of one pipeline's draws cover. */
final class Coverage {
    private final Pipeline pipeline;
    private final ScalarVertices positions;
    private final Expansion expansion = new Expansion(this::add);
    private final DrawArea area = new DrawArea();
    private double pixels;

    Coverage(Pipeline pipeline) {
        this.pipeline = pipeline;
        // A pixel shader that reads nothing leaves just the position and the point size.
        positions = new ScalarVertices(
                Program.link(pipeline.program().vertex(), new ShaderBuilder().build()), pipeline.raster());
    }

    /** The primitives of all instances count on from one to the next. */
    double of(Draw draw, @Nullable Draw instances, Letterbox box, float[] uniforms, int primitive) {
        var fetch = new VertexFetch(draw, pipeline.attributes(), uniforms)
                .withoutTextures()
                .atInstance(instances, primitive / draw.primitiveCount());
        expansion.begin(area.set(draw.state(), box), box);
        pixels = 0;
        positions.expand(
                draw, primitive % draw.primitiveCount(), vertex -> positions.shade(fetch.at(vertex)), expansion);
        return pixels;
    }

    private void add(Polygon polygon) {
        polygon.clip(area, new Rect(area.left(), area.top(), area.right(), area.bottom()));
        float[] v = polygon.corners;
        double twice = 0;
        int end = polygon.count * polygon.stride;
        for (int at = 0, before = end - polygon.stride; at < end; before = at, at += polygon.stride) {
            twice += ((double) v[before] * v[at + 1] - (double) v[at] * v[before + 1]) / v[before + 3] / v[at + 3];
        }
        double clockwise = twice / 2 * area.scaleX() * area.scaleY();
        boolean culled = pipeline.raster().fill() == FillMode.SOLID
                && pipeline.raster().cull() == (clockwise > 0 ? Cull.CW : Cull.CCW);
        pixels += culled || !Double.isFinite(clockwise) ? 0 : Math.abs(clockwise);
    }
}
