import org.jspecify.annotations.NullMarked;

/** Serves a stream of frames to browsers over WebTransport, WebSocket and WebRTC, and takes their input. */
@NullMarked
// The host is built later, and the Opus encoder and Prometheus have no descriptors.
@SuppressWarnings({"module", "requires-automatic"})
module io.github.w3cs.server {
    requires static org.jspecify;
    requires transitive io.github.w3cs.render;
    requires transitive io.github.w3cs.stream;
    requires com.grack.nanojson;
    requires concentus;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.classes.quic;
    requires io.netty.codec.http;
    requires io.netty.codec.http3;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;
    requires io.netty.transport.classes.epoll;
    requires io.netty.transport.unix.common;
    requires io.prometheus.metrics.core;
    requires io.prometheus.metrics.model;
    requires io.prometheus.writer.text;
    requires org.bouncycastle.pkix;
    requires org.bouncycastle.provider;
    requires webrtc.java;

    exports io.github.w3cs.server;
    exports io.github.w3cs.server.input;
    exports io.github.w3cs.server.x11 to
            io.github.w3cs.host;
}
