package io.github.w3cs.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.frame.Frame;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(30)
class RecorderTest {
    /** A file whose writes wait until they are allowed. */
    private static final class Gate extends ByteArrayOutputStream {
        final CountDownLatch reached = new CountDownLatch(1);
        final CountDownLatch opened = new CountDownLatch(1);

        @Override
        public void flush() throws IOException {
            reached.countDown();
            try {
                opened.await();
            } catch (InterruptedException e) {
                throw new InterruptedIOException();
            }
        }
    }

    @Test
    void aStalledWriterCostsWholeFramesAndNeverATexture() throws Exception {
        var file = new Gate();
        var recorder = Recorder.start(new FrameWriter(file), 20_000);
        List<Frame> presented = new ArrayList<>();
        var device = new Device9(new PresentParameters(8, 8).withDepthFormat(null), recorder.and(presented::add));
        MipTexture texture = device.createTexture(4, 4, 1, 0, Format.A8R8G8B8, Pool.MANAGED);
        device.setTexture(0, texture);
        device.setFvf(Fvf.XYZ);
        for (int frame = 1; frame <= 100; frame++) {
            if (frame == 10) {
                texture.level(0).fill(null, 0xFF123456); // first drawn by a frame that is dropped
            }
            device.beginScene();
            device.drawPrimitiveUp(PrimitiveType.POINTLIST, 100, ByteBuffer.allocate(1200), 12);
            device.endScene();
            device.present();
            file.reached.await();
        }
        file.opened.countDown();
        recorder.close();

        List<Frame> written = new ArrayList<>();
        try (var reader = new FrameReader(
                new ByteArrayInputStream(file.toByteArray()), Codec.preferred(), DecoderOptions.defaults())) {
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                written.add(frame);
            }
        }
        assertThat(written).hasSizeBetween(5, 17).isSubsetOf(presented).endsWith(presented.get(99));
        assertThat(written.get(1).number()).isGreaterThan(10);
        assertThat(recorder.droppedFrames()).isEqualTo(100 - written.size());
    }

    @Test
    void aFailedWriteSurfacesAtCloseAndNeverInTheGame() {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("the disk is full");
            }
        };
        var recorder = Recorder.start(new FrameWriter(full));
        for (int number = 1; number <= 5; number++) {
            recorder.accept(new Frame(number, 8, 8, List.of()));
        }
        assertThatThrownBy(recorder::close).hasMessage("the disk is full");
        assertThat(recorder.droppedFrames()).isEqualTo(5);
        assertThatThrownBy(() -> recorder.accept(new Frame(6, 8, 8, List.of())))
                .isInstanceOf(IllegalStateException.class);
    }

    @ParameterizedTest
    @CsvSource({"120, 40, 400", "60, 40, 400", "40, 40, 400", "25, 40, 250"})
    void samplingKeepsItsRateUnderJitter(int sourceRate, int rate, int expected) {
        var clock = new AtomicLong(Long.MAX_VALUE - Duration.ofSeconds(3).toNanos());
        long start = clock.get();
        List<Frame> kept = new ArrayList<>();
        FrameSink sink = ((FrameSink) kept::add).sampled(rate, clock::get);
        var jitter = new Random(1);
        for (int number = 1; number <= 10 * sourceRate; number++) {
            clock.set(start + number * 1_000_000_000L / sourceRate + jitter.nextInt(2_000_000));
            sink.accept(new Frame(number, 8, 8, List.of()));
        }
        assertThat(kept).hasSizeBetween(expected - 1, expected + 1);
    }
}
