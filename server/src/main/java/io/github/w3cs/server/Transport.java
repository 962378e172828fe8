package io.github.w3cs.server;

import java.util.Locale;

/** The ways by which frames reach a page. */
enum Transport {
    WEBTRANSPORT,
    WEBSOCKET,
    WEBRTC;

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
