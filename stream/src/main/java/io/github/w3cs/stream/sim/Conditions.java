package io.github.w3cs.stream.sim;

import io.github.w3cs.stream.support.Micros;

/**
 * What a virtual link is like, the same in both directions.
 *
 * @param roundTripMillis the mean round trip
 * @param jitterMillis how far a round trip strays either way; each packet strays on its own, so packets are reordered
 * @param loss the chance that a packet is lost, from 0 to {@link #MAX_LOSS}
 * @param megabits the bandwidth in Mbit/s, or infinity
 * @param seed decides the fate of every packet
 * @param transport what runs on the link
 */
public record Conditions(
        double roundTripMillis, double jitterMillis, double loss, double megabits, long seed, Transport transport) {
    /** The worst loss that can be asked for. */
    public static final double MAX_LOSS = 0.5;

    private static final double MAX_ROUND_TRIP_MILLIS = 10_000;
    private static final double MIN_MEGABITS = 0.01;

    /** Checks the ranges. */
    public Conditions {
        require(
                roundTripMillis >= 0 && roundTripMillis <= MAX_ROUND_TRIP_MILLIS,
                "the round trip must be from 0 to 10,000 ms");
        require(jitterMillis >= 0 && jitterMillis <= roundTripMillis, "the jitter must be from 0 to the round trip");
        require(loss >= 0 && loss <= MAX_LOSS, "the loss must be from 0 to 50%");
        require(megabits >= MIN_MEGABITS, "the bandwidth must be at least 0.01 Mbit/s");
    }

    /** Describes a link with the {@link Transport#IDEAL} transport. */
    public Conditions(double roundTripMillis, double jitterMillis, double loss, double megabits, long seed) {
        this(roundTripMillis, jitterMillis, loss, megabits, seed, Transport.IDEAL);
    }

    /** {@return the same link with another transport} */
    public Conditions over(Transport other) {
        return new Conditions(roundTripMillis, jitterMillis, loss, megabits, seed, other);
    }

    /** {@return a link with a round trip and a loss, but no jitter and no bandwidth limit} */
    public static Conditions of(double roundTripMillis, double loss, long seed) {
        return new Conditions(roundTripMillis, 0, loss, Double.POSITIVE_INFINITY, seed);
    }

    long oneWay() {
        return (long) (roundTripMillis * Micros.MILLISECOND / 2);
    }

    double microsToSend(long bytes) {
        return bytes * Byte.SIZE / megabits;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}
