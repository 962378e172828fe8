package io.github.w3cs.fidelitytests;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Difference;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Some frames and what comes back of them through a codec, with the size of each on the way. */
record Showing(List<Frame> originals, List<Frame> decoded, List<Long> bytes) {
    /** A pixel shakes if it changes by more than this while nothing near it changes in the original. */
    private static final int SHAKE_LEVELS = 8;

    private static final int SHAKE_REACH = 2;

    /** The worst of the frames: in dB, and in shares of the pixels that are far off and that shake. */
    record Worst(double psnr, double far, double shaking) {
        boolean looksTheSame() {
            return psnr >= 45 && far <= 0.001 && shaking <= 0.0001;
        }
    }

    static Showing of(EncoderOptions options, List<Frame> frames) {
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        List<Long> bytes = new ArrayList<>();
        try {
            try (FrameWriter writer = new FrameWriter(wire, Codec.preferred(), options)) {
                for (Frame frame : frames) {
                    bytes.add(writer.write(frame));
                }
            }
            var in = new ByteArrayInputStream(wire.toByteArray());
            return new Showing(frames, all(new FrameReader(in, Codec.preferred(), DecoderOptions.defaults())), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads to the end, and closes the reader. */
    static List<Frame> all(FrameReader reader) throws IOException {
        try (reader) {
            List<Frame> frames = new ArrayList<>();
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                frames.add(frame);
            }
            return frames;
        }
    }

    /** The first promise of some options that the numbers show to be broken. */
    Optional<String> brokenPromise(EncoderOptions options) {
        Fidelity.Check check = options.newCheck();
        return IntStream.range(0, originals.size())
                .mapToObj(index -> check.difference(originals.get(index), decoded.get(index))
                        .map(fault -> "frame " + (index + 1) + ": " + fault))
                .flatMap(Optional::stream)
                .findFirst();
    }

    double meanBytesAfter(int frames) {
        return bytes.stream().skip(frames).mapToLong(size -> size).average().orElseThrow();
    }

    Worst worst() {
        return worstOfLast(originals.size());
    }

    Worst worstOfLast(int frames) {
        Frame first = originals.getFirst();
        double psnr = Double.POSITIVE_INFINITY;
        double far = 0;
        double shaking = 0;
        try (Renderer left = Renderers.open("software", first.width(), first.height());
                Renderer right = Renderers.open("software", first.width(), first.height())) {
            Picture original = null;
            Picture shown = null;
            for (int index = originals.size() - frames; index < originals.size(); index++) {
                Picture nextOriginal = left.render(originals.get(index));
                Picture nextShown = right.render(decoded.get(index));
                Difference difference = Difference.between(nextOriginal, nextShown);
                psnr = Math.min(psnr, difference.psnr());
                far = Math.max(far, difference.farShare());
                shaking = original == null ? 0 : Math.max(shaking, shaking(original, nextOriginal, shown, nextShown));
                original = nextOriginal;
                shown = nextShown;
            }
        }
        return new Worst(psnr, far, shaking);
    }

    private static double shaking(Picture original, Picture nextOriginal, Picture shown, Picture nextShown) {
        int count = 0;
        for (int y = 0; y < shown.height(); y++) {
            for (int x = 0; x < shown.width(); x++) {
                count += change(shown, nextShown, x, y) > SHAKE_LEVELS && isCalm(original, nextOriginal, x, y) ? 1 : 0;
            }
        }
        return (double) count / shown.pixels().length;
    }

    private static boolean isCalm(Picture before, Picture after, int x, int y) {
        for (int row = y - SHAKE_REACH; row <= y + SHAKE_REACH; row++) {
            for (int column = x - SHAKE_REACH; column <= x + SHAKE_REACH; column++) {
                int inX = Math.clamp(column, 0, before.width() - 1);
                if (change(before, after, inX, Math.clamp(row, 0, before.height() - 1)) > 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private static int change(Picture before, Picture after, int x, int y) {
        int a = before.argb(x, y);
        int b = after.argb(x, y);
        int most = 0;
        for (int shift = 0; a != b && shift < 3 * Byte.SIZE; shift += Byte.SIZE) {
            most = Math.max(most, Math.abs((a >> shift & 0xFF) - (b >> shift & 0xFF)));
        }
        return most;
    }
}
