package io.github.w3cs.inspect.export;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.inspect.replay.Meshes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Draws as a glTF 2.0 file that holds its own buffer. A mesh stands where its world matrix puts it, mirrored in z because
 * Direct3D is left-handed. Draws in screen space have a scene of their own. No vertex shader or vertex blending is applied.
 */
public final class Gltf {
    private static final int MATRIX_WORDS = 16;
    private static final double SQUARE_ENOUGH = 1e-5;

    /** By the number of corners, less one: points, lines and triangles. */
    private static final int[] MODES = {0, 1, 4};

    private record Mesh(
            Blob vertices,
            @Nullable Indices indices,
            int minVertex,
            PrimitiveType primitive,
            VertexLayout layout,
            int material,
            List<Float> baked) {}

    private final GltfBuffer buffer = new GltfBuffer();
    private final JsonArray nodes = new JsonArray();
    private final JsonArray meshes = new JsonArray();
    private final JsonArray world = new JsonArray();
    private final JsonArray screen = new JsonArray();
    private final Map<Mesh, Integer> meshNumbers = new HashMap<>();

    /** The pictures of the materials after the first, which has none. */
    private final List<String> pictures = new ArrayList<>();

    /** Starts without meshes. */
    public Gltf() {}

    /** Adds a draw, with the name of a PNG file beside this one that has its first texture. */
    public void add(String name, Draw draw, @Nullable String picture) {
        if (draw.primitiveCount() == 0 || Instancing.of(draw.state()) == Instancing.DATA) {
            return;
        }
        boolean onScreen = Meshes.position(draw).usage() == DeclUsage.POSITIONT;
        State placing = onScreen || draw.state().vertexShader() != null ? State.DEFAULT : draw.state();
        float[] matrix = placing.transform(TransformState.WORLD, new float[MATRIX_WORDS]);
        List<Float> words =
                IntStream.range(0, MATRIX_WORDS).mapToObj(i -> matrix[i]).toList();
        boolean fitsNode = isMoveTurnAndScale(matrix);
        var mesh = new Mesh(
                draw.vertices(),
                draw.indices(),
                draw.minVertex(),
                draw.primitive(),
                draw.layout(),
                picture == null || Meshes.element(draw, DeclUsage.TEXCOORD) == null ? 0 : material(picture),
                fitsNode ? List.of() : words);
        JsonObject node = JsonObject.builder()
                .value("name", name)
                .value("mesh", (int) meshNumbers.computeIfAbsent(mesh, _ -> addMesh(draw, mesh)))
                .done();
        if (fitsNode) {
            node.put("matrix", words);
        }
        (onScreen ? screen : world).add(nodes.size());
        nodes.add(node);
    }

    /** {@return whether it has no mesh, which glTF cannot say} */
    public boolean isEmpty() {
        return nodes.isEmpty();
    }

    /** {@return the file} */
    public String toJson() {
        JsonArray allNodes = new JsonArray(nodes);
        JsonArray scenes = new JsonArray();
        addScene(scenes, allNodes, "world", world, List.of(1, 1, -1));
        addScene(scenes, allNodes, "screen", screen, List.of(1, -1, 1));
        JsonObject file = JsonObject.builder()
                .object("asset", Map.of("version", "2.0"))
                .value("scene", 0)
                .array("scenes", scenes)
                .array("nodes", allNodes)
                .array("meshes", meshes)
                .done();
        JsonArray materials = JsonArray.from(material(Map.of("metallicFactor", 0)));
        for (int i = 0; i < pictures.size(); i++) {
            materials.add(material(new TreeMap<>(Map.of("metallicFactor", 0, "baseColorTexture", Map.of("index", i)))));
        }
        file.put("materials", materials);
        if (!pictures.isEmpty()) {
            file.put(
                    "textures",
                    IntStream.range(0, pictures.size())
                            .mapToObj(i -> Map.of("source", i))
                            .toList());
            file.put("images", pictures.stream().map(uri -> Map.of("uri", uri)).toList());
        }
        buffer.addTo(file);
        return JsonWriter.string(file);
    }

