package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Entry;
import io.github.w3cs.fast.v2.format.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rig of one field of a mesh, and the prediction errors from which a better one can be learned. */
final class RigState {
    private static final int FIRST_LESSON = 48;
    private static final int MOST_SAMPLES = 126;
    private static final int MOST_COPIES = 8;

    /** The current rig, as each of the entries that it was sent as. */
    private final List<Rig> copies = new ArrayList<>();

    /** Errors by row, scaled so that the error which no longer costs bits is about one. */
    final List<float[]> samples = new ArrayList<>();

    /** Columns whose errors were large enough to learn from. */
    int seen;

    private int nextLesson = FIRST_LESSON;

    @Nullable
    Rig current() {
        return copies.isEmpty() ? null : copies.get(0);
    }

    void adopt(Rig rig) {
        copies.clear();
        copies.add(rig);
    }

    /** Makes sure that the rig's twins hold for the source, and returns it. */
    Rig fitTwins(Source source, int field) {
        Rig rig = current();
        if (rig == null || !source.planes.repeats(field, rig.twins)) {
            rig = Rig.ofTwins(Twins.find(source, field, rig == null ? null : rig.twins));
            adopt(rig);
        }
        return rig;
    }

    /** The current rig as an entry that can be named, or else as one that has not been sent. */
    Rig entry(Predicate<Entry> nameable) {
        for (Rig copy : copies) {
            if (nameable.test(copy)) {
                return copy;
            }
        }
        Rig newest = copies.get(copies.size() - 1);
        if (newest.note == null) {
            return newest;
        }
        if (copies.size() == MOST_COPIES) {
            copies.remove(0);
        }
        copies.add(newest.again());
        return copies.get(copies.size() - 1);
    }

    /** Counts a column, and says whether its errors are wanted. */
    boolean wantsSample() {
        return ++seen > nextLesson - MOST_SAMPLES && samples.size() < MOST_SAMPLES;
    }

    boolean isDue() {
        return seen >= nextLesson;
    }

    /** Hands the samples over; the next lesson comes when four times as many columns have passed. */
    float[][] startLesson() {
        float[][] lesson = samples.toArray(new float[0][]);
        nextLesson = (int) Math.min(4L * seen, Integer.MAX_VALUE);
        if (nextLesson - seen >= MOST_SAMPLES) {
            samples.clear();
        }
        return lesson;
    }
}
