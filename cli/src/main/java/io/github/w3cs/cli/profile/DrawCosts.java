package io.github.w3cs.cli.profile;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.inspect.Cost;
import io.github.w3cs.inspect.describe.Commands;
import io.github.w3cs.inspect.describe.Textures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sums what draws took on the wire, by their mesh and by their first texture. */
public final class DrawCosts {
    /** Particles and text have another size in every frame, so the names of meshes have no end. */
    private static final int MOST_ROWS = 1 << 14;

    private final Map<String, double[]> meshes = new HashMap<>();
    private final Map<String, double[]> textures = new HashMap<>();
    private boolean first = true;

    /** Adds the draws of a frame. */
    public void add(Frame frame, Cost cost) {
        int number = 0;
        for (Command command : frame.commands()) {
            double bytes = cost.command(++number);
            if (command instanceof Draw draw) {
                Texture texture = draw.state().texture(0);
                String layout = draw.layout().isDeclared()
                        ? draw.layout().stride() + " bytes each"
                        : Fvf.describe(draw.layout().fvf());
                String mesh = Commands.primitives(draw) + ", " + draw.vertexCount() + " vertices, " + layout;
                add(meshes, texture == null ? mesh : mesh + ", " + Textures.name(texture), bytes);
                add(
                        textures,
                        texture == null ? "no texture" : Textures.name(texture) + " (" + Textures.shape(texture) + ")",
                        bytes);
            }
        }
        first = false;
    }

    private void add(Map<String, double[]> rows, String name, double bytes) {
        double[] sums = rows.computeIfAbsent(
                rows.size() < MOST_ROWS || rows.containsKey(name) ? name : "further ones", _ -> new double[3]);
        sums[0]++;
        sums[first ? 1 : 2] += bytes;
    }

    /** {@return the sums} */
    public List<Table> tables() {
        return List.of(
                table("meshes", "Wire bytes of draws, by mesh", meshes),
                table("meshTextures", "Wire bytes of draws, by texture", textures));
    }

    private static Table table(String key, String title, Map<String, double[]> rows) {
        Table table = new Table(key, title, "draws", "firstFrame", "later", "total").rankedBy("total");
        // The reference decoder does not say what a unit's commands took.
        if (rows.values().stream().anyMatch(sums -> sums[1] + sums[2] > 0)) {
            new TreeMap<>(rows)
                    .forEach((name, sums) -> table.add(
                            name,
                            (long) sums[0],
                            Math.round(sums[1]),
                            Math.round(sums[2]),
                            Math.round(sums[1] + sums[2])));
        }
        return table;
    }
}
