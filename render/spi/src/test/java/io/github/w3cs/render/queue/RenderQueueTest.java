package io.github.w3cs.render.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.memory.Footprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(20)
class RenderQueueTest {
    private static final int STALLS = 1001;
    private static final int REFUSED = 1002;
    private static final int STALLS_THEN_LOSES_DEVICE = 1003;
    private static final long ROOM_FOR_TWO = 2L * Footprint.COMMAND_BYTES;

    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final Semaphore stalled = new Semaphore(0);
    private final Semaphore resume = new Semaphore(0);

    /** Its one pixel is the number of the last frame. */
    private final class Recorder implements Renderer {
        private final Thread owner = Thread.currentThread();
        private int pixel;

        Recorder() {
            calls.add("open");
        }

        @Override
        public Capabilities capabilities() {
            return new Capabilities(Set.of(), Set.of(), 1, 1);
        }

        @Override
        public int width() {
            return 1;
        }

        @Override
        public int height() {
            return 1;
        }

        @Override
        public void execute(Frame frame) {
            note("frame " + frame.number());
            if (frame.number() == STALLS || frame.number() == STALLS_THEN_LOSES_DEVICE) {
                stalled.release();
                resume.acquireUninterruptibly();
            }
            if (frame.number() > STALLS) {
                throw new RenderException(frame.number() == REFUSED ? Reason.UNSUPPORTED : Reason.DEVICE_LOST, "no");
            }
            pixel = frame.number();
        }

        @Override
        public void finish() {}

        @Override
        public void read(Picture picture) {
            picture.pixels()[0] = pixel;
        }

        @Override
        public void reset() {
            note("reset");
            pixel = 0;
        }

        @Override
        public void close() {
            note("close");
        }

        private void note(String call) {
            calls.add(owner.equals(Thread.currentThread()) ? call : call + " on another thread");
        }
    }

    private RenderQueue queue(boolean onWorker, long budget) {
        return onWorker ? RenderQueue.onWorker(Recorder::new, budget) : RenderQueue.direct(Recorder::new, budget);
    }

