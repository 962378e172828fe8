package io.github.w3cs.cli.dump;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import io.github.w3cs.cli.support.Terminal;
import java.util.Map;

/** Prints the lines of a dump, each a name and its fields, in words or as JSON. */
public final class Listing {
    private final Terminal terminal;
    private final boolean json;

    /** Prints to a terminal. */
    public Listing(Terminal terminal, boolean json) {
        this.terminal = terminal;
        this.json = json;
    }

    /** Prints a line of a kind, which in words is told by its indentation. */
    void print(String kind, String name, Map<String, Object> fields) {
        if (json) {
            JsonObject object = new JsonObject();
            object.put(kind, name);
            object.putAll(fields);
            terminal.print(JsonWriter.string(object));
        } else {
            StringBuilder line = new StringBuilder(indentation(kind)).append(name);
            fields.forEach(
                    (field, value) -> line.append(' ').append(field).append('=').append(value));
            terminal.print(line.toString());
        }
    }

    private static String indentation(String kind) {
        return switch (kind) {
            case "message" -> "";
            case "part" -> "    ";
            case "element" -> "      ";
            default -> "  ";
        };
    }
}
