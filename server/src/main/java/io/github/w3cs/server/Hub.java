package io.github.w3cs.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.server.net.Sockets;
import io.github.w3cs.server.net.WebTransportServer;
import io.github.w3cs.server.rtc.IceServers;
import io.github.w3cs.server.rtc.RtcEngine;
import io.github.w3cs.stream.relay.Relay;
import io.github.w3cs.stream.support.BundleCache;
import io.github.w3cs.stream.support.Micros;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Owns the relay and the one thread that may touch it, the sockets and the connections. Encoders run on other threads. */
final class Hub implements AutoCloseable {
    private static final long BUNDLE_CACHE_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);
    private static final int PUMP_MILLIS = 10;
    private static final int PING_SECONDS = 1; // a player who is silent for 3 s lets go of all keys
    private static final int SPARE_QUIC_CONNECTIONS = 64;
    private static final long STALL = 2 * Micros.SECOND;

    final ServerOptions options;
    final BundleStore bundles;
    final Relay relay;
    final Controls controls;
    final @Nullable RtcEngine webRtc;
    final @Nullable String whyNoWebRtc;
    final Sockets sockets = new Sockets();
    final Metrics metrics = new Metrics();
    final CostMeter costs;

    volatile @Nullable WebTransportServer webTransport;
    volatile @Nullable String whyNoWebTransport = "it is turned off";

    private final IceServers iceServers;
    private final @Nullable SoundFeed sound;
    private final AtomicLong offered = new AtomicLong();
    private final ExecutorService encoders = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("w3cs-encoder-", 1).daemon().factory());
    private final AtomicReference<@Nullable Frame> unoffered = new AtomicReference<>();
    private final Set<Connection> connections = new LinkedHashSet<>();
    private final Allowance arrivals;
    private final long epoch = System.nanoTime();
    private int admitted;
    private boolean pumpIsDue;
    private volatile boolean isUdpPortApart;
    private volatile boolean anyoneListens;
    private volatile boolean ended;
    private volatile long playingUntil;

    @SuppressWarnings("FutureReturnValueIgnored") // the tasks report their own faults, and end with the loop
    Hub(ServerOptions options, Codec codec) {
        this.options = options;
        controls = new Controls(options.input, this::log, System::nanoTime);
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
                    post(this::pumpSoon);
                }));
        costs = new CostMeter(codec, options.encoding, encoders);
        iceServers = new IceServers(options.iceServers, options.turnSecret);
        RtcEngine engine = null;
        String why = "it is turned off";
        try {
            engine = options.webRtc
                    ? new RtcEngine(
                            iceServers, options.firstWebRtcPort, options.lastWebRtcPort, options.video, this::log)
                    : null;
        } catch (LinkageError | RuntimeException e) {
            why = "its native library cannot be loaded: " + rootCause(e);
        }
        webRtc = engine;
        whyNoWebRtc = engine == null ? why : null;
        sound = options.audio == null
                ? null
                : new SoundFeed(options.audio, () -> anyoneListens, step -> post(() -> play(step)), this::log);
        sockets.loop().scheduleWithFixedDelay(guarded(this::tick), PUMP_MILLIS, PUMP_MILLIS, TimeUnit.MILLISECONDS);
        sockets.loop().scheduleWithFixedDelay(guarded(this::eachSecond), PING_SECONDS, PING_SECONDS, TimeUnit.SECONDS);
    }

    /** Takes the UDP port of the options, or else the TCP port's number; any other, if that was left to chance too. */
    void openWebTransport(InetAddress address, int tcpPort, WebTransportServer.Door door) throws IOException {
        if (!options.hasWebTransport()) {
            return;
        }
        try {
            try {
                openWebTransport(
                        new InetSocketAddress(address, options.udpPort == 0 ? tcpPort : options.udpPort), door);
                isUdpPortApart = options.udpPort != 0;
            } catch (IOException taken) {
                if (options.udpPort != 0 || options.port != 0) {
                    throw taken;
                }
                openWebTransport(new InetSocketAddress(address, 0), door);
                isUdpPortApart = true;
            }
        } catch (LinkageError e) {
            whyNoWebTransport = "its native library cannot be loaded: " + rootCause(e);
        }
    }

    private void openWebTransport(InetSocketAddress address, WebTransportServer.Door door) throws IOException {
        int mostConnections = Math.clamp(SPARE_QUIC_CONNECTIONS + 2L * options.maxViewers, 0, Integer.MAX_VALUE);
        webTransport = new WebTransportServer(sockets, address, mostConnections, Connection.MAX_MESSAGE_BYTES, door);
        whyNoWebTransport = null;
    }

    /** Returns what a new viewer is told of the server. */
    JsonObject welcome(boolean plays, String ticket) {
        JsonObject welcome = JsonObject.builder()
                .value("control", plays)
                .value("webrtc", webRtc != null)
                .value("audio", sound != null)
                .value("video", hasVideo())
                .array("iceServers", iceServers.forBrowsers())
                .done();
        if (webRtc == null) {
            welcome.put(
                    "reason", options.webRtc ? "the server cannot load WebRTC" : "WebRTC is turned off on the server");
        }
        WebTransportServer server = webTransport;
        if (server != null) {
            JsonObject terms = JsonObject.builder()
                    .value("ticket", ticket)
                    .value("certificate", server.certificateHash())
                    .done();
            if (isUdpPortApart) { // otherwise the page takes its own port, which a router may have changed
                terms.put("port", server.port());
            }
            welcome.put("webTransport", terms);
        }
        return welcome;
    }

    boolean hasVideo() {
        return webRtc != null && options.video != null;
    }

    /** Writes a line of the log. Some of it may be a viewer's words, which must not start a line or steer a terminal. */
    void log(String line) {
        options.log.accept(line.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " "));
    }

    private static Throwable rootCause(Throwable fault) {
        Throwable cause = fault.getCause();
        return cause == null ? fault : rootCause(cause);
    }

    /** Runs a task on the relay's thread, unless the hub is closed. */
    void post(Runnable task) {
        sockets.post(guarded(task));
    }

    private Runnable guarded(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                log("internal error: " + e); // the other viewers go on
            }
        };
    }

    long now() {
        return (System.nanoTime() - epoch) / 1000;
    }

    /** Lets the relay send, once for all that is at hand. */
    void pumpSoon() {
        if (!pumpIsDue) {
            pumpIsDue = true;
            post(() -> {
                pumpIsDue = false;
                relay.pump(now());
            });
        }
    }

    private void tick() {
        relay.pump(now());
        controls.tick();
        connections.forEach(Connection::tick);
        anyoneListens = connections.stream().anyMatch(Connection::wantsSound);
    }

    private void eachSecond() {
        List.copyOf(connections).forEach(Connection::ping);
        for (Transport transport : Transport.values()) {
            long viewers = connections.stream()
                    .filter(connection -> connection.carriers.current() == transport)
                    .count();
            metrics.viewers.labelValues(transport.key()).set((double) viewers);
        }
        metrics.onVideo.set(
                (double) connections.stream().filter(Connection::isOnVideo).count());
        metrics.encoders.set(relay.encoders());
        metrics.playing.set(source() == SourceState.PLAYING ? 1 : 0);
    }

    private void play(SoundFeed.Step step) {
        connections.stream().filter(Connection::wantsSound).forEach(connection -> connection.carriers.play(step));
    }

    long offered() {
        return offered.get();
    }

    @Nullable
    Connection holderOf(String ticket) {
        return connections.stream()
                .filter(connection -> MessageDigest.isEqual(connection.ticket.getBytes(UTF_8), ticket.getBytes(UTF_8)))
                .findAny()
                .orElse(null);
    }

    SourceState source() {
        return ended ? SourceState.ENDED : now() < playingUntil ? SourceState.PLAYING : SourceState.WAITING;
    }

    void offer(Frame frame) {
        playingUntil = now() + STALL;
        ended = false;
        offered.incrementAndGet();
        metrics.offered.inc();
        costs.offer(frame);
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
        metrics.visits.inc();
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
        if (sound != null) {
            sound.close();
        }
        post(() -> {
            List.copyOf(connections).forEach(Connection::serverStops);
            relay.close();
            if (webRtc != null) {
                webRtc.close();
            }
        });
        sockets.close();
        costs.stop();
        encoders.close();
    }
}