    private static Frame frame(int number) {
        return new Frame(number, 1, 1, List.of());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachPresentShowsTheFrameBeforeItWithinTheBudget(boolean onWorker) throws Exception {
        List<Integer> shown = new CopyOnWriteArrayList<>();
        List<Integer> expected = new ArrayList<>();
        try (RenderQueue queue = queue(onWorker, ROOM_FOR_TWO)) {
            for (int number = 1; number <= 200; number++) {
                queue.submit(frame(number));
                queue.present(picture -> shown.add(picture.argb(0, 0)));
                expected.add(number);
                assertThat(queue.progress().retainedBytes()).isLessThanOrEqualTo(ROOM_FOR_TWO);
            }
            assertThat(queue.fence().await()).isEqualTo(Outcome.COMPLETED);
            assertThat(queue.progress()).isEqualTo(new Progress(0, 401, 401, 401, 0));
        }
        assertThat(shown).isEqualTo(expected);
        assertThat(calls).endsWith("frame 200", "close");
    }

    @Test
    void aConsumedFrameHoldsItsBytesUntilItCompletes() throws Exception {
        try (RenderQueue queue = queue(false, 1 << 20)) {
            Fence fence = queue.submit(frame(1));
            assertThat(fence.poll()).isEqualTo(Outcome.PENDING);
            assertThat(queue.progress()).isEqualTo(new Progress(0, 1, 1, 0, Footprint.COMMAND_BYTES));
            assertThat(fence.await()).isEqualTo(Outcome.COMPLETED);
            assertThat(queue.progress()).isEqualTo(new Progress(0, 1, 1, 1, 0));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFrameLargerThanTheBudgetGoesAlone(boolean onWorker) throws Exception {
        try (RenderQueue queue = queue(onWorker, 1)) {
            queue.submit(frame(1));
            assertThat(queue.submit(frame(2)).await()).isEqualTo(Outcome.COMPLETED);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRefusedFrameIsNeverShown(boolean onWorker) throws Exception {
        var picture = new Picture(1, 1);
        try (RenderQueue queue = queue(onWorker, 1 << 20)) {
            queue.submit(frame(1));
            Fence refused = queue.submit(frame(REFUSED));
            assertThat(queue.readBack(picture).await()).isEqualTo(Outcome.FAILED);
            assertThat(refused.poll()).isEqualTo(Outcome.FAILED);
            assertThat(refused.failure()).hasMessage("no");
            assertThat(picture.argb(0, 0)).isZero();
            queue.submit(frame(3));
            assertThat(queue.readBack(picture).await()).isEqualTo(Outcome.COMPLETED);
            assertThat(picture.argb(0, 0)).isEqualTo(3);
        }
    }

    @Test
    void cancelWakesEveryWaiterAndRefusesTheStaleCompletion() throws Exception {
        try (RenderQueue queue = queue(true, ROOM_FOR_TWO)) {
            Fence running = interrupt(queue, STALLS, RenderQueue::cancel, Outcome.CANCELLED);
            assertThat(queue.progress().retainedBytes()).isEqualTo(Footprint.COMMAND_BYTES);
            resume.release();
            assertThat(queue.fence().await()).isEqualTo(Outcome.COMPLETED);
            assertThat(running.poll()).isEqualTo(Outcome.CANCELLED);
            assertThat(queue.progress().retainedBytes()).isZero();
        }
        assertThat(calls).containsExactly("open", "frame " + STALLS, "close");
    }

    @Test
    void resetWakesEveryWaiterAndClearsTheTarget() throws Exception {
        var picture = new Picture(1, 1);
        try (RenderQueue queue = queue(true, ROOM_FOR_TWO)) {
            interrupt(queue, STALLS, RenderQueue::reset, Outcome.RESET);
            resume.release();
            assertThat(queue.readBack(picture).await()).isEqualTo(Outcome.COMPLETED);
            assertThat(picture.argb(0, 0)).isZero();
        }
    }

    @Test
    void deviceLossWakesEveryWaiterAndLastsUntilReset() throws Exception {
        try (RenderQueue queue = queue(true, ROOM_FOR_TWO)) {
            Fence running = interrupt(queue, STALLS_THEN_LOSES_DEVICE, _ -> resume.release(), Outcome.DEVICE_LOST);
            assertThat(running.failure()).isInstanceOf(RenderException.class);
            assertThat(queue.submit(frame(4)).poll()).isEqualTo(Outcome.DEVICE_LOST);
            queue.reset();
            assertThat(queue.submit(frame(5)).await()).isEqualTo(Outcome.COMPLETED);
        }
        assertThat(calls).endsWith("close", "open", "reset", "frame 5", "close");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClosedQueueTakesNothing(boolean onWorker) {
        RenderQueue queue = queue(onWorker, 1);
        queue.close();
        queue.close();
        assertThatIllegalStateException().isThrownBy(queue::fence);
    }

    /** Stalls the renderer with one frame waiting and one submitter blocked, and checks that an event ends all three. */
    private Fence interrupt(RenderQueue queue, int stalling, Consumer<RenderQueue> event, Outcome expected)
            throws Exception {
        Fence running = queue.submit(frame(stalling));
        stalled.acquire();
        Fence waiting = queue.submit(frame(2));
        assertThat(queue.trySubmit(frame(3))).isNull();
        assertThat(queue.progress()).isEqualTo(new Progress(0, 2, 0, 0, ROOM_FOR_TWO));
        FutureTask<Outcome> awaiting = blocked(new FutureTask<>(waiting::await));
        FutureTask<Outcome> submitting =
                blocked(new FutureTask<>(() -> queue.submit(frame(3)).poll()));
        event.accept(queue);
        assertThat(List.of(awaiting.get(), submitting.get(), running.await())).containsOnly(expected);
        return running;
    }

    private static <T> FutureTask<T> blocked(FutureTask<T> task) throws InterruptedException {
        var thread = new Thread(task);
        thread.start();
        while (thread.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        return task;
    }
}
