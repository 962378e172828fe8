package io.github.w3cs.device.passes;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.geometry.Primitives;
import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipeline;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pixels under the triangles of a draw. A sky surrounds the eye, so its triangles cross the planes of the
 * view volume. In homogeneous coordinates those planes are half planes on the screen, like edges, and nothing is cut.
 */
final class Outlines {
    /** More than a step of 24-bit depth. */
    private static final double DEPTH_MARGIN = 0x1p-22;

    private static final int X = 0;
    private static final int Y = 1;
    private static final int W = 2;
    private static final int Z = 3;

    private final Map<Program, Shader> positions = new WeakHashMap<>();
    private final DrawArea area = new DrawArea();

    /** Takes from a mask the pixels where a draw passes its depth test, given a depth that is cleared to the far end. */
    void remove(Draw draw, Pipeline pipeline, Rect target, PixelMask mask) {
        area.set(draw.state(), new Letterbox(target.width(), target.height(), target));
        var vertices = new HostVertices(
                draw, pipeline, positions.computeIfAbsent(pipeline.program(), Outlines::positionOnly), target);
        double[] @Nullable [] known = new double[draw.vertexCount()][];
        double[][] corners = new double[3][];
        for (int primitive = 0; primitive < draw.primitiveCount() && !mask.isEmpty(); primitive++) {
            for (int corner = 0; corner < corners.length; corner++) {
                int vertex = draw.vertexAt(Primitives.element(draw.primitive(), primitive, corner));
                double[] place = known[vertex];
                corners[corner] = place == null ? place(vertices, vertex) : place;
                known[vertex] = corners[corner];
            }
            remove(corners, pipeline, mask);
        }
    }

    /** Returns x and y in pixels, both times w, and then w and z. */
    private double[] place(HostVertices vertices, int vertex) {
        vertices.run(vertex);
        float[] clip = vertices.read(Semantic.POSITION, new float[4]);
        double w = clip[3];
        return new double[] {
            area.offsetX() * w + (double) area.scaleX() * clip[0],
            area.offsetY() * w + (double) area.scaleY() * clip[1],
            w,
            clip[2]
        };
    }

    private void remove(double[][] corners, Pipeline pipeline, PixelMask mask) {
        double[] planes = new double[6 * 3]; // three edges, the near and the far plane, and the depth test
        for (int edge = 0; edge < 3; edge++) {
            double[] from = corners[(edge + 1) % 3];
            double[] to = corners[(edge + 2) % 3];
            planes[3 * edge] = from[Y] * to[W] - from[W] * to[Y];
            planes[3 * edge + 1] = from[W] * to[X] - from[X] * to[W];
            planes[3 * edge + 2] = from[X] * to[Y] - from[Y] * to[X];
        }
        double turn = Math.signum(corners[0][X] * planes[0] + corners[0][Y] * planes[1] + corners[0][W] * planes[2]);
        if (!(Math.abs(turn) == 1) || pipeline.raster().cull() == (turn > 0 ? Cull.CW : Cull.CCW)) {
            return;
        }
        for (int corner = 0; corner < 3; corner++) {
            double z = corners[corner][Z];
            double w = corners[corner][W];
            double depth = area.minDepth() * w + (area.maxDepth() - area.minDepth()) * z;
            double passes = switch (pipeline.depthStencil().depthTest()) {
                case LESS -> (1 - DEPTH_MARGIN) * w - depth;
                case GREATER -> depth - DEPTH_MARGIN * w;
                default -> 0;
            };
            for (int i = 0; i < 3; i++) {
                double weight = planes[3 * corner + i] *= turn;
                planes[9 + i] += weight * z;
                planes[12 + i] += weight * (w - z);
                planes[15 + i] += weight * passes;
            }
        }
        mask.remove(rows(corners), planes);
    }

    /** Returns the draw's area, with only the rows that a triangle can reach. */
    private Rect rows(double[][] corners) {
        double top = Double.POSITIVE_INFINITY;
        double bottom = Double.NEGATIVE_INFINITY;
        for (double[] corner : corners) {
            top = corner[W] > 0 ? Math.min(top, corner[Y] / corner[W]) : Double.NEGATIVE_INFINITY;
            bottom = corner[W] > 0 ? Math.max(bottom, corner[Y] / corner[W]) : Double.POSITIVE_INFINITY;
        }
        return new Rect(area.left(), (int) Math.max(area.top(), top - 1), area.right(), (int)
                Math.min(area.bottom(), bottom + 1));
    }

    private static Shader positionOnly(Program program) {
        return program.vertex()
                .rewrite((code, instruction) -> instruction instanceof Instruction.Output output
                                && !output.semantic().equals(Semantic.POSITION)
                        ? -1
                        : code.emit(instruction));
    }
}
