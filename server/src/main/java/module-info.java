import org.jspecify.annotations.NullMarked;

/** Serves a stream of frames to browsers over WebRTC and WebSocket, and takes their input. */
@NullMarked
@SuppressWarnings("module") // the host is built later
module io.github.w3cs.server {
    requires static org.jspecify;
    requires transitive io.github.w3cs.render;
    requires transitive io.github.w3cs.stream;
    requires com.grack.nanojson;
    requires org.eclipse.jetty.websocket.server;
    requires webrtc.java;

    exports io.github.w3cs.server;
    exports io.github.w3cs.server.input;
    exports io.github.w3cs.server.x11 to
            io.github.w3cs.host;
}
