package io.github.w3cs.cli.inspect;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Units;
import java.util.List;
import java.util.stream.Collectors;

/** Prints the inspector's reports for people. */
public final class Wording {
    /** How many vertices of a draw are shown. */
    public static final int VERTICES = 8;

    private final Terminal terminal;

    /** Prints to a terminal. */
    public Wording(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Prints a frame's commands, pass by pass, and its textures. */
    public void frame(JsonObject frame) {
        List<JsonObject> commands = objects(frame, "commands");
        List<JsonObject> targets = objects(frame, "targets");
        terminal.printf(
                "Frame %d: %dx%d, %s, %s",
                frame.getLong("frame"),
                frame.getInt("width"),
                frame.getInt("height"),
                Units.count(commands.size(), "command"),
                Units.bytes(frame.getLong("bytes")));
        for (int i = 0; i < targets.size(); i++) {
            terminal.printf("  target %d: %s", i, targets.get(i).getString("name"));
        }
        int number = 0;
        for (JsonObject pass : objects(frame, "passes")) {
            heading("Pass " + ++number + ", to "
                    + pass.getArray("targets").stream()
                            .map(index -> "target " + index)
                            .collect(Collectors.joining(" and ")));
            for (JsonObject command : commands.subList(pass.getInt("first") - 1, pass.getInt("last"))) {
                terminal.printf(
                        "%7d %,11.1f B  %-5s %s",
                        command.getInt("command"),
                        command.getDouble("bytes"),
                        command.getString("kind"),
                        command.getString("summary"));
            }
        }
        textures(frame);
    }

    /** Prints a pixel's history. */
    public void pixel(JsonObject pixel) {
        List<JsonObject> history = objects(pixel, "history");
        terminal.printf(
                "Frame %d, pixel %d,%d: covered by %s",
                pixel.getLong("frame"), pixel.getInt("x"), pixel.getInt("y"), Units.count(history.size(), "command"));
        for (JsonObject touch : history) {
            terminal.printf(
                    "%7d  %s -> %s  %-5s %s%s",
                    touch.getInt("command"),
                    touch.getString("before"),
                    touch.getString("after"),
                    touch.getString("kind"),
                    touch.getString("summary"),
                    verdict(touch));
            for (JsonObject fragment : objects(touch, "fragments")) {
                terminal.printf(
                        "%31s%s%s%s%s",
                        "",
                        fragment.has("primitive") ? "primitive " + fragment.get("primitive") : "all primitives",
                        fragment.has("depth") ? ", depth " + fragment.get("depth") : "",
                        fragment.has("output") ? ", colour " + fragment.get("output") : "",
                        verdict(fragment));
            }
        }
    }

    /** Prints a command, with all its state or just what is neither the default nor as it was. */
    public void command(JsonObject command, boolean all) {
        terminal.printf(
                "Frame %d, command %d: %s %s; %,.1f B",
                command.getLong("frame"),
                command.getInt("command"),
                command.getString("kind"),
                command.getString("summary"),
                command.getDouble("bytes"));
        command.getObject("arguments").forEach((name, value) -> terminal.printf("    %-30s %s", name, value));
        String group = "";
        for (JsonObject setting : objects(command, "state")) {
            String value = setting.getString("value");
            boolean changed = !value.equals(setting.getString("previous"));
            if (all || changed || !value.equals(setting.getString("default"))) {
                if (!setting.getString("group").equals(group)) {
                    group = setting.getString("group");
                    heading(group);
                }
                terminal.printf(
                        "  %s %-30s %s%s",
                        changed ? "*" : " ", setting.getString("name"), value, note(setting, changed));
            }
        }
        if (!group.isEmpty()) {
            heading("* marks a change from the draw before."
                    + (all ? "" : " --all adds the states that have their defaults."));
        }
        textures(command);
        if (command.has("vertices")) {
            vertices(command.getObject("vertices"));
            heading("Vertex stage");
            command.getString("vertexShader").lines().forEach(line -> terminal.print("    " + line));
            heading("Pixel stage");
            command.getString("pixelShader").lines().forEach(line -> terminal.print("    " + line));
        }
    }

    /** Long values, such as matrices, would bury the line. */
    private static String note(JsonObject setting, boolean changed) {
        String other = setting.getString(changed ? "previous" : "default");
        return other.contains(",") || other.equals(setting.getString("value"))
                ? ""
                : "  (" + (changed ? "was " : "default ") + other + ")";
    }

    private void textures(JsonObject holder) {
        List<JsonObject> textures = objects(holder, "textures");
        if (!textures.isEmpty()) {
            heading("Textures");
        }
        for (JsonObject texture : textures) {
            terminal.printf(
                    "    %s%s, %s%s",
                    texture.has("samplerName") ? texture.getString("samplerName") + ": " : "",
                    texture.getString("name"),
                    texture.getString("shape"),
                    texture.has("bytes") ? "; " + Units.bytes(texture.getLong("bytes")) + " on the wire so far" : "");
        }
    }

    private void vertices(JsonObject table) {
        JsonArray rows = table.getArray("rows");
        heading("Vertices"
                + (rows.size() < table.getInt("count")
                        ? ", the first " + rows.size() + " of " + table.getInt("count")
                        : ""));
        String line = "%15s".repeat(table.getArray("columns").size());
        terminal.printf(line, table.getArray("columns").toArray());
        rows.forEach(row -> terminal.printf(line, ((JsonArray) row).toArray()));
    }

    private void heading(String text) {
        terminal.print("");
        terminal.print(text);
    }

    private static String verdict(JsonObject entry) {
        return entry.has("rejectedBy") ? ": rejected by " + entry.getString("rejectedBy") : "";
    }

    private static List<JsonObject> objects(JsonObject holder, String key) {
        return holder.getArray(key).stream().map(JsonObject.class::cast).toList();
    }
}
