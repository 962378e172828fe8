package io.github.w3cs.stream;

import java.util.Locale;

/** Why a frame was not shown. */
public enum Drop {
    /** At the relay: a newer frame replaced it while the link was full. */
    CONGESTION,
    /** At the relay: it does not fit the viewer's limits or capabilities. */
    UNENCODABLE,
    /** Nothing of it came in time. */
    NEVER_ARRIVED,
    /** Only some of its fragments came in time. */
    INCOMPLETE,
    /** It was late, and a newer frame was ready. */
    STALE,
    /** The reliable messages that it requires came too late, or have been replaced. */
    RESOURCES,
    /** It rests on a frame that was lost. */
    MISSING_BASE,
    /** It breaks a rule. */
    INVALID;

    /** {@return the name in reports, such as {@code missing-base}} */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
