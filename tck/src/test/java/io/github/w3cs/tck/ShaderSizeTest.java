package io.github.w3cs.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fixtures.shaded.ShaderScene;
import io.github.w3cs.fixtures.shaded.ShadowScene;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Frames with shaders get version 2's sizes. Each scene needs another of the ways in which constants are predicted. */
class ShaderSizeTest {
    private static final int ACK_DELAY = 5;

    @Test
    void multipliedMatricesAndASecondPassTakeAQuarter() throws W3csException {
        List<Frame> frames = new ShadowScene(24, 100, 320, 180).toList();
        assertThat(laterBytes(frames, 2)).isLessThan(laterBytes(frames, 1) / 4);
    }

    @Test
    void bonesTakeHalf() throws W3csException {
        List<Frame> frames = ShaderScene.SKINNING.frames(24, 320, 180);
        assertThat(laterBytes(frames, 2)).isLessThan(laterBytes(frames, 1) / 2);
    }

    @Test
    void drawsThatDropOutCostTheOthersNothing() throws W3csException {
        List<Frame> whole = new ShadowScene(24, 100, 320, 180).toList();
        List<Frame> thinned =
                whole.stream().map(ShaderSizeTest::withoutAnEarlyRock).toList();
        assertThat(laterBytes(thinned, 2)).isLessThan(laterBytes(whole, 2) * 11 / 10);
    }

    /** Which rocks are left out changes with each frame, and moves all later draws. */
    private static Frame withoutAnEarlyRock(Frame frame) {
        List<Command> commands = new ArrayList<>(frame.commands());
        commands.subList(5, 5 + frame.number() % 3).clear();
        return frame.withCommands(commands);
    }

    private static long laterBytes(List<Frame> frames, int protocol) throws W3csException {
        long bytes = 0;
        try (Encoder encoder =
                Codec.named("fast").newEncoder(EncoderOptions.defaults().withProtocol(protocol))) {
            for (Frame frame : frames) {
                long own =
                        encoder.encode(frame).stream().mapToLong(Message::bytes).sum();
                bytes += frame.number() > 2 * ACK_DELAY ? own : 0;
                encoder.acknowledge(frame.number() - ACK_DELAY + 1);
            }
        }
        return bytes;
    }
}
