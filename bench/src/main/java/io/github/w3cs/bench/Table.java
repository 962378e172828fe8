package io.github.w3cs.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** A Markdown table, printed row by row as the results come. */
final class Table {
    private static final PrintStream OUT = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

    Table(String title, String... columns) {
        OUT.println("\n### " + title + "\n");
        row((Object[]) columns);
        OUT.println("|---|" + "---:|".repeat(columns.length - 1));
    }

    /** Prints a row; whole numbers get thousands separators and fractions two places. */
    void row(Object... cells) {
        OUT.println(Arrays.stream(cells).map(Table::format).collect(Collectors.joining(" | ", "| ", " |")));
    }

    private static String format(Object cell) {
        return switch (cell) {
            case Long whole -> String.format(Locale.ROOT, "%,d", whole);
            case Double fraction -> String.format(Locale.ROOT, "%.2f", fraction);
            default -> cell.toString();
        };
    }
}
