package io.github.w3cs.server;

import java.util.Locale;

/** What viewers are told of the source of the frames. */
enum SourceState {
    /** It has sent no frame yet, or none lately. */
    WAITING,
    PLAYING,
    ENDED;

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
