package io.github.w3cs.stream.sim;

/** A transport's congestion control, as far as it decides how many bytes may be in flight. This one allows any number. */
sealed class Congestion {
    static final int PACKET_BYTES = 1200;

    private static final int FIRST_WINDOW = 10 * PACKET_BYTES;

    double window = Double.POSITIVE_INFINITY;

    static Congestion of(Conditions link) {
        return switch (link.transport()) {
            case WEBSOCKET -> new Bbr(link);
            case WEBRTC -> new Reno();
            case WEBTRANSPORT, IDEAL -> new Congestion();
        };
    }

    /** Takes the report that a packet has arrived, while so many bytes were in flight. */
    void arrived(int bytes, long inFlight, long sentAt) {}

    /** Takes the news of a loss, from later packets or from the timeout. */
    void lost(long sentAt, boolean timedOut, long now) {}

    /** It finds the link's rate in a few round trips, and loss does not move it. */
    private static final class Bbr extends Congestion {
        private final double largest;

        Bbr(Conditions link) {
            window = FIRST_WINDOW;
            largest = Math.max(FIRST_WINDOW, 2 * 2 * (link.oneWay() + 1) / link.microsToSend(1));
        }

        @Override
        void arrived(int bytes, long inFlight, long sentAt) {
            window = Math.min(largest, window + bytes);
        }
    }

    /** As RFC 9260 has it: a packet more each round trip, and half as many after a round trip with a loss. */
    private static final class Reno extends Congestion {
        private static final int LEAST_THRESHOLD = 4 * PACKET_BYTES;

        private double threshold = Double.POSITIVE_INFINITY;
        private long lastCut = -1;

        Reno() {
            window = FIRST_WINDOW;
        }

        @Override
        void arrived(int bytes, long inFlight, long sentAt) {
            if (sentAt >= lastCut && inFlight + PACKET_BYTES >= window) {
                window += window < threshold ? bytes : (double) PACKET_BYTES * bytes / window;
            }
        }

        @Override
        void lost(long sentAt, boolean timedOut, long now) {
            if (sentAt >= lastCut) {
                threshold = Math.max(LEAST_THRESHOLD, window / 2);
                window = timedOut ? PACKET_BYTES : threshold;
                lastCut = now;
            }
        }
    }
}
