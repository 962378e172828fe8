package io.github.w3cs.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CostTest {
    private static final List<Frame> FRAMES = new DemoScene(3, 6, 4, 160, 90).toList();

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void commandsAndTexturesAccountForNearlyAllBytesAndNoMore(int protocol) throws IOException {
        var file = new ByteArrayOutputStream();
        EncoderOptions options = protocol == 0
                ? EncoderOptions.plainCapture()
                : EncoderOptions.defaults().withProtocol(protocol);
        try (var writer = new FrameWriter(file, Codec.preferred(), options)) {
            for (Frame frame : FRAMES) {
                writer.write(frame);
            }
        }
        var meter = new CostMeter();
        long total = 0;
        double commands = 0;
        Map<Integer, Double> textures = new HashMap<>();
        try (var reader = new FrameReader(
                new ByteArrayInputStream(file.toByteArray()),
                Codec.preferred(),
                DecoderOptions.defaults().withInspector(meter))) {
            for (Frame frame; (frame = reader.next()) != null; ) {
                Cost cost = meter.take(frame);
                total += cost.total();
                for (int number = 1; number <= frame.commands().size(); number++) {
                    assertThat(cost.command(number)).isNotNegative();
                    commands += cost.command(number);
                    State state = frame.commands().get(number - 1).state();
                    IntStream.range(0, state.boundStages())
                            .mapToObj(state::texture)
                            .filter(Objects::nonNull)
                            .forEach(texture -> textures.put(texture.id(), cost.texture(texture)));
                }
            }
        }
        assertThat(total).isCloseTo(file.size(), Percentage.withPercentage(1));
        assertThat(textures.values()).allMatch(bytes -> bytes > 0);
        assertThat(commands
                        + textures.values().stream()
                                .mapToDouble(Double::doubleValue)
                                .sum())
                .isBetween(0.9 * total, (double) total);
    }
}
