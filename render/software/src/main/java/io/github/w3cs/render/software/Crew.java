package io.github.w3cs.render.software;

import io.github.w3cs.render.cost.WorkBudget;
import io.github.w3cs.render.software.lanes.Meter;
import io.github.w3cs.render.software.raster.Bins;
import io.github.w3cs.render.software.raster.Tiles;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/**
 * Runs jobs on several threads, the caller's among them. First each takes whole jobs and bins them; then each takes whole
 * tiles and runs their jobs in order. No pixel depends on who did what.
 */
final class Crew implements AutoCloseable {
    private static final int ABANDONED = Integer.MAX_VALUE / 2;

    private final Worker[] workers;
    private final ExecutorService helpers;

    /** The next job or tile that nobody has taken. */
    private final AtomicInteger next = new AtomicInteger();

    private final AtomicLong steps = new AtomicLong();
    private Thread caller = Thread.currentThread();

    Crew(int threads) {
        workers = new Worker[threads];
        Arrays.setAll(workers, _ -> new Worker(threads, new Meter(this::spend)));
        helpers = Executors.newFixedThreadPool(
                Math.max(1, threads - 1),
                Thread.ofPlatform().name("w3cs-render-", 1).daemon().factory());
    }

    /** Starts to count the steps of some work for the calling thread. */
    void begin() {
        steps.set(0);
        caller = Thread.currentThread();
        WorkBudget.stopIfInterrupted(caller);
    }

    /** Stops what the estimate before the frame let through, such as a search that never ends early. */
    private void spend(long more) {
        WorkBudget.stopIfInterrupted(caller);
        if (steps.addAndGet(more) > WorkBudget.STEPS) {
            throw WorkBudget.exceeded();
        }
    }

    /** Runs jobs that all write to the same tiles, and returns the samples that they counted. */
    long run(List<Job> jobs, Tiles tiles) {
        takeCount(); // of a run that failed
        // Usually once; a frame with very much geometry goes in several waves, which bounds the memory.
        for (int done = 0; done < jobs.size(); ) {
            done = together(done, worker -> bin(worker, jobs, tiles));
            eachTile(tiles, (worker, tile) -> draw(worker, jobs, tile));
        }
        return takeCount();
    }

    void eachTile(Tiles tiles, ObjIntConsumer<Worker> task) {
        together(0, worker -> {
            for (int tile = next.getAndIncrement(); tile < tiles.count; tile = next.getAndIncrement()) {
                task.accept(worker, tile);
            }
        });
    }

    private long takeCount() {
        return Arrays.stream(workers)
                .mapToLong(worker -> worker.rasterizer.takeCount())
                .sum();
    }

    private void bin(Worker worker, List<Job> jobs, Tiles tiles) {
        Bins bins = worker.bins;
        bins.reset(tiles.count);
        while (!bins.isFull()) {
            int number = next.getAndIncrement();
            if (number >= jobs.size()) {
                return;
            }
            bins.begin(number);
            WorkBudget.stopIfInterrupted(caller);
            jobs.get(number).bin(worker, bins);
        }
    }

    /** Merges the workers' lists for a tile, each of which is in the order of the jobs. */
    private void draw(Worker worker, List<Job> jobs, int tile) {
        int[] positions = worker.positions;
        Arrays.fill(positions, 0);
        while (true) {
            int number = Integer.MAX_VALUE;
            int owner = -1;
            for (int i = 0; i < workers.length; i++) {
                int waiting = workers[i].bins.commandAt(tile, positions[i]);
                if (waiting < number) {
                    number = waiting;
                    owner = i;
                }
            }
            if (owner < 0) {
                return;
            }
            positions[owner] = jobs.get(number).run(worker, tile, workers[owner].bins, positions[owner] + 1);
        }
    }

    /** Runs a task on every worker, counting from {@code first}, and returns the first number that nobody took. */
    private int together(int first, Consumer<Worker> task) {
        next.set(first);
        var running = new CompletableFuture<?>[workers.length];
        for (int i = workers.length - 1; i >= 0; i--) {
            Worker worker = workers[i];
            running[i] = CompletableFuture.runAsync(() -> runOrAbandon(task, worker), i == 0 ? Runnable::run : helpers);
        }
        try {
            CompletableFuture.allOf(running).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
        return next.get();
    }

    private void runOrAbandon(Consumer<Worker> task, Worker worker) {
        try {
            task.accept(worker);
        } catch (RuntimeException | Error e) {
            next.set(ABANDONED);
            throw e;
        }
    }

    @Override
    public void close() {
        helpers.close();
    }
}
