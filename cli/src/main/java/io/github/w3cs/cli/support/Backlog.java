package io.github.w3cs.cli.support;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Work that other threads do while the caller reads on. Only a few jobs wait, so memory stays bounded. */
public final class Backlog implements AutoCloseable {
    private static final int FRAMES_AHEAD = 8;

    /** One piece of the work. What it throws comes out of a later call on the backlog. */
    public interface Job {
        /** Does the work. */
        void run() throws IOException;
    }

    private final ExecutorService threads;
    private final int room;
    private final Deque<Future<Runnable>> jobs = new ArrayDeque<>();

    private Backlog(int threadCount, int room) {
        this.threads = Executors.newFixedThreadPool(threadCount);
        this.room = room;
    }

    /** {@return a backlog whose jobs run one after another} */
    public static Backlog inOrder() {
        return new Backlog(1, FRAMES_AHEAD);
    }

    /** {@return a backlog whose jobs run side by side, at most so many at once} */
    public static Backlog sideBySide(int most) {
        int count = Math.clamp(most, 1, Runtime.getRuntime().availableProcessors());
        return new Backlog(count, count);
    }

    /** Adds a job, and waits if too many are unfinished. */
    public void add(Job job) throws IOException {
        add(job, () -> {});
    }

    /** Adds a job, and what the caller's thread does once it and all before it are done. */
    public void add(Job job, Runnable then) throws IOException {
        jobs.add(threads.submit(() -> {
            job.run();
            return then;
        }));
        while (jobs.size() > room || (!jobs.isEmpty() && jobs.element().isDone())) {
            awaitOldest();
        }
    }

    /** Waits for every job. What they did is then visible to the caller. */
    public void finish() throws IOException {
        while (!jobs.isEmpty()) {
            awaitOldest();
        }
    }

    private void awaitOldest() throws IOException {
        try {
            jobs.remove().get().run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case IOException fault -> throw fault;
                case RuntimeException fault -> throw fault;
                case Error error -> throw error;
                case null, default -> throw new IllegalStateException(e);
            }
        }
    }

    /** Drops the jobs that have not started, and waits for the others. */
    @Override
    public void close() {
        jobs.forEach(job -> job.cancel(false));
        threads.close();
    }
}
