package io.github.w3cs.bench;

/** What is wrong with the link of the network benchmark, the same each way. Its round trip is always 100 ms. */
enum Impairment {
    CLEAN("Clean", 0, 1, 0, 0),
    LOSS1("1% loss", 0.01, 1, 0, 0),
    LOSS5("5% loss", 0.05, 1, 0, 0),
    BURSTS("2% loss, in bursts of 8 packets", 0.02, 8, 0, 0),
    JITTER("Jitter of ±15 ms each way", 0, 1, 15, 0),
    CAP("Capped at 3 Mbit/s", 0, 1, 0, 3),
    FLAPPING("That cap, on and off every 2 s", 0, 1, 0, 3),
    SHARED("6 Mbit/s, beside a TCP download", 0, 1, 0, 6);

    final String label;
    final double loss;
    final int burstPackets;
    final int jitterMillis;

    /** The cap, or 0 for none. */
    final double megabits;

    Impairment(String label, double loss, int burstPackets, int jitterMillis, double megabits) {
        this.label = label;
        this.loss = loss;
        this.burstPackets = burstPackets;
        this.jitterMillis = jitterMillis;
        this.megabits = megabits;
    }
}
