package io.github.w3cs.cli.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What each frame's bytes were spent on. A long stream is summed into wider and wider steps, so memory is bounded. */
public final class Timeline {
    /** The source of the bytes that nothing else explains. */
    static final String REST = "framing and other records";

    private static final int MOST_STEPS = 1024;

    /** Some frames in a row. */
    static final class Step {
        final Map<String, Double> bySource = new HashMap<>();
        long frames;
        int firstNumber;

        double mean(String source) {
            return bySource.getOrDefault(source, 0.0) / frames;
        }
    }

    private final int warmUp;
    private final List<Step> steps = new ArrayList<>();

    /** By source and predictor: the bytes of the first frame, of the rest of the warm-up, and of all later ones. */
    private final Map<String, double[]> byPredictor = new TreeMap<>();

    private int lastNumber;
    private long framesPerStep = 1;
    private long frames;
    private double unexplained;

    /** Sums the first so many frames apart from the others. */
    public Timeline(int warmUp) {
        this.warmUp = warmUp;
    }

    /** Starts the frame of a number and size, with the reliable messages before it. */
    void startFrame(int number, long bytes) {
        if (steps.size() == MOST_STEPS && steps.getLast().frames == framesPerStep) {
            widen();
        }
        if (steps.isEmpty() || steps.getLast().frames == framesPerStep) {
            steps.add(new Step());
            steps.getLast().firstNumber = number;
        }
        frames++;
        lastNumber = number;
        steps.getLast().frames++;
        unexplained = (double) bytes;
        add(REST, REST, unexplained);
    }

    /** Explains some of the current frame's bytes. */
    void spent(String source, String predictor, double bytes) {
        // A unit that came before a lost frame was counted with that frame.
        double explained = Math.min(bytes, unexplained);
        unexplained -= explained;
        add(source, predictor.isEmpty() ? source : source + ": " + predictor, explained);
        add(REST, REST, -explained);
    }

    private void add(String source, String row, double bytes) {
        steps.getLast().bySource.merge(source, bytes, Double::sum);
        byPredictor.computeIfAbsent(row, _ -> new double[3])[frames == 1 ? 0 : frames <= warmUp ? 1 : 2] += bytes;
    }

    private void widen() {
        for (int i = 0; i < steps.size(); i++) {
            Step kept = steps.get(i);
            Step next = steps.remove(i + 1);
            kept.frames += next.frames;
            next.bySource.forEach((source, bytes) -> kept.bySource.merge(source, bytes, Double::sum));
        }
        framesPerStep *= 2;
    }

    int lastNumber() {
        return lastNumber;
    }

    List<Step> steps() {
        return steps;
    }

    /** {@return the bytes by source and predictor} */
    public Table table() {
        Table table = new Table(
                        "predictors",
                        "Wire bytes by source and predictor",
                        "firstFrame",
                        "warmUp",
                        "later",
                        "laterMean")
                .rankedBy(frames > Math.max(warmUp, 1) ? "later" : "warmUp");
        long later = Math.max(1, frames - Math.max(warmUp, 1));
        if (byPredictor.size() > 1) {
            byPredictor.forEach((row, bytes) -> table.add(
                    row,
                    Math.round(bytes[0]),
                    Math.round(bytes[1]),
                    Math.round(bytes[2]),
                    Math.round(bytes[2] / later)));
        }
        return table;
    }
}
