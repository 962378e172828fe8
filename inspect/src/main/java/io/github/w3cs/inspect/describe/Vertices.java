package io.github.w3cs.inspect.describe;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.inspect.replay.Meshes;
import java.util.ArrayList;
import java.util.List;

/** A draw's vertices as a table, with a column for each component. */
public final class Vertices {
    private Vertices() {}

    /** {@return the names of the columns, such as {@code NORMAL0.x}} */
    public static List<String> columns(Draw draw) {
        List<String> columns = new ArrayList<>();
        for (VertexElement element : draw.layout().elements()) {
            String name = element.usage().name() + element.index();
            for (int component = 0; component < width(element); component++) {
                columns.add(width(element) == 1 ? name : name + "." + "xyzw".charAt(component));
            }
        }
        return columns;
    }

    /** {@return the cells of one vertex; a {@code D3DCOLOR} is one cell, as AARRGGBB} */
    public static List<String> row(Draw draw, int vertex) {
        List<String> cells = new ArrayList<>();
        for (VertexElement element : draw.layout().elements()) {
            for (int component = 0; component < width(element); component++) {
                cells.add(
                        element.type() == DeclType.D3DCOLOR
                                ? Commands.hex(draw.vertices()
                                        .intAt(vertex * draw.layout().stride() + element.offset()))
                                : Float.toString(Meshes.read(draw, vertex, element, component)));
            }
        }
        return cells;
    }

    /** {@return all vertices as comma-separated values, under a line of names} */
    public static String csv(Draw draw) {
        StringBuilder text = new StringBuilder("vertex,")
                .append(String.join(",", columns(draw)))
                .append('\n');
        for (int vertex = 0; vertex < draw.vertexCount(); vertex++) {
            text.append(vertex)
                    .append(',')
                    .append(String.join(",", row(draw, vertex)))
                    .append('\n');
        }
        return text.toString();
    }

    private static int width(VertexElement element) {
        return element.type() == DeclType.D3DCOLOR ? 1 : element.type().components();
    }
}
