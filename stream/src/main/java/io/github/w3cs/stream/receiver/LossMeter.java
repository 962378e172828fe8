package io.github.w3cs.stream.receiver;

import io.github.w3cs.stream.parity.Shard;
import io.github.w3cs.stream.support.Micros;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Estimates packet loss from gaps in a run of numbers. The transport hides loss by sending again, so a message counts as
 * lost once it is later than reordering can explain.
 */
final class LossMeter {
    private static final int MEMORY_PACKETS = 1000;
    private static final int FRESH_PACKETS = 50;
    private static final double SUSPECTED_LOSS = 0.04;
    private static final int LARGEST_GAP = 64; // a longer one is an outage, which parity cannot bridge
    private static final long CLEAN_AFTER = 10 * Micros.SECOND;

    private final Map<Long, Long> missing = new LinkedHashMap<>(); // to when each counts as lost
    private final Run shards = new Run(0);
    private final Run envelopes = new Run(1);
    private boolean reorders;
    private double packets;
    private double lost;
    private long lastLoss = Micros.LONG_AGO;

    private final class Run {
        private final int kind;
        private boolean started;
        private int highest;

        Run(int kind) {
            this.kind = kind;
        }

        void arrived(int number, long deadline) {
            reorders |= missing.remove(key(number)) != null;
            int step = started ? number - highest : 1;
            for (int back = 1; back < step && step <= LARGEST_GAP; back++) {
                missing.put(key(number - back), deadline);
            }
            highest = step > 0 ? number : highest;
            started = true;
        }

        private long key(int number) {
            return 2L * number + kind;
        }
    }

    /** Notes a shard, and when those that it overtook count as lost. */
    void shardArrived(int serial, long deadline) {
        if (!shards.started) {
            keepAtMost(FRESH_PACKETS); // an envelope that lost several packets counted once
        }
        envelopes.started = false; // those inside shards leave gaps
        shards.arrived(serial, deadline);
        count(1);
    }

    /** Notes a frame's envelope that came on its own. */
    void envelopeArrived(int sequence, int bytes, long deadline) {
        envelopes.arrived(sequence, deadline);
        count(Math.ceil((double) bytes / Shard.MAX_BYTES));
    }

    private void count(double arrived) {
        packets += arrived;
        keepAtMost(MEMORY_PACKETS);
    }

    private void keepAtMost(int memory) {
        if (packets > memory) {
            lost *= memory / packets;
            packets = memory;
        }
    }

    /** Expects the sequence numbers of another session. */
    void restart() {
        envelopes.started = false;
    }

    /** Counts what is overdue. */
    void expire(long now) {
        for (Iterator<Long> deadlines = missing.values().iterator(); deadlines.hasNext() && deadlines.next() <= now; ) {
            deadlines.remove();
            if (loss(now) == 0) {
                keepAtMost(FRESH_PACKETS); // the clean spell says nothing of what comes now
            }
            lost++;
            packets++;
            lastLoss = now;
        }
    }

    long deadline() {
        return missing.isEmpty() ? Micros.NEVER : missing.values().iterator().next();
    }

    double loss(long now) {
        return now - lastLoss > CLEAN_AFTER ? 0 : lost / packets;
    }

    /** Returns the loss to prepare for: one standard deviation more, since too little parity costs more than too much. */
    double likelyBound(long now) {
        if (loss(now) > 0) {
            return Math.min(1, (lost + Math.sqrt(lost)) / packets);
        }
        return reorders || missing.isEmpty() ? 0 : SUSPECTED_LOSS; // where nothing was ever overtaken, a gap is a loss
    }
}
