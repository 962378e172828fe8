package io.github.w3cs.proxy.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rows of {@code methods.txt} for one version of Direct3D. A call starts with the index of its row. */
public final class MethodTable {
    /** The versions that there are DLLs for. */
    public static final List<Integer> VERSIONS = List.of(8, 9);

    private static final Pattern STRUCTURE = Pattern.compile("(\\w+) = \\{(.*)}");
    private static final Pattern SECTION = Pattern.compile("\\[(\\w+)(:.*)?]");
    private static final Pattern ROW = Pattern.compile("([89]+) +(\\w+) +(\\w+)\\((.*)\\) ?(\\w*)");
    private static final Pattern PARAMETER = Pattern.compile("(\\*|new |got )?(\\w+)(?:\\[(.*?)])?");

    private final Map<String, Shape> shapes = new HashMap<>();
    private final List<Method> methods = new ArrayList<>();
    private final int version;
    private final int checksum;

    /** Reads the table. */
    public MethodTable(int version) {
        this.version = version;
        for (Shape.Scalar scalar : Shape.Scalar.values()) {
            shapes.put(scalar.name().toLowerCase(Locale.ROOT), scalar);
        }
        List<String> lines = text().lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
        checksum = lines.hashCode();
        String group = "";
        List<String> interfaces = List.of();
        for (String line : lines) {
            Matcher structure = STRUCTURE.matcher(line);
            Matcher section = SECTION.matcher(line);
            Matcher row = ROW.matcher(line);
            if (structure.matches()) {
                shapes.put(structure.group(1), structure(structure.group(2)));
            } else if (section.matches()) {
                group = section.group(1);
                interfaces = section.group(2) == null
                        ? List.of(group)
                        : words(section.group(2).substring(1));
            } else if (!row.matches()) {
                throw new IllegalStateException("methods.txt has a line that is no structure, section or row: " + line);
            } else if (row.group(1).contains(Integer.toString(version))) {
                methods.add(method(group, interfaces, row));
            }
        }
    }

    /** {@return 8 or 9} */
    public int version() {
        return version;
    }

    /** {@return a number that tells a DLL which was built from another table} */
    public int checksum() {
        return checksum;
    }

    /** {@return the rows in order} */
    public List<Method> methods() {
        return Collections.unmodifiableList(methods);
    }

    private Method method(String group, List<String> interfaces, Matcher row) {
        var action = Method.Action.valueOf(row.group(2).toUpperCase(Locale.ROOT));
        List<Parameter> parameters = new ArrayList<>();
        if (action != Method.Action.MESSAGE) {
            parameters.add(Parameter.Plain.OBJECT);
        }
        for (Matcher each = PARAMETER.matcher(row.group(4)); each.find(); ) {
            String type = each.group(2);
            String count = each.group(3);
            parameters.add(
                    switch (Objects.requireNonNullElse(each.group(1), "")) {
                        case "*" -> new Parameter.Array(shape(type), "1");
                        case "new " -> new Parameter.Returned(type, true);
                        case "got " -> new Parameter.Returned(type, false);
                        default ->
                            count == null ? Parameter.Plain.valueOf(type.toUpperCase(Locale.ROOT)) : many(type, count);
                    });
        }
        return new Method(group, interfaces, action, row.group(3), List.copyOf(parameters), row.group(5));
    }

    private Parameter many(String type, String count) {
        return type.equals("bytes") ? new Parameter.Data(count) : new Parameter.Array(shape(type), count);
    }

    private Shape structure(String members) {
        List<Shape> all = new ArrayList<>();
        for (String member : words(members)) {
            String[] parts = member.split("\\*", -1);
            all.addAll(Collections.nCopies(parts.length == 1 ? 1 : Integer.parseInt(parts[1]), shape(parts[0])));
        }
        return new Shape.Structure(List.copyOf(all));
    }

    private Shape shape(String name) {
        return Objects.requireNonNull(shapes.get(name), () -> "methods.txt has no type " + name);
    }

    private static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split(" +", -1));
    }

    private static String text() {
        try (InputStream in = Objects.requireNonNull(MethodTable.class.getResourceAsStream("methods.txt"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
