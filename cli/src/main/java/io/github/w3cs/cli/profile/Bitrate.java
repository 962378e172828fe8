package io.github.w3cs.cli.profile;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Units;
import io.github.w3cs.stream.support.Distribution;
import java.util.Locale;

/** The bytes of each frame after the warm-up, with the reliable messages before it and every envelope counted. */
public final class Bitrate {
    static final int MEDIAN_GATE_MEGABITS = 5;
    static final int P95_GATE_MEGABITS = 8;

    private final double fps;
    private final int warmUp;
    private final Distribution early = new Distribution();
    private final Distribution steady = new Distribution();
    private long frames;
    private long firstBytes;

    /** Measures at a frame rate. A stream that is no longer than the warm-up leaves out just its first frame. */
    public Bitrate(double fps, int warmUp) {
        this.fps = fps;
        this.warmUp = warmUp;
    }

    /** Counts a frame. */
    public void add(long bytes) {
        if (++frames == 1) {
            firstBytes = bytes;
        }
        if (frames > warmUp) {
            steady.add(bytes);
        } else if (frames > 1) {
            early.add(bytes);
        }
    }

    /** {@return the sizes of the frames that count} */
    public Distribution measured() {
        // One frame alone is nearly all resources, whatever the warm-up.
        return steady.count() > 0 && frames > 1 ? steady : early;
    }

    private double megabits(int rank) {
        return Units.megabits((double) measured().percentile(rank), fps);
    }

    /** {@return whether frames were measured, and their median and 95th percentile are below the gate} */
    public boolean passesGate() {
        return measured().count() > 0 && megabits(50) < MEDIAN_GATE_MEGABITS && megabits(95) < P95_GATE_MEGABITS;
    }

    /** {@return the figures} */
    public JsonObject toJson() {
        Distribution sizes = measured();
        return JsonObject.builder()
                .value("fps", fps)
                .value("measuredFrames", sizes.count())
                .value("firstFrameBytes", firstBytes)
                .value("meanBytes", (long) sizes.mean())
                .value("p50Bytes", sizes.percentile(50))
                .value("p95Bytes", sizes.percentile(95))
                .value("p99Bytes", sizes.percentile(99))
                .value("maxBytes", sizes.percentile(100))
                .value("meanMbit", Units.megabits(sizes.mean(), fps))
                .value("p50Mbit", megabits(50))
                .value("p95Mbit", megabits(95))
                .value("passesGate", passesGate())
                .done();
    }

    /** Prints the figures and the verdict. */
    public void print(Terminal terminal) {
        print(terminal, measured().count() == 0 ? "One frame has no bit rate." : verdict());
    }

    /** Prints the figures, and these words as their verdict. */
    public void print(Terminal terminal, String verdict) {
        Distribution sizes = measured();
        terminal.print("First frame, with its resources: " + Units.bytes(firstBytes));
        if (sizes.count() > 0) {
            terminal.printf(
                    "Bytes a frame, over the last %s: mean %,d, p50 %,d, p95 %,d, p99 %,d, max %,d",
                    Units.count(sizes.count(), "frame"),
                    (long) sizes.mean(),
                    sizes.percentile(50),
                    sizes.percentile(95),
                    sizes.percentile(99),
                    sizes.percentile(100));
        }
        terminal.print(verdict);
    }

    double fps() {
        return fps;
    }

    String verdict() {
        return rates() + (passesGate() ? ": passes the gate" : ": misses the gate");
    }

    String rates() {
        return String.format(
                Locale.ROOT,
                "At %.0f FPS: median %.2f Mbit/s (gate %d), p95 %.2f Mbit/s (gate %d)",
                fps,
                megabits(50),
                MEDIAN_GATE_MEGABITS,
                megabits(95),
                P95_GATE_MEGABITS);
    }
}
