package io.github.w3cs.render.software.lanes;

import java.util.function.LongConsumer;

/** Counts one thread's steps, and reports them about once a millisecond to a listener that may stop it by throwing. */
public final class Meter {
    private static final long REPORT_STEPS = 1 << 21;

    private final LongConsumer listener;
    private long unreported;

    public Meter(LongConsumer listener) {
        this.listener = listener;
    }

    public void spend(long steps) {
        unreported += steps;
        if (unreported >= REPORT_STEPS) {
            long reported = unreported;
            unreported = 0;
            listener.accept(reported);
        }
    }
}
