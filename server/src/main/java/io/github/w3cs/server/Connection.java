package io.github.w3cs.server;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.server.net.WebTransportLink;
import io.github.w3cs.server.rtc.RtcPeer;
import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.relay.Relay;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.W3csException;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One viewer, which lasts as long as its socket, with its other transports and its input. Messages are limited on the
 * thread that brings them, whichever transport they come by, and all else happens on the hub's.
 */
final class Connection implements Relay.Listener, RtcPeer.Listener {
    static final int MAX_MESSAGE_BYTES = 64 << 10;

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Who opened the socket: the role of the token, the network address, and the host that the request named. */
    record Visitor(
            Access.Role role, String address, @Nullable String host) {}

    final Visitor visitor;

    /** What the viewer's WebTransport shows, to be known as this viewer's. */
    final String ticket = Access.newToken();

    final Carriers carriers;

    private final Hub hub;
    private final SocketLink socket;
    private final Allowance messages = new Allowance(2000, 1000);
    private final Allowance bytes = new Allowance(1 << 20, 256 << 10);
    private final Allowance restarts = new Allowance(10, 0.5); // each costs a snapshot, a peer or a handshake
    private final Allowance apologies = new Allowance(1, 1);
    private final AtomicBoolean refused = new AtomicBoolean();
    private final long arrival;
    private final Overload overload;
    private volatile long lastHeard = System.nanoTime();
    private volatile @Nullable InputGate input;
    private int number; // 0 unless it is admitted
    private @Nullable RtcPeer peer;
    private @Nullable WebTransportLink webTransport;
    private boolean wantsVideo = true;
    private boolean wantsSound;
    private boolean overloaded;
    private boolean loggedUnencodable;
    private @Nullable SourceState toldOfSource;
    private int viewWidth;
    private int viewHeight;
    private int looseness = 1;
    private long decoded;
    private int lastDecoded;

    Connection(Hub hub, SocketLink socket, Visitor visitor) {
        this.hub = hub;
        this.socket = socket;
        this.visitor = visitor;
        carriers = new Carriers(hub, this);
        arrival = hub.now();
        overload = new Overload(hub.costs::bytesAFrame, new Overload.Totals(hub.offered(), 0, 0), arrival);
    }

    void opened() {
        number = hub.admit(this);
        if (number == 0) {
            hub.metrics.refusals.labelValues("full").inc();
            socket.close(WebSocketCloseStatus.TRY_AGAIN_LATER, "there are too many viewers");
            return;
        }
        boolean plays = visitor.role == Access.Role.CONTROL && hub.options.input != null;
        log("joined from " + visitor.address + (plays ? " to play" : " to watch"));
        carriers.add(Transport.WEBSOCKET, socket);
        socket.say("welcome", hub.welcome(plays, ticket));
        tellOf(hub.source());
        input = hub.controls.join(number, plays, socket::say);
    }

    /** Returns whether a message of this size is within the viewer's limits. */
    boolean heard(int size) {
        lastHeard = System.nanoTime();
        InputGate gate = input;
        if (gate != null) {
            gate.heard();
        }
        if (size > MAX_MESSAGE_BYTES || !messages.take(1) || !bytes.take(size)) {
            refuse("it sends too much");
        }
        return !refused.get();
    }

    private void whileOpen(int size, Runnable task) {
        if (heard(size)) {
            hub.post(() -> {
                if (number != 0 && !refused.get()) {
                    task.run();
                }
            });
        }
    }

    void message(Transport transport, byte[] message) {
        whileOpen(message.length, () -> receive(transport, message));
    }

    @Override
    public void message(RtcPeer from, byte[] message) {
        whileOpen(message.length, () -> {
            if (from.equals(peer)) {
                receive(Transport.WEBRTC, message);
            }
        });
    }

    private void receive(Transport transport, byte[] message) {
        if (isHello(message)) {
            if (!mayRestart()) {
                return;
            }
            carriers.moveTo(transport);
        }
        carriers.receive(transport, message);
        hub.pumpSoon();
    }

    private static boolean isHello(byte[] message) {
        int kindOffset = Integer.BYTES + 1;
        return message.length > Envelope.HEADER_BYTES && message[kindOffset] == MessageKind.HELLO.id();
    }

    private boolean mayRestart() {
        if (!restarts.take(1)) {
            refuse("it starts over too often");
        }
        return !refused.get();
    }

    @Override
    public void text(String text) {
        whileOpen(text.length(), () -> {
            JsonObject message;
            try {
                // No message nests, and the parser would follow nesting as deep as the stack goes.
                message = JsonParser.object().from(text);
            } catch (JsonParserException | StackOverflowError e) {
                refuse("its text is not a JSON object");
                return;
            }
            obey(message);
        });
    }

    private void obey(JsonObject message) {
        String type = message.getString("type", "");
        switch (type) {
            case "webrtc" -> openPeer();
            case "webrtc-close" -> closePeer();
            case "video" -> wantsVideo = message.getBoolean("on", false);
            case "sound" -> wantsSound = message.getBoolean("on", false);
            case "size" -> {
                viewWidth = Math.clamp(message.getInt("width", 0), 0, Frame.MAX_SIZE);
                viewHeight = Math.clamp(message.getInt("height", 0), 0, Frame.MAX_SIZE);
            }
            case "pause" -> carriers.moveTo(carriers.current());
            case "answer", "candidate" -> {
                if (peer != null) {
                    peer.signal(type, message);
                }
            }
            default -> {
                if (input != null) {
                    input.accept(message);
                }
            }
        }
        if (peer != null) {
            peer.showVideo(wantsVideo);
        }
    }

