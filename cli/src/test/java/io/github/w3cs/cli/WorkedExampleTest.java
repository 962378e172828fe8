package io.github.w3cs.cli;

import static io.github.w3cs.cli.Run.piped;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.FrameReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the worked example of the guide to version 2 true. */
class WorkedExampleTest {
    @Test
    void theBytesHaveExactlyTheElementsListed() throws IOException {
        Run dump = piped(stream(), "dump", "-", "--show", "syntax");
        Stream<String> elements = dump.out().lines().filter(line -> line.contains(" bits="));

        assertThat(dump.status()).isZero();
        assertThat(elements.map(line -> line.replaceFirst(" bits=.*", "").strip()))
                .isNotEmpty()
                .isEqualTo(lines("syntax"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"reference", "fast"})
    void theFramesHaveTheCornersListed(String codec) throws IOException {
        try (var reader =
                new FrameReader(new ByteArrayInputStream(stream()), Codec.named(codec), DecoderOptions.defaults())) {
            for (String corners : lines("vertices")) {
                FloatBuffer vertices =
                        reader.next().draws().getFirst().vertices().buffer().asFloatBuffer();
                assertThat(Stream.generate(vertices::get).limit(vertices.remaining()))
                        .isEqualTo(Stream.of(corners.split(" +", -1))
                                .map(Float::valueOf)
                                .toList());
            }
            assertThat(reader.next()).isNull();
        }
    }

    private static byte[] stream() throws IOException {
        return HexFormat.of().parseHex(String.join("", lines("hex")).replace(" ", ""));
    }

    /** Returns the lines of the code blocks of a kind, without their comments. */
    private static List<String> lines(String kind) throws IOException {
        return Pattern.compile("(?s)```" + kind + "\n(.*?)```")
                .matcher(Files.readString(Path.of(System.getProperty("w3cs.root"), "docs/version-2-guide.md")))
                .results()
                .flatMap(block -> block.group(1).lines())
                .map(line -> line.replaceFirst("#.*", "").strip())
                .toList();
    }
}
