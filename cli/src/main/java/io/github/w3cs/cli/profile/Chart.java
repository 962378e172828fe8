package io.github.w3cs.cli.profile;

import io.github.w3cs.cli.support.Units;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A stream's bit rate over time, stacked by source. Places are percentages, so its text keeps its size at any width. */
public final class Chart {
    private static final int TICKS = 4;
    private static final double HEADROOM = 1.15;

    /** Colours that stay apart under the common kinds of colour blindness. */
    private static final List<String> COLOURS = List.of(
            "#4477aa", "#66ccee", "#228833", "#ccbb44", "#ee6677", "#aa3377", "#ee7733", "#009988", "#332288",
            "#882255", "#999933", "#999999");

    private final Timeline timeline;
    private final List<Timeline.Step> steps;
    private final Bitrate bitrate;
    private final long frames;
    private final double top;

    /** Charts a stream that has been read. */
    public Chart(Timeline timeline, Bitrate bitrate) {
        this.timeline = timeline;
        this.steps = timeline.steps();
        this.bitrate = bitrate;
        frames = steps.stream().mapToLong(step -> step.frames).sum();
        // The first frame carries the resources and would flatten all others, so it runs off the top.
        double tallest = Units.megabits((double) Math.max(1, bitrate.measured().percentile(98)), bitrate.fps());
        top = TICKS * roundedUp(HEADROOM * tallest / TICKS);
    }

    private static double roundedUp(double value) {
        double power = Math.pow(10, Math.floor(Math.log10(value)));
        return power
                * DoubleStream.of(1, 2, 2.5, 5)
                        .filter(step -> step * power >= value)
                        .findFirst()
                        .orElse(10);
    }

    /** Adds the chart, unless there is just one frame, of which the tables say all. */
    void draw(Html page) {
        if (frames < 2) {
            return;
        }
        List<String> sources = sources();
        page.add(
                "<h2>Mbit/s at %.0f FPS, by frame</h2>%n<svg role=\"img\" aria-label=\"Bit rate over time\">%n",
                bitrate.fps());
        page.add("<svg viewBox=\"0 0 %d 100\" preserveAspectRatio=\"none\">%n", frames);
        for (int count = sources.size(); count > 0; count--) {
            area(page, sources.subList(0, count));
        }
        page.add("</svg>%n");
        axes(page);
        gate(page, Bitrate.MEDIAN_GATE_MEGABITS, "median gate");
        gate(page, Bitrate.P95_GATE_MEGABITS, "p95 gate");
        page.add("</svg>%n<p class=\"legend\">");
        for (int i = 0; i < sources.size(); i++) {
            page.add("<span><b style=\"color:%s\">&#9632;</b> %s</span> ", colour(i), sources.get(i));
        }
        page.add("</p>%n<p>A frame that brings many resources runs off the top.");
        if (top < Bitrate.MEDIAN_GATE_MEGABITS) {
            page.add(" The median gate, at %d Mbit/s, lies above the chart.", Bitrate.MEDIAN_GATE_MEGABITS);
        }
        page.add("</p>%n");
    }

    /** Returns the sources, with those that take the most after the first step at the bottom. */
    private List<String> sources() {
        Map<String, Double> totals = new TreeMap<>();
        for (int i = 0; i < steps.size(); i++) {
            double weight = Math.min(i, 1);
            steps.get(i).bySource.forEach((source, bytes) -> totals.merge(source, weight * bytes, Double::sum));
        }
        return totals.keySet().stream()
                .sorted(Comparator.comparingDouble(source -> -totals.getOrDefault(source, 0.0)))
                .toList();
    }

    /** Fills up to the sum of some sources, in the colour of the last. */
    private void area(Html page, List<String> sources) {
        page.add("<path fill=\"%s\" d=\"M0 100", colour(sources.size() - 1));
        for (Timeline.Step step : steps) {
            page.add(
                    "V%.1fh%d",
                    y(Units.megabits(sources.stream().mapToDouble(step::mean).sum(), bitrate.fps())), step.frames);
        }
        page.add("V100Z\"><title>%s</title></path>%n", sources.getLast());
    }

    private void axes(Html page) {
        for (int tick = 0; tick <= TICKS; tick++) {
            double megabits = top * tick / TICKS;
            String label = BigDecimal.valueOf(megabits)
                    .round(MathContext.DECIMAL32)
                    .stripTrailingZeros()
                    .toPlainString();
            page.add("<line x2=\"100%%\" y1=\"%1$.1f%%\" y2=\"%1$.1f%%\"/>", y(megabits));
            page.add("<text x=\"-6\" y=\"%.1f%%\" dy=\"4\" text-anchor=\"end\">%s</text>%n", y(megabits), label);
        }
        IntStream.range(0, TICKS)
                .map(tick -> steps.size() * tick / TICKS)
                .distinct()
                .filter(index -> index < steps.size() - 1)
                .forEach(index -> frameLabel(
                        page, 100.0 * index * steps.getFirst().frames / frames, "start", steps.get(index).firstNumber));
        frameLabel(page, 100, "end", timeline.lastNumber());
    }

    private static void frameLabel(Html page, double x, String anchor, int number) {
        page.add(
                "<text x=\"%.1f%%\" y=\"100%%\" dy=\"18\" text-anchor=\"%s\">%d</text>%n",
                x, anchor, Integer.toUnsignedLong(number));
    }

    private void gate(Html page, int megabits, String label) {
        // Lower down, the two labels would lie on each other.
        if (megabits <= top && top <= 10 * Bitrate.MEDIAN_GATE_MEGABITS) {
            page.add("<line class=\"gate\" x2=\"100%%\" y1=\"%1$.1f%%\" y2=\"%1$.1f%%\"/>", y(megabits));
            page.add("<text x=\"100%%\" y=\"%.1f%%\" dy=\"-3\" text-anchor=\"end\">%s</text>%n", y(megabits), label);
        }
    }

    private double y(double megabits) {
        return 100 * (1 - Math.clamp(megabits / top, 0, 1));
    }

    private static String colour(int index) {
        return COLOURS.get(index % COLOURS.size());
    }
}
