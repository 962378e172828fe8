package io.github.w3cs.viewer.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.W3csException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingTest {
    private static final int FIRST = 51;
    private static final int LENGTH = 160;

    private final List<String> warnings = new ArrayList<>();
    private final List<Inspector.MessageInfo> frameMessages = new ArrayList<>();

    /** Returns frames that are numbered as those of a trimmed stream, with a point that moves. */
    private static byte[] stream(int protocol) throws IOException {
        var file = new ByteArrayOutputStream();
        EncoderOptions options = protocol == 0
                ? EncoderOptions.plainCapture()
                : EncoderOptions.defaults().withProtocol(protocol);
        try (var writer = new FrameWriter(file, Codec.preferred(), options)) {
            for (int number = FIRST; number < FIRST + LENGTH; number++) {
                writer.write(frame(number));
            }
        }
        return file.toByteArray();
    }

    private static Frame frame(int number) {
        byte[] vertices = ByteBuffer.allocate(1200)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putFloat(number)
                .array();
        return new Frame(
                number,
                8,
                8,
                List.of(new Draw(
                        State.DEFAULT, PrimitiveType.POINTLIST, VertexLayout.of(Fvf.XYZ), Blob.adopt(vertices))));
    }

    private Recording open(byte[] file, long cacheBytes) throws IOException {
        return new Recording(
                Codec.preferred(), DecoderOptions.defaults(), FileBytes.of(file), cacheBytes, warnings::add);
    }

    private static int steps(Recording recording, int index) throws IOException {
        int steps = 1;
        while (!recording.stepTowards(index)) {
            steps++;
        }
        return steps;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void anyOrderOfSeeksGivesTheRightFramesWhateverTheCacheHolds(int protocol) throws IOException {
        Recording recording = open(stream(protocol), 10_000);
        var random = new Random(protocol);
        for (int i = 0; i < 60; i++) {
            int index = random.nextInt(LENGTH);
            if (i % 5 == 0) {
                recording.stepTowards(random.nextInt(LENGTH)); // a seek that the user thinks better of
            }
            steps(recording, index);
            assertThat(recording.frame()).isEqualTo(frame(FIRST + index));
            assertThat(recording.cost().total()).isPositive();
        }
        assertThat(warnings).isEmpty();
        assertThat(recording.losses()).isEmpty();
    }

    @Test
    void goingBackDecodesNothingThatIsCachedAndElseOnlyWhatTheFrameRestsOn() throws IOException {
        Recording roomy = open(stream(2), 1 << 20);
        assertThat(steps(roomy, LENGTH - 1)).isEqualTo(LENGTH);
        assertThat(steps(roomy, 3)).isEqualTo(1);
        Recording tight = open(stream(1), 10_000);
        steps(tight, LENGTH - 1);
        // Each anchor is a step, and so is the gap before it.
        assertThat(steps(tight, 120)).isLessThan(90);
        assertThat(steps(tight, 119)).isEqualTo(1);
    }

    @Test
    void aFullCacheStillHasAFrameNearAnyPlace() throws IOException {
        Recording recording = open(stream(2), 50_000);
        steps(recording, LENGTH - 1);
        assertThat(recording.cached(40)).isNull();
        for (int index = 0; index < LENGTH; index++) {
            assertThat(Math.abs(recording.standIn(index).number() - FIRST - index))
                    .isLessThan(LENGTH / 8);
        }
    }

    /** Damages the length, the magic or the content of a frame that no other rests on. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2, 5, 40})
    void damageCostsOnlyItsOwnFrame(int place) throws IOException {
        byte[] file = stream(2);
        Inspector.MessageInfo victim = messagesOf(file).get(30);
        assertThat(victim.header().role()).isEqualTo(FrameRole.DEPENDENT);
        file[(int) victim.offset() + place] ^= 0x10;
        Recording recording = open(file, 1 << 20);
        assertThat(warnings).singleElement().asString().contains("at byte " + victim.offset());
        assertThat(recording.losses()).containsExactly("81");
        steps(recording, LENGTH);
        assertThat(recording.length()).isEqualTo(LENGTH - 1);
        assertThat(recording.frame()).isEqualTo(frame(FIRST + LENGTH - 1));
        assertThat(recording.seek(81)).isNull();
    }

    @Test
    void framesThatRestOnALostOneAreTakenOutWhenTheyAreMet() throws IOException {
        byte[] file = stream(2);
        Inspector.MessageInfo anchor = messagesOf(file).stream()
                .filter(message -> message.header().role() == FrameRole.ANCHOR)
                .skip(5)
                .findFirst()
                .orElseThrow();
        file[(int) anchor.offset() + 40] ^= 1;
        List<Integer> salvaged = new ArrayList<>();
        try (var reader =
                new FrameReader(new ByteArrayInputStream(file), Codec.preferred(), DecoderOptions.defaults())) {
            for (boolean more = true; more; ) {
                try {
                    Frame frame = reader.next();
                    more = frame != null && salvaged.add(frame.number());
                } catch (W3csException lost) {
                    // The next call goes on.
                }
            }
        }
        Recording recording = open(file, 1 << 20);
        steps(recording, LENGTH);
        assertThat(IntStream.range(0, recording.length()).map(recording::numberAt))
                .isEqualTo(salvaged)
                .hasSizeLessThan(LENGTH - 1);
        assertThat(recording.losses().getFirst())
                .contains(Integer.toString(anchor.header().frameNumber()));
    }

    @Test
    void aCutFileKeepsItsWholeFramesAndOtherFilesAreNamedForWhatTheyAre() throws IOException {
        byte[] file = stream(1);
        Recording recording =
                open(Arrays.copyOf(file, (int) messagesOf(file).get(100).offset() + 9), 1 << 20);
        assertThat(recording.length()).isEqualTo(100);
        assertThat(recording.losses()).containsExactly("any after 150");
        assertThat(warnings).singleElement().asString().contains("truncated");
        assertThatThrownBy(() -> open(new byte[100], 0)).hasMessageContaining("this is not a W3CS stream");
        assertThatThrownBy(() -> open(new byte[0], 0)).hasMessageContaining("empty");
    }

    private List<Inspector.MessageInfo> messagesOf(byte[] file) throws IOException {
        var watcher = new Inspector() {
            @Override
            public void message(MessageInfo message) {
                if (message.header().kind() == MessageKind.FRAME) {
                    frameMessages.add(message);
                }
            }
        };
        try (var reader = new FrameReader(
                new ByteArrayInputStream(file),
                Codec.preferred(),
                DecoderOptions.defaults().withInspector(watcher))) {
            while (reader.next() != null) {}
        }
        return frameMessages;
    }
}
