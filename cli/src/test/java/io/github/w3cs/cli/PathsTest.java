package io.github.w3cs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.grack.nanojson.JsonParser;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.fast.FastCodec;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.kernel.VectorSupport;
import io.github.w3cs.frame.Frame;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fast codec in a JVM that has only its own four libraries, in each way that a user may start one. */
class PathsTest {
    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void theFastCodecWritesTheSameBytes(boolean asModules, boolean vectors, @TempDir Path folder) throws Exception {
        Path capture = Samples.capture(folder.resolve("capture"), 4);
        String libraries = placesOf(Codec.class, FastCodec.class, Zstd.class, JsonParser.class);
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                placesOf(User.class) + (asModules ? "" : File.pathSeparator + libraries)));
        if (asModules) {
            command.addAll(List.of("-p", libraries, "--add-modules=io.github.w3cs.fast"));
            command.add("--add-exports=io.github.w3cs.fast/io.github.w3cs.fast.kernel=ALL-UNNAMED");
        }
        if (vectors) {
            command.add("--add-modules=jdk.incubator.vector");
        }
        command.add(User.class.getName());
        Process user = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(user.getInputStream().readAllBytes(), UTF_8);

        assertThat(user.waitFor()).as(said).isZero();
        assertThat(said).contains("named module: " + asModules, (vectors ? "VectorKernels" : "Kernels") + " count 64");
        assertThat(said.contains("slower scalar loops")).as(said).isEqualTo(!vectors);
        for (int protocol = 1; protocol <= 2; protocol++) {
            EncoderOptions options = EncoderOptions.defaults().withProtocol(protocol);
            assertThat(folder.resolve("wire-" + protocol))
                    .hasSameBinaryContentAs(Samples.write(folder.resolve("here"), Samples.read(capture), options));
            assertThat(Samples.read(folder.resolve("plain-" + protocol)))
                    .isEqualTo(Samples.read(folder.resolve("here")));
        }
    }

    private static String placesOf(Class<?>... types) {
        return Stream.of(types)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .map(place -> Path.of(URI.create(place.toString())).toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    static final class User {
        private User() {}

        public static void main(String[] args) throws IOException {
            for (int protocol = 1; protocol <= 2; protocol++) {
                copy("capture", "wire-" + protocol, EncoderOptions.defaults().withProtocol(protocol));
                copy("wire-" + protocol, "plain-" + protocol, EncoderOptions.plainCapture());
            }
            System.out.println("named module: " + FastCodec.class.getModule().isNamed());
            // A stream this short never gets to the vector loops, so they are called directly.
            Kernels kernels =
                    VectorSupport.load(Kernels.class, "io.github.w3cs.fast.kernel.VectorKernels", new Kernels());
            int count = kernels.countDifferent(new byte[64], "x".repeat(64).getBytes(UTF_8), 0, 64);
            System.out.println(kernels.getClass().getSimpleName() + " count " + count);
        }

        private static void copy(String from, String to, EncoderOptions options) throws IOException {
            try (FrameReader reader = FrameReader.open(Path.of(from));
                    var writer = new FrameWriter(Files.newOutputStream(Path.of(to)), Codec.named("fast"), options)) {
                for (Frame frame; (frame = reader.next()) != null; ) {
                    writer.write(frame);
                }
            }
        }
    }
}
