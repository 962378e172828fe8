package io.github.w3cs.render.queue;

import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.memory.Footprint;
import io.github.w3cs.render.queue.Ledger.Entry;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands on a renderer in the order of their submission, and bounds the bytes that they hold meanwhile.
 *
 * <p>A command is <em>submitted</em> when the queue takes it, <em>consumed</em> when the renderer has been given it, and
 * <em>completed</em> when the device has finished it; only then is its memory released. Both kinds of queue give the
 * same pixels. The renderer is opened for the first command; if that fails, the device counts as lost.
 */
public final class RenderQueue implements AutoCloseable {
    private final Ledger ledger;
    private final Device device;
    private final Footprint footprint = new Footprint();
    private final @Nullable Thread worker;

    private RenderQueue(Supplier<Renderer> opener, long budgetBytes, boolean threaded) {
        ledger = new Ledger(budgetBytes);
        device = new Device(opener, ledger);
        worker = threaded ? new Thread(() -> serve(ledger, device), "w3cs-render-queue") : null;
    }

    /** {@return a queue for one thread, which runs the renderer within the calls that submit and wait} */
    public static RenderQueue direct(Supplier<Renderer> opener, long budgetBytes) {
        return new RenderQueue(opener, budgetBytes, false);
    }

    /** {@return a queue for any threads, with a thread of its own that opens, runs and closes the renderer} */
    public static RenderQueue onWorker(Supplier<Renderer> opener, long budgetBytes) {
        var queue = new RenderQueue(opener, budgetBytes, true);
        if (queue.worker != null) {
            queue.worker.setDaemon(true);
            queue.worker.start();
        }
        return queue;
    }

    private static void serve(Ledger ledger, Device device) {
        try {
            while (ledger.awaitWork()) {
                device.work(true);
            }
        } catch (InterruptedException e) {
            ledger.close();
        } finally {
            device.close();
        }
    }

    /** Submits a frame, waiting while the queue is full. A frame larger than the budget waits until the queue is empty. */
    public Fence submit(Frame frame) throws InterruptedException {
        return put(entryFor(frame));
    }

    /** Submits a frame if there is room, and else returns null. */
    public @Nullable Fence trySubmit(Frame frame) {
        Entry entry = entryFor(frame);
        return offer(entry) ? new Ticket(entry) : null;
    }

    /** Submits a command that does nothing, and completes as soon as all before it have. */
    public Fence fence() throws InterruptedException {
        return put(new Entry(Footprint.COMMAND_BYTES, Device::fence));
    }

    /** Submits a copy of the target into a picture of its size. The picture changes only if the outcome is still open. */
    public Fence readBack(Picture picture) throws InterruptedException {
        return put(new Entry(Footprint.COMMAND_BYTES, consumer -> consumer.readBack(picture)));
    }

    /**
     * Submits showing the target. The display is called on the renderer's thread with a completed frame, which is its
     * to read until it returns.
     */
    public Fence present(Consumer<Picture> display) throws InterruptedException {
        return put(new Entry(Footprint.COMMAND_BYTES, consumer -> consumer.present(display)));
    }

    /** {@return the counters} */
    public Progress progress() {
        return ledger.progress();
    }

    /** Gives up every command that has no outcome, and wakes all who wait. The queue then takes new commands. */
    public void cancel() {
        ledger.cancel();
    }

    /** As {@link #cancel}, and returns the target to how it started. After a lost device it opens a new renderer. */
    public void reset() {
        ledger.reset();
    }

    /** Cancels what is left, and closes the renderer once it is idle. A second call does nothing. */
    @Override
    public void close() {
        ledger.close();
        if (worker == null) {
            device.close();
        } else if (!worker.equals(Thread.currentThread())) {
            try {
                worker.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private Entry entryFor(Frame frame) {
        return new Entry(footprint.of(frame), consumer -> consumer.execute(frame));
    }

    private Fence put(Entry entry) throws InterruptedException {
        if (!offer(entry)) {
            ledger.put(entry);
        }
        return new Ticket(entry);
    }

    private boolean offer(Entry entry) {
        if (worker != null) {
            return ledger.offer(entry);
        }
        // Nobody else will make room, so finish what is running.
        while (!ledger.offer(entry)) {
            device.work(true);
        }
        device.work(false);
        return true;
    }

    private final class Ticket implements Fence {
        private final Entry entry;

        Ticket(Entry entry) {
            this.entry = entry;
        }

        @Override
        public long sequence() {
            return entry.sequence;
        }

        @Override
        public Outcome poll() {
            return entry.outcome;
        }

        @Override
        public Outcome await() throws InterruptedException {
            if (worker == null && entry.outcome == Outcome.PENDING) {
                device.work(true);
            }
            return ledger.await(entry);
        }

        @Override
        public @Nullable Throwable failure() {
            return entry.outcome == Outcome.PENDING ? null : entry.failure;
        }
    }
}
