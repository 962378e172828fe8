package io.github.w3cs.devicetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.w3cs.device.trace.TraceReader;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Difference;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Traces of real programs, as {@code NAME.trace}, against Wine's pictures of them, as {@code NAME.frame-N.png}. */
class RealProgramTest {
    @TestFactory
    Stream<DynamicTest> everyTraceDrawsAsOnWine() throws IOException {
        Path traces = Path.of(System.getProperty("w3cs.shared"), "traces");
        assumeTrue(Files.isDirectory(traces), "there are no traces in " + traces);
        try (Stream<Path> files = Files.list(traces)) {
            return files.filter(file -> file.toString().endsWith(".trace")).sorted().toList().stream()
                    .map(trace -> DynamicTest.dynamicTest(trace.getFileName().toString(), () -> check(trace)));
        }
    }

    private static void check(Path trace) throws IOException {
        int compared = 0;
        try (var reader = new TraceReader(Files.newInputStream(trace), false)) {
            for (Frame frame; (frame = reader.next()) != null; ) {
                Path png = Path.of(trace.toString().replaceFirst("trace$", "frame-" + frame.number() + ".png"));
                if (Files.exists(png)) {
                    Difference difference = compare(frame, ImageIO.read(png.toFile()));
                    assertThat(difference.isSlight())
                            .as("%s: %s", png, difference)
                            .isTrue();
                    compared++;
                }
            }
        }
        assertThat(compared).as("frames with a picture").isPositive();
    }

    private static Difference compare(Frame frame, BufferedImage image) {
        var wine = new Picture(image.getWidth(), image.getHeight());
        image.getRGB(0, 0, wine.width(), wine.height(), wine.pixels(), 0, wine.width());
        try (Renderer renderer = Renderers.open("software", frame.width(), frame.height())) {
            return Difference.between(wine, renderer.render(frame));
        }
    }
}