    /** Takes a WebTransport session in place of any earlier one, and returns what hears of it; or null to refuse it. */
    WebTransportLink.@Nullable Listener adopt(WebTransportLink link) {
        closeWebTransport();
        if (!mayRestart()) {
            return null;
        }
        webTransport = link;
        carriers.add(Transport.WEBTRANSPORT, link);
        return new WebTransportLink.Listener() {
            @Override
            public void message(byte[] message) {
                Connection.this.message(Transport.WEBTRANSPORT, message);
            }

            @Override
            public void text(String text) {
                Connection.this.text(text);
            }

            @Override
            public void ignored(int size) {
                heard(size);
            }

            @Override
            public void drained() {
                hub.pumpSoon();
            }

            @Override
            public void ended() {
                hub.post(() -> {
                    if (link.equals(webTransport)) {
                        closeWebTransport();
                    }
                });
            }
        };
    }

    private void closeWebTransport() {
        carriers.remove(Transport.WEBTRANSPORT);
        if (webTransport != null) {
            webTransport.close();
        }
        webTransport = null;
    }

    private void openPeer() {
        closePeer();
        if (hub.webRtc == null) {
            socket.say("webrtc-failed", Map.of("reason", "the server has no WebRTC"));
        } else if (mayRestart()) {
            peer = new RtcPeer(hub.webRtc, hub::post, this);
            carriers.add(Transport.WEBRTC, peer.link());
        }
    }

    private void closePeer() {
        carriers.remove(Transport.WEBRTC);
        if (peer != null) {
            peer.close();
        }
        peer = null;
    }

    @Override
    public void signal(String type, Map<String, ?> fields) {
        socket.say(type, fields);
    }

    @Override
    public void peerFailed(String reason) {
        closePeer();
        log("lost WebRTC: " + reason);
        socket.say("webrtc-failed", Map.of("reason", reason));
    }

    @Override
    public void acknowledged(int frameNumber) {
        if (decoded == 0 || frameNumber - lastDecoded > 0) {
            lastDecoded = frameNumber;
            decoded++;
            hub.metrics.decoded.labelValues(carriers.current().key()).inc();
        }
    }

    @Override
    public void dropped(int frameNumber, Drop reason) {
        hub.metrics.skipped.labelValues(reason.key()).inc();
    }

    @Override
    public void unencodable(int frameNumber, W3csException fault) {
        dropped(frameNumber, Drop.UNENCODABLE);
        if (apologies.take(1)) {
            socket.say("unencodable", Map.of("frame", frameNumber, "reason", fault.detail()));
        }
        if (!loggedUnencodable) {
            log("cannot be sent frame " + Integer.toUnsignedString(frameNumber) + ": " + fault.getMessage());
        }
        loggedUnencodable = true;
    }

    @Override
    public void loosened(int times) {
        if (times != looseness) {
            looseness = times;
            socket.say("loosened", Map.of("times", times));
        }
    }

    @Override
    public int viewWidth() {
        return viewWidth;
    }

    @Override
    public int viewHeight() {
        return viewHeight;
    }

    @Override
    public void failed(String cause) {
        if (mayRestart()) {
            log("lost its session: " + cause);
        }
    }

    boolean wantsSound() {
        return wantsSound;
    }

    boolean isOnVideo() {
        return wantsVideo && peer != null && hub.hasVideo();
    }

    /** Tells the page what has changed. It is called about every 10 ms. */
    void tick() {
        tellOf(hub.source());
        long backlog = carriers.backlog();
        var totals = new Overload.Totals(hub.offered(), decoded, carriers.sentBytes() - backlog);
        if (hub.hasVideo() && overload.check(totals, backlog > 0, hub.now()) != overloaded) {
            overloaded = !overloaded;
            log(overloaded ? "is offered video, since its link cannot carry the commands" : "goes back to commands");
            socket.say("overload", Map.of("on", overloaded));
        }
    }

    private void tellOf(SourceState state) {
        if (state != toldOfSource) {
            toldOfSource = state;
            socket.say("source", Map.of("state", state.key()));
        }
    }

    /** A browser answers pings even while its tab sleeps, so silence means that it is gone. A page cannot see them. */
    void ping() {
        if (System.nanoTime() - lastHeard > PATIENCE.toNanos()) {
            refuse("it has stopped answering");
        } else {
            socket.ping();
            socket.say("pulse", Map.of("frames", hub.offered()));
        }
    }

    private void refuse(String reason) {
        if (!refused.getAndSet(true)) {
            hub.post(() -> {
                hub.metrics.refusals.labelValues("limit").inc();
                log("is turned away: " + reason);
                socket.close(WebSocketCloseStatus.POLICY_VIOLATION, reason);
                closed();
            });
        }
    }

    void serverStops() {
        tellOf(hub.source()); // a game that has ended takes its server with it
        socket.close(WebSocketCloseStatus.ENDPOINT_UNAVAILABLE, "the server has stopped");
        closed();
    }

    void closed() {
        log(String.format(
                Locale.ROOT,
                "left after %,d s, with %,d frames in %,.1f MB, last over %s",
                (hub.now() - arrival) / Micros.SECOND,
                decoded,
                carriers.sentBytes() / 1e6,
                carriers.current().key()));
        number = 0;
        hub.leave(this);
        carriers.remove(Transport.WEBSOCKET);
        closeWebTransport();
        closePeer();
        if (input != null) {
            input.leave();
        }
    }

    private void log(String event) {
        if (number != 0) {
            hub.log("viewer " + number + " " + event);
        }
    }
}
