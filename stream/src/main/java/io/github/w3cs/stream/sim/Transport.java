package io.github.w3cs.stream.sim;

/** What carries the messages of a simulation. */
public enum Transport {
    /** Frames are datagrams, all else is one stream, and the relay's own pacing sets the rate. */
    WEBTRANSPORT,
    /** One TCP stream, with BBR. */
    WEBSOCKET,
    /** SCTP's data channels, whose window halves at each loss. */
    WEBRTC,
    /** Data channels with no congestion control, and a display that shows every frame. No real link is this good. */
    IDEAL
}
