package io.github.w3cs.server;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.server.rtc.RtcEngine;
import io.github.w3cs.stream.relay.Relay;
import io.github.w3cs.stream.support.BundleCache;
import io.github.w3cs.stream.support.Micros;
import java.security.SecureRandom;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Owns the relay and the one thread that may touch it and the connections. Encoders run on other threads. */
final class Hub implements AutoCloseable {
    private static final long BUNDLE_CACHE_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);
    private static final int PUMP_MILLIS = 10;
    private static final int PING_SECONDS = 1; // a player who is silent for 3 s lets go of all keys
    private static final long STALL = 2 * Micros.SECOND;

    final ServerOptions options;
    final BundleStore bundles;
    final Relay relay;
    final Controls controls;
    final @Nullable RtcEngine webRtc;
    final @Nullable String whyNoWebRtc;

    private final ScheduledThreadPoolExecutor loop = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("w3cs-relay").daemon().factory(), new ThreadPoolExecutor.DiscardPolicy());
    private final ExecutorService encoders = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("w3cs-encoder-", 1).daemon().factory());
    private final AtomicReference<@Nullable Frame> unoffered = new AtomicReference<>();
    private final Set<Connection> connections = new LinkedHashSet<>();
    private final Allowance arrivals;
    private final long epoch = System.nanoTime();
    private int admitted;
    private volatile boolean ended;
    private volatile long playingUntil;

    @SuppressWarnings("FutureReturnValueIgnored") // the tasks report their own faults, and end with the loop
    Hub(ServerOptions options, Codec codec) {
        this.options = options;
        controls = new Controls(options.input, options.log, System::nanoTime);
        BundleStore cache = new BundleCache(BUNDLE_CACHE_BYTES);
        bundles = options.pack == null ? cache : options.pack.behind(cache);
        arrivals = new Allowance(16 + 2.0 * options.maxViewers, options.maxViewers / 4.0 + 1);
        EncoderOptions encoding =
                options.encoding.withSession(new SecureRandom().nextInt()).withBundles(bundles, _ -> false);
        relay = new Relay(
                codec,
                encoding,
                task -> encoders.execute(() -> {
                    task.run();
                    post(this::pump);
                }));
        RtcEngine engine = null;
        String why = "it is turned off";
        try {
            engine = options.webRtc
                    ? new RtcEngine(options.iceServers, options.audio, options.video, options.log)
                    : null;
        } catch (LinkageError | RuntimeException e) {
            why = "its native library cannot be loaded: " + rootCause(e);
        }
        webRtc = engine;
        whyNoWebRtc = engine == null ? why : null;
        loop.scheduleWithFixedDelay(guarded(this::tick), PUMP_MILLIS, PUMP_MILLIS, TimeUnit.MILLISECONDS);
        loop.scheduleWithFixedDelay(
                guarded(() -> List.copyOf(connections).forEach(Connection::ping)),
                PING_SECONDS,
                PING_SECONDS,
                TimeUnit.SECONDS);
    }

    private static Throwable rootCause(Throwable fault) {
        Throwable cause = fault.getCause();
        return cause == null ? fault : rootCause(cause);
    }

    /** Runs a task on the relay's thread, unless the hub is closed. */
    void post(Runnable task) {
        loop.execute(guarded(task));
    }

    private Runnable guarded(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                options.log.accept("internal error: " + e); // the other viewers go on
            }
        };
    }

    long now() {
        return (System.nanoTime() - epoch) / 1000;
    }

    void pump() {
        relay.pump(now());
    }

    private void tick() {
        pump();
        controls.tick();
        connections.forEach(connection -> connection.tellOf(source()));
    }

    SourceState source() {
        return ended ? SourceState.ENDED : now() < playingUntil ? SourceState.PLAYING : SourceState.WAITING;
    }

    void offer(Frame frame) {
        playingUntil = now() + STALL;
        ended = false;
        if (webRtc != null) {
            webRtc.offer(frame);
        }
        if (unoffered.getAndSet(frame) == null) {
            post(() -> relay.offer(Objects.requireNonNull(unoffered.getAndSet(null)), now()));
        }
    }

    void end() {
        ended = true;
    }

    /** Returns the number of a new viewer, or 0 if there is no room. */
    synchronized int admit(Connection connection) {
        if (connections.size() >= options.maxViewers || !arrivals.take(1)) {
            return 0;
        }
        connections.add(connection);
        notifyAll();
        return ++admitted;
    }

    synchronized void leave(Connection connection) {
        connections.remove(connection);
    }

    synchronized void awaitViewer() throws InterruptedException {
        playingUntil = Micros.NEVER; // a source that waits for viewers has not stalled
        while (connections.isEmpty()) {
            wait();
        }
        playingUntil = now() + STALL;
    }

    @Override
    public void close() {
        post(() -> {
            List.copyOf(connections).forEach(Connection::closed);
            relay.close();
            if (webRtc != null) {
                webRtc.close();
            }
        });
        loop.close();
        encoders.close();
    }
}
