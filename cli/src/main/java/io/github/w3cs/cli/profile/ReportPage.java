package io.github.w3cs.cli.profile;

import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Units;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A profile as a page that needs no script or network, and fits a phone. */
public final class ReportPage {
    private static final String HEAD = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%1$s: W3CS profile</title>
            <style>
              :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
              body { max-width: 1000px; margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: anywhere }
              h1 { font-size: 1.4rem; margin-bottom: 0 }
              h2 { font-size: 1.05rem; margin: 2rem 0 .5rem }
              .verdict, .damage { padding: .5rem .8rem; border-left: 4px solid #999; background: #9992 }
              .passes { border-color: #228833 }
              .damage { border-color: #cc3311 }
              body > svg { display: block; width: calc(100%% - 3.5rem); height: min(340px, 60vw); margin: 1rem 0 2rem 3rem; overflow: visible }
              svg text { fill: currentColor; font-size: 13px }
              svg line { stroke: currentColor; opacity: .2 }
              svg line.gate { opacity: 1; stroke-dasharray: 6 4 }
              .legend span { display: inline-block; margin-right: 1rem }
              .table { overflow-x: auto }
              table { width: 100%%; border-collapse: collapse; font-size: 14px }
              th, td { padding: .15rem 0 .15rem 1rem; border-bottom: 1px solid #9993; text-align: right; white-space: nowrap }
              td { font-variant-numeric: tabular-nums }
              tr > :first-child { min-width: 9rem; padding-left: 0; text-align: left; white-space: normal }
            </style>
            <h1>%1$s</h1>
            <p>%2$s</p>
            <p class="verdict %3$s">%4$s</p>
            """;

    private ReportPage() {}

    /** {@return the page for a stream that has been read, with at most so many rows of a ranked table} */
    public static String of(FrameSource source, Verdict verdict, Chart chart, List<Table> tables, int top) {
        var page = new Html();
        page.add(HEAD, source.name(), source.describe(), verdict.passes() ? "passes" : "", verdict.words());
        if (source.faults().count() > 0) {
            page.add(
                    "<div class=\"damage\">The stream is damaged (%s). The figures leave out what could not be read.<ul>%n",
                    Units.count(source.faults().count(), "fault"));
            source.faults().messages().forEach(fault -> page.add("<li>%s%n", fault));
            page.add("</ul></div>%n");
        }
        chart.draw(page);
        tables.forEach(table -> tabulate(page, table, top));
        return page.toString();
    }

    private static void tabulate(Html page, Table table, int top) {
        List<Map.Entry<String, long[]>> rows = table.topRows(top);
        if (rows.isEmpty()) {
            return;
        }
        page.add("<h2>%s</h2>%n<div class=\"table\"><table><tr><td>", table.title());
        table.columns()
                .forEach(column -> page.add(
                        "<th>%s",
                        column.replaceAll("(?<=[a-z0-9])(?=[A-Z])", " ").toLowerCase(Locale.ROOT)));
        for (Map.Entry<String, long[]> row : rows) {
            page.add("%n<tr><td>%s", row.getKey());
            Arrays.stream(row.getValue()).forEach(cell -> page.add("<td>%,d", cell));
        }
        page.add("%n</table></div>%n");
    }
}
