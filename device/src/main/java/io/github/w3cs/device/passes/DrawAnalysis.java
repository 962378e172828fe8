package io.github.w3cs.device.passes;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.render.geometry.Primitives;
import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.pipeline.BlendState;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.Pipelines;
import io.github.w3cs.render.pipeline.Sampling;
import io.github.w3cs.render.pipeline.Texels;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Learns from a draw's pipeline what it reads, and whether it is a quad that replaces every pixel under it. */
final class DrawAnalysis {
    private static final int RGB = 0x7;

    /** Far more than any rasterizer moves a vertex, in pixels. */
    private static final double SNAP = 1.0 / 16;

    /** Far less, so that an edge through a sample stays there. */
    private static final double NUDGE = 1.0 / 1024;

    private record Point(double x, double y) {
        /** Returns how far it is to the right of a line on the screen, times the length of the line. */
        double rightOf(Point from, Point to) {
            return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
        }
    }

    private final Pipelines<Pipeline> pipelines = HostVertices.pipelines();

    List<Sampling> samplers(Draw draw, @Nullable Draw instances) {
        return pipelines.of(draw, instances).samplers();
    }

    List<Semantic> outputs(Draw draw) {
        return pipelines.of(draw).program().pixel().outputs();
    }

    /** Returns the pixels of a colour target that a draw replaces, if it surely changes no other, or else null. */
    @Nullable
    Rect covered(Draw draw, int target, SurfaceImage image, DrawArea area) {
        if (draw.primitive().corners() != 3
                || draw.primitiveCount() > 2
                || Instancing.of(draw.state()) != Instancing.NONE) {
            return null;
        }
        Pipeline pipeline = pipelines.of(draw);
        List<Point> outline = replaces(pipeline, target, image) ? outline(draw, pipeline, image, area) : List.of();
        if (outline.isEmpty()) {
            return null;
        }
        // How far the samples of a pixel lie inside it. Left and top edges take a sample that is on them.
        double inset = image.surface().samples() == 1 ? 0.5 : SNAP;
        DoubleSummaryStatistics x = outline.stream().mapToDouble(Point::x).summaryStatistics();
        DoubleSummaryStatistics y = outline.stream().mapToDouble(Point::y).summaryStatistics();
        double reach = 1 - inset + SNAP - NUDGE;
        Rect box = new Rect(area.left(), area.top(), area.right(), area.bottom())
                .intersect(new Rect(
                        (int) Math.ceil(x.getMin() - reach),
                        (int) Math.ceil(y.getMin() - reach),
                        (int) Math.floor(x.getMax() + reach),
                        (int) Math.floor(y.getMax() + reach)));
        for (int corner = 0; corner < 4; corner++) {
            var sample = new Point(
                    corner % 2 == 0 ? box.left() + inset + NUDGE : box.right() - inset + SNAP / 2,
                    corner < 2 ? box.top() + inset + NUDGE : box.bottom() - inset + SNAP / 2);
            for (int edge = 0; edge < outline.size(); edge++) {
                if (!(sample.rightOf(outline.get(edge), outline.get((edge + 1) % outline.size())) > 0)) {
                    return null;
                }
            }
        }
        return box.isEmpty() ? null : box;
    }

    private static boolean replaces(Pipeline pipeline, int target, SurfaceImage image) {
        return isOpaque(pipeline, target, image)
                && fillsEveryPixel(pipeline)
                && pipeline.depthStencil().depthTest() == CompareFunc.ALWAYS;
    }

    /** Returns whether a pixel that a draw writes keeps nothing of what it held. */
    static boolean isOpaque(Pipeline pipeline, int target, SurfaceImage image) {
        int channels = Texels.isOpaque(image.surface().format().content()) ? RGB : BlendState.ALL_CHANNELS;
        return pipeline.raster().skippedSamples() == 0
                && !pipeline.blend().enabled()
                && (pipeline.blend().writeMasks().get(target) & channels) == channels
                && pipeline.program().pixel().outputs().contains(Semantic.color(target));
    }

    /** Returns whether only the depth test can leave out a pixel of a triangle, whose corners are quick to find. */
    static boolean fillsEveryPixel(Pipeline pipeline) {
        Program program = pipeline.program();
        return pipeline.raster().fill() == FillMode.SOLID
                && !pipeline.blend().alphaToCoverage()
                && pipeline.depthStencil().stencil() == null
                && program.pixel().all(Instruction.Discard.class).isEmpty()
                && program.vertex().samplers().isEmpty()
                && !program.vertex().code().contains(Instruction.Marker.LOOP);
    }

    /** Returns the corners, clockwise, of a triangle or of two that share an edge, or none if any is culled or cut. */
    private List<Point> outline(Draw draw, Pipeline pipeline, SurfaceImage image, DrawArea area) {
        var vertices = new HostVertices(draw, pipeline, image.bounds());
        List<List<Point>> triangles = new ArrayList<>();
        for (int primitive = 0; primitive < draw.primitiveCount(); primitive++) {
            List<Point> corners = new ArrayList<>();
            for (int corner = 0; corner < 3; corner++) {
                vertices.run(draw.vertexAt(Primitives.element(draw.primitive(), primitive, corner)));
                float[] clip = vertices.read(Semantic.POSITION, new float[4]);
                if (!(clip[3] > 0 && clip[2] >= 0 && clip[2] <= clip[3])) {
                    return List.of();
                }
                corners.add(new Point(
                        area.offsetX() + (double) area.scaleX() * clip[0] / clip[3],
                        area.offsetY() + (double) area.scaleY() * clip[1] / clip[3]));
            }
            boolean clockwise = corners.get(2).rightOf(corners.get(0), corners.get(1)) > 0;
            if (pipeline.raster().cull() == (clockwise ? Cull.CW : Cull.CCW)) {
                return List.of();
            }
            triangles.add(clockwise ? corners : corners.reversed());
        }
        return triangles.size() == 1 ? triangles.getFirst() : join(triangles.getFirst(), triangles.getLast());
    }

    private static List<Point> join(List<Point> one, List<Point> other) {
        for (int corner = 0; corner < 3; corner++) {
            Point start = one.get(corner);
            Point end = one.get((corner + 1) % 3);
            int shared = other.indexOf(end);
            if (shared >= 0 && other.get((shared + 1) % 3).equals(start)) {
                return List.of(start, other.get((shared + 2) % 3), end, one.get((corner + 2) % 3));
            }
        }
        return List.of();
    }
}
