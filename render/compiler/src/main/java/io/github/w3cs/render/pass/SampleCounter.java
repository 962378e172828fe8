package io.github.w3cs.render.pass;

import io.github.w3cs.frame.Query;

/** Sums the samples of one query. An executor has added its own by the time that it has finished. */
public final class SampleCounter {
    final Query query;
    long samples;

    SampleCounter(Query query) {
        this.query = query;
    }

    /** Counts samples that passed. */
    public void add(long passed) {
        samples += passed;
    }
}
