package io.github.w3cs.cli.render;

import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.render.Difference;
import io.github.w3cs.render.Picture;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** What a run of picture comparisons has found. */
public final class PictureComparison {
    /** Makes a difference of 32, the most that counts as near, white. */
    public static final int GAIN = 8;

    private long compared;
    private long identical;
    private long different;
    private @Nullable Worst worst;

    /**
     * The frame that differs most.
     *
     * @param frame its unsigned number
     * @param difference how far its pictures are apart
     * @param image where they are apart
     */
    public record Worst(long frame, Difference difference, Picture image) {}

    /** Compares the two pictures of a frame. */
    public void add(int frame, Picture a, Picture b) {
        long number = Integer.toUnsignedLong(frame);
        if (a.width() != b.width() || a.height() != b.height()) {
            throw Failure.of("frame %d is %dx%d in one stream and %dx%d in the other; compare them at one --size"
                    .formatted(number, a.width(), a.height(), b.width(), b.height()));
        }
        Difference difference = Difference.between(a, b);
        compared++;
        identical += Double.isInfinite(difference.psnr()) ? 1 : 0;
        different += difference.isSlight() ? 0 : 1;
        Comparator<Difference> worstFirst =
                Comparator.comparing(Difference::isSlight).thenComparingDouble(Difference::psnr);
        if (worst == null || worstFirst.compare(difference, worst.difference()) < 0) {
            worst = new Worst(number, difference, Difference.image(a, b, GAIN));
        }
    }

    /** {@return the number of frames compared} */
    public long compared() {
        return compared;
    }

    /** {@return the number of frames whose pictures are equal} */
    public long identical() {
        return identical;
    }

    /** {@return the number of frames whose pictures do not look the same} */
    public long different() {
        return different;
    }

    /** {@return the frame that differs most, or null if none was compared} */
    public @Nullable Worst worst() {
        return worst;
    }
}