    private static void addScene(
            JsonArray scenes, JsonArray allNodes, String name, JsonArray children, List<Integer> mirror) {
        if (!children.isEmpty()) {
            scenes.add(JsonObject.builder()
                    .value("name", name)
                    .array("nodes", List.of(allNodes.size()))
                    .done());
            allNodes.add(JsonObject.builder()
                    .value("name", name)
                    .array("scale", mirror)
                    .array("children", children)
                    .done());
        }
    }

    private static JsonObject material(Map<String, ?> surface) {
        return JsonObject.builder()
                .value("doubleSided", true)
                .object("pbrMetallicRoughness", surface)
                .done();
    }

    private int material(String picture) {
        if (!pictures.contains(picture)) {
            pictures.add(picture);
        }
        return 1 + pictures.indexOf(picture);
    }

    private int addMesh(Draw draw, Mesh mesh) {
        JsonObject attributes = new JsonObject();
        float[] positions = Meshes.read(draw, Meshes.position(draw), 3);
        attributes.put("POSITION", buffer.vectors(mesh.baked.isEmpty() ? positions : moved(positions, mesh.baked), 3));
        VertexElement normal = Meshes.element(draw, DeclUsage.NORMAL);
        if (normal != null && mesh.baked.isEmpty()) {
            attributes.put("NORMAL", buffer.vectors(ofUnitLength(Meshes.read(draw, normal, 3)), 3));
        }
        VertexElement coordinates = Meshes.element(draw, DeclUsage.TEXCOORD);
        if (coordinates != null) {
            attributes.put("TEXCOORD_0", buffer.vectors(Meshes.read(draw, coordinates, 2), 2));
        }
        VertexElement color = Meshes.element(draw, DeclUsage.COLOR);
        if (color != null && color.type() == DeclType.D3DCOLOR) {
            attributes.put("COLOR_0", buffer.vectors(Meshes.read(draw, color, 4), 4));
        }
        JsonObject primitive = JsonObject.builder()
                .object("attributes", attributes)
                .value("indices", buffer.indices(Meshes.corners(draw)))
                .value("mode", MODES[draw.primitive().corners() - 1])
                .value("material", mesh.material)
                .done();
        meshes.add(Map.of("primitives", List.of(primitive)));
        return meshes.size() - 1;
    }

    /** A node cannot shear or project, so such a matrix has to go into the vertices. */
    private static boolean isMoveTurnAndScale(float[] m) {
        boolean fits = m[3] == 0 && m[7] == 0 && m[11] == 0 && m[15] == 1 && Float.isFinite(m[12] + m[13] + m[14]);
        for (int row = 0; row < 3; row++) {
            int next = (row + 1) % 3;
            double lengths = Math.sqrt(dot(m, row, row) * dot(m, next, next));
            fits &= Double.isFinite(lengths) && Math.abs(dot(m, row, next)) < SQUARE_ENOUGH * lengths;
        }
        return fits;
    }

    private static double dot(float[] m, int a, int b) {
        return (double) m[4 * a] * m[4 * b]
                + (double) m[4 * a + 1] * m[4 * b + 1]
                + (double) m[4 * a + 2] * m[4 * b + 2];
    }

    private static float[] moved(float[] positions, List<Float> matrix) {
        float[] moved = new float[positions.length];
        for (int i = 0; i < moved.length; i++) {
            moved[i] = column(positions, i - i % 3, matrix, i % 3) / column(positions, i - i % 3, matrix, 3);
        }
        return moved;
    }

    private static float column(float[] positions, int at, List<Float> m, int column) {
        return positions[at] * m.get(column)
                + positions[at + 1] * m.get(4 + column)
                + positions[at + 2] * m.get(8 + column)
                + m.get(12 + column);
    }

    private static float[] ofUnitLength(float[] normals) {
        for (int at = 0; at < normals.length; at += 3) {
            double length = Math.hypot(Math.hypot(normals[at], normals[at + 1]), normals[at + 2]);
            boolean points = length > 0 && Double.isFinite(length);
            for (int i = 0; i < 3; i++) {
                normals[at + i] = points ? (float) (normals[at + i] / length) : i == 1 ? 1 : 0;
            }
        }
        return normals;
    }
}
