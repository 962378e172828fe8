package io.github.w3cs.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.stream.support.Micros;
import org.junit.jupiter.api.Test;

/** A source of 40 frames a second. */
class OverloadTest {
    private static final int FILM = 780_000;
    private static final int GAME = 15_000;
    private static final int SLOW = 600_000;
    private static final int FAST = 4_000_000;

    private long cost;
    private long now;
    private Overload.Totals totals = new Overload.Totals(0, 0, 0);
    private final Overload overload = new Overload(() -> cost, totals, now);

    private boolean after(int seconds, long frameBytes, int decodedASecond, int bytesASecond, boolean linkIsFull) {
        cost = frameBytes;
        boolean onVideo = false;
        for (int second = 0; second < seconds; second++) {
            totals = new Overload.Totals(
                    totals.offered() + 40, totals.decoded() + decodedASecond, totals.carried() + bytesASecond);
            now += Micros.SECOND;
            onVideo = overload.check(totals, linkIsFull, now);
        }
        return onVideo;
    }

    @Test
    void aCutSceneGoesToVideoAndTheGameComesBack() {
        assertThat(after(3, GAME, 40, SLOW, false)).isFalse();
        assertThat(after(1, FILM, 1, SLOW, true)).isTrue();
        assertThat(after(20, FILM, 0, 0, false)).isTrue();
        assertThat(after(1, GAME, 0, 0, false)).isFalse();
    }

    @Test
    void aDearGameComesBackIfItFitsTheLinkThatWasSeen() {
        assertThat(after(1, FILM, 5, FAST, true)).isTrue();
        assertThat(after(1, 60_000, 0, 0, false)).isFalse();
    }

    @Test
    void commandsAreTriedAgainSinceTheLinkMayHaveGrown() {
        assertThat(after(30, FILM, 0, SLOW, true)).isTrue();
        assertThat(after(1, FILM, 0, 0, false)).isFalse();
    }

    @Test
    void aLoadingLevelASlowLinkAndASleepingTabStayOnCommands() {
        assertThat(after(5, 40_000, 0, FAST, true)).isFalse();
        assertThat(after(5, GAME, 4, 60_000, true)).isFalse();
        assertThat(after(5, FILM, 0, 0, false)).isFalse();
    }
}
