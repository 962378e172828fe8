package io.github.w3cs.server;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import io.github.w3cs.server.rtc.IceServer;
import io.github.w3cs.server.rtc.RtcPeer;
import io.github.w3cs.stream.relay.Relay;
import io.github.w3cs.stream.relay.Viewer;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.W3csException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/**
 * One viewer: its socket, its WebRTC peer if it has one, and its input. The stream runs on whichever transport its last
 * HELLO came by. Messages are limited on the thread that brings them, and all else happens on the hub's.
 */
final class Connection implements Relay.Listener, RtcPeer.Listener {
    static final int MAX_MESSAGE_BYTES = 64 << 10;
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Hub hub;
    private final SocketLink socket;
    private final Viewer onSocket;
    private final boolean hasControl;
    private final Allowance messages = new Allowance(2000, 1000);
    private final Allowance bytes = new Allowance(1 << 20, 256 << 10);
    private final Allowance restarts = new Allowance(10, 0.5); // each costs a snapshot or a peer
    private final Allowance apologies = new Allowance(1, 1);
    private final AtomicBoolean refused = new AtomicBoolean();
    private volatile long lastHeard = System.nanoTime();
    private volatile @Nullable InputGate input;
    private int number; // 0 unless it is admitted
    private @Nullable RtcPeer peer;
    private @Nullable Viewer onPeer;
    private boolean wantsVideo = true;
    private boolean loggedUnencodable;
    private @Nullable SourceState toldOfSource;

    Connection(Hub hub, SocketLink socket, boolean hasControl) {
        this.hub = hub;
        this.socket = socket;
        onSocket = hub.relay.connect(socket, this);
        this.hasControl = hasControl && hub.options.input != null;
    }

    void opened() {
        number = hub.admit(this);
        if (number == 0) {
            socket.close(StatusCode.TRY_AGAIN_LATER, "there are too many viewers");
            return;
        }
        log("joined");
        JsonObject welcome = JsonObject.builder()
                .value("control", hasControl)
                .value("webrtc", hub.webRtc != null)
                .value("audio", hub.webRtc != null && hub.options.audio != null)
                .value("video", hub.webRtc != null && hub.options.video != null)
                .array(
                        "iceServers",
                        hub.options.iceServers.stream()
                                .map(server -> IceServer.parse(server).toJson())
                                .toList())
                .done();
        if (hub.whyNoWebRtc != null) {
            welcome.put(
                    "reason",
                    hub.options.webRtc ? "the server cannot load WebRTC" : "WebRTC is turned off on the server");
        }
        socket.say("welcome", welcome);
        tellOf(hub.source());
        input = hub.controls.join(number, hasControl, socket::say);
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

    void socketMessage(byte[] message) {
        whileOpen(message.length, () -> receive(onSocket, onPeer, message));
    }

    @Override
    public void message(RtcPeer from, byte[] message) {
        whileOpen(message.length, () -> {
            if (from.equals(peer) && onPeer != null) {
                receive(onPeer, onSocket, message);
            }
        });
    }

    private void receive(Viewer viewer, @Nullable Viewer other, byte[] message) {
        if (isHello(message)) {
            if (!mayRestart()) {
                return;
            } else if (other != null) {
                hub.relay.disconnect(other);
            }
        }
        hub.relay.receive(viewer, message, hub.now());
        hub.pump();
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
            case "video" -> wantsVideo = message.getBoolean("on", false);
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

    private void openPeer() {
        closePeer();
        if (hub.webRtc == null) {
            socket.say("webrtc-failed", Map.of("reason", "the server has no WebRTC"));
        } else if (mayRestart()) {
            peer = new RtcPeer(hub.webRtc, hub::post, this);
            onPeer = hub.relay.connect(peer.link(), this);
        }
    }

    private void closePeer() {
        if (peer != null && onPeer != null) {
            hub.relay.disconnect(onPeer);
            peer.close();
        }
        peer = null;
        onPeer = null;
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
    public void unencodable(int frameNumber, W3csException fault) {
        if (apologies.take(1)) {
            socket.say("unencodable", Map.of("frame", frameNumber, "reason", fault.detail()));
        }
        if (!loggedUnencodable) {
            log("cannot be sent frame " + Integer.toUnsignedString(frameNumber) + ": " + fault.getMessage());
        }
        loggedUnencodable = true;
    }

    @Override
    public void failed(String cause) {
        if (mayRestart()) {
            log("lost its session: " + cause);
        }
    }

    void tellOf(SourceState state) {
        if (state != toldOfSource) {
            toldOfSource = state;
            socket.say("source", Map.of("state", state.key()));
        }
    }

    /** A browser answers pings even while its tab sleeps, so silence means that it is gone. */
    void ping() {
        if (System.nanoTime() - lastHeard > PATIENCE.toNanos()) {
            refuse("it has stopped answering");
        } else {
            socket.ping();
        }
    }

    private void refuse(String reason) {
        if (!refused.getAndSet(true)) {
            socket.close(StatusCode.POLICY_VIOLATION, reason);
            hub.post(() -> {
                log("is turned away: " + reason);
                closed();
            });
        }
    }

    void closed() {
        log("left");
        number = 0;
        hub.leave(this);
        hub.relay.disconnect(onSocket);
        closePeer();
        if (input != null) {
            input.leave();
        }
    }

    private void log(String event) {
        if (number != 0) {
            hub.options.log.accept("viewer " + number + " " + event);
        }
    }
}
