package io.github.w3cs.devicetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shows each frame alone, as after any loss, once it has been through a version 1 stream. */
final class Screen implements FrameSink {
    static final int SIZE = 32;
    static final int BLACK = 0x000000;
    static final int RED = 0xFF0000;
    static final int GREEN = 0x00FF00;
    static final int BLUE = 0x0000FF;
    static final int YELLOW = 0xFFFF00;
    static final int WHITE = 0xFFFFFF;
    static final Rect ALL = new Rect(0, 0, SIZE, SIZE);

    private static final Map<String, Renderer> RENDERERS = new HashMap<>();

    private final String executor;
    private final List<Frame> frames = new ArrayList<>();
    private Picture picture;

    Screen(String executor) {
        this.executor = executor;
    }

    /** Skips a test for want of something that continuous integration must have. */
    static void require(boolean present, String what) {
        assertThat(present || !"true".equals(System.getenv("CI"))).as(what).isTrue();
        assumeTrue(present, what);
    }

    static Renderer open(String executor, int width, int height) {
        try {
            return Renderers.open(executor, width, height);
        } catch (RenderException e) {
            require(e.reason() != RenderException.Reason.UNAVAILABLE, e.getMessage());
            throw e;
        }
    }

    static Frame throughStream(Frame frame, int protocol) {
        var file = new ByteArrayOutputStream();
        try (var writer = new FrameWriter(
                file,
                Codec.preferred(),
                EncoderOptions.defaults().withProtocol(protocol).withExact(true))) {
            writer.write(frame);
            return new FrameReader(
                            new ByteArrayInputStream(file.toByteArray()), Codec.preferred(), DecoderOptions.defaults())
                    .next();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Renderer renderer() {
        return RENDERERS.computeIfAbsent(executor, name -> open(name, SIZE, SIZE));
    }

    @Override
    public void accept(Frame frame) {
        frames.add(frame);
        picture = null;
    }

    List<Frame> frames() {
        return frames;
    }

    int rgb(int x, int y) {
        if (picture == null) {
            renderer().reset();
            picture = renderer().render(throughStream(frames.getLast(), 1));
        }
        return picture.argb(x, y) & WHITE;
    }

    Screen shows(int x, int y, int rgb) {
        assertThat("%06x".formatted(rgb(x, y))).as("pixel (%d, %d)", x, y).isEqualTo("%06x".formatted(rgb));
        return this;
    }

    Screen showsAbout(int x, int y, int rgb, int tolerance) {
        for (int shift = 0; shift < 24; shift += 8) {
            int error = Math.abs((rgb(x, y) >> shift & 0xFF) - (rgb >> shift & 0xFF));
            assertThat(error)
                    .as("pixel (%d, %d) is %06x, not %06x", x, y, rgb(x, y), rgb)
                    .isLessThanOrEqualTo(tolerance);
        }
        return this;
    }

    /** Checks the centres of the quarters of a square from the corner, row after row. */
    Screen showsQuarters(int side, int... rgb) {
        for (int quarter = 0; quarter < 4; quarter++) {
            shows(side / 4 + quarter % 2 * side / 2, side / 4 + quarter / 2 * side / 2, rgb[quarter]);
        }
        return this;
    }
}
