package io.github.w3cs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenderingTest {
    private static final int RED = 0xFFFF0000;
    private static final int BLUE = 0xFF0000FF;

    @TempDir
    Path folder;

    @Test
    void writesTheChosenFramesOverThoseBeforeThem() throws IOException {
        Path input = stream("a.b.w3cs", fill(1, RED), new Frame(2, 8, 4, List.of()), fill(5, BLUE), fill(6, RED));
        Path pictures = folder.resolve("new/pictures");
        assertThat(Run.w3cs("render", input, "--frames", "2,5", "-o", pictures).status())
                .isZero();
        assertThat(pictures.toFile().list()).containsExactlyInAnyOrder("a.frame-2.png", "a.frame-5.png");
        assertThat(read(pictures.resolve("a.frame-2.png")).getRGB(7, 3)).isEqualTo(RED);
        assertThat(read(pictures.resolve("a.frame-5.png")).getRGB(7, 3)).isEqualTo(BLUE);
    }

    @Test
    void scalesBetweenBlackBars() throws IOException {
        Run.w3cs("render", stream("a.w3cs", fill(1, RED)), "--size", "16x16", "-o", folder);
        BufferedImage image = read(folder.resolve("a.frame-1.png"));
        assertThat(List.of(image.getRGB(0, 3), image.getRGB(0, 4))).containsExactly(0xFF000000, RED);
    }

    @Test
    void aBenchmarkWritesNoPictures() throws IOException {
        Run run = Run.w3cs("render", stream("a.w3cs", fill(1, RED)), "--bench", "-o", folder);
        assertThat(run.out()).matches("ms_per_frame=\\d+\\.\\d+ .*\\R");
        assertThat(folder.toFile().list()).containsExactly("a.w3cs");
    }

    @ParameterizedTest
    @CsvSource({
        "--renderer, vulkan, 2, choose gl or software",
        "--size, 0x4, 2, not a size",
        "--size, 99999x4, 1, cannot be 99999x4",
        "--frames, 9, 1, no frame in the range"
    })
    void namesWhatIsWrong(String option, String value, int status, String message) throws IOException {
        Run run = Run.w3cs("render", stream("a.w3cs", fill(1, RED)), option, value, "-o", folder);
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err()).contains(message).doesNotContain("Exception");
    }

    @Test
    void diffTellsEqualAlikeDifferentAndUnpairedFramesApart() throws Exception {
        Path a = stream("a.w3cs", fill(1, RED), fill(2, RED), fill(3, RED), fill(4, RED));
        Path b = stream("b.w3cs", fill(1, RED), fill(2, RED + 1), fill(3, BLUE), fill(5, RED));
        Path image = folder.resolve("difference.png");
        Run all = Run.w3cs("diff", a, b, "-o", image, "--json");
        assertThat(all.status()).isOne();
        assertThat(all.json())
                .containsAllEntriesOf(Map.of(
                        "compared", 3, "identical", 1, "different", 1, "onlyInA", 1, "onlyInB", 1, "worstFrame", 3));
        assertThat(read(image).getRGB(0, 0)).isEqualTo(0xFFFF00FF);
        Run alike = Run.w3cs("diff", a, b, "-o", image, "--frames", "1-2");
        assertThat(alike.status()).isZero();
        assertThat(alike.out()).contains("1 identical, 1 alike, 0 different", "frame 2, 52.9 dB");
        assertThat(Run.w3cs("diff", a, b, "-o", b).err()).contains("is also the input");
    }

    private Path stream(String name, Frame... frames) throws IOException {
        return Samples.write(folder.resolve(name), List.of(frames), EncoderOptions.plainCapture());
    }

    private static Frame fill(int number, int color) {
        return new Frame(number, 8, 4, List.of(new Clear(State.DEFAULT, Clear.TARGET | Clear.ZBUFFER, color, 1, 0)));
    }

    private static BufferedImage read(Path file) throws IOException {
        return ImageIO.read(file.toFile());
    }

    @Test
    void aLibraryUserWritesACompressedStreamAndAPictureInOneCallEach(@TempDir Path place) throws IOException {
        Frame frame = Samples.frames(1).getFirst();
        Path stream = place.resolve("game.wire.zst");
        try (FrameWriter writer = FrameWriter.create(stream)) {
            writer.write(frame);
        }
        assertThat(Files.readAllBytes(stream)).startsWith(0x28, 0xB5, 0x2F, 0xFD);
        try (Renderer renderer = Renderers.open("software", frame.width(), frame.height())) {
            Picture picture = renderer.render(Samples.read(stream).getFirst());
            picture.writePng(place.resolve("game.png"));
            assertThat(ImageIO.read(place.resolve("game.png").toFile()).getRGB(32, 24))
                    .isEqualTo(picture.argb(32, 24) | 0xFF000000);
        }
    }
}
