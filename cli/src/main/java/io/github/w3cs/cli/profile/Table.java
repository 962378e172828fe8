package io.github.w3cs.cli.profile;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.support.Terminal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Named rows of sums. */
public final class Table {
    private final String key;
    private final String title;
    private final List<String> columns;
    private final Map<String, long[]> rows = new LinkedHashMap<>();
    private Comparator<Map.Entry<String, long[]>> order = (_, _) -> 0;
    private boolean ranked;

    /** Makes a table with its key in JSON, its title in words, and columns whose names serve both. */
    Table(String key, String title, String... columns) {
        this.key = key;
        this.title = title;
        this.columns = List.of(columns);
    }

    /** Puts the rows with the most in a column first, so that the rest can be summed up in one. */
    Table rankedBy(String column) {
        int index = columns.indexOf(column);
        order = Comparator.comparingLong(row -> -row.getValue()[index]);
        ranked = true;
        return this;
    }

    /** Adds to each column of a row. */
    void add(String row, long... amounts) {
        addTo(rows.computeIfAbsent(row, _ -> new long[columns.size()]), amounts);
    }

    private static void addTo(long[] sums, long[] amounts) {
        Arrays.setAll(sums, column -> sums[column] + amounts[column]);
    }

    /** {@return the table's name in JSON} */
    public String key() {
        return key;
    }

    private List<Map.Entry<String, long[]>> sortedRows() {
        return rows.entrySet().stream().sorted(order).toList();
    }

    /** Returns the rows, of a ranked table with those after the first few summed. */
    List<Map.Entry<String, long[]>> topRows(int top) {
        List<Map.Entry<String, long[]>> shown = new ArrayList<>(sortedRows());
        if (ranked && shown.size() - 1 > top) {
            List<Map.Entry<String, long[]>> rest = shown.subList(top, shown.size());
            Map.Entry<String, long[]> others = Map.entry(rest.size() + " others", new long[columns.size()]);
            rest.forEach(row -> addTo(others.getValue(), row.getValue()));
            rest.clear();
            shown.add(others);
        }
        return shown;
    }

    String title() {
        return title;
    }

    List<String> columns() {
        return columns;
    }

    /** {@return an object of rows, each an object of columns} */
    public JsonObject toJson() {
        JsonObject table = new JsonObject();
        sortedRows().forEach(row -> {
            JsonObject cells = new JsonObject();
            for (int column = 0; column < columns.size(); column++) {
                cells.put(columns.get(column), row.getValue()[column]);
            }
            table.put(row.getKey(), cells);
        });
        return table;
    }

    /** Prints the table, unless it is empty. Of a ranked table, the rows after the first few are summed. */
    public void print(Terminal terminal, int top) {
        if (rows.isEmpty()) {
            return;
        }
        List<Map.Entry<String, long[]>> shown = topRows(top);
        int width = Math.max(
                title.length(),
                shown.stream().mapToInt(row -> row.getKey().length() + 2).max().orElse(0));
        String line = "%-" + width + "s";
        terminal.print("");
        terminal.printf(line + " %13s".repeat(columns.size()), cells(title, columns.stream()));
        for (Map.Entry<String, long[]> row : shown) {
            terminal.printf(
                    line + " %,13d".repeat(columns.size()),
                    cells("  " + row.getKey(), Arrays.stream(row.getValue()).boxed()));
        }
    }

    private static Object[] cells(String name, Stream<?> values) {
        return Stream.concat(Stream.of(name), values).toArray();
    }
}
