package io.github.w3cs.host;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Waits for a game to end, and finds out why one never starts Direct3D 8 or 9. */
final class Watch {
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);
    /** How long a game may use another API before we give up on it. Some try one, and fall back to Direct3D 9. */
    private static final Duration TIME_TO_FALL_BACK = Duration.ofSeconds(6);

    private static final Duration TIME_TO_WONDER = Duration.ofSeconds(45);

    private final Program program;
    private final Session session;
    private final Semaphore wakeUps = new Semaphore(0);
    private @Nullable OtherApi seen;
    private volatile boolean connected;
    private volatile boolean stopped;

    Watch(Program program, Session session) {
        this.program = program;
        this.session = session;
    }

    void connected() {
        connected = true;
    }

    void stop() {
        stopped = true;
        wakeUps.release();
    }

    /**
     * Returns whether the game ended by itself. A launcher may end long before the game that it started. Someone who is
     * shown the display may be using a launcher that draws with another API, and is left to it.
     */
    boolean await(Process launcher, Launch launch) throws IOException, InterruptedException {
        var _ = launcher.onExit().thenRun(wakeUps::release);
        long start = System.nanoTime();
        long otherApiSince = start;
        boolean explained = launch.show();
        List<UnixProcess> known = List.of();
        while (!stopped) {
            boolean launcherRuns = launcher.isAlive();
            if (!connected || (!launcherRuns && known.stream().noneMatch(UnixProcess::isRunning))) {
                known = session.applications();
                if (!launcherRuns && known.isEmpty()) {
                    return true;
                }
            }
            Optional<OtherApi> other = connected ? Optional.empty() : otherApiOf(known);
            seen = other.orElse(seen);
            if (other.isEmpty()) {
                otherApiSince = System.nanoTime();
            } else if (!launch.show() && System.nanoTime() - otherApiSince > TIME_TO_FALL_BACK.toNanos()) {
                throw new IOException(other.get().explain(program));
            }
            if (!connected && !explained && System.nanoTime() - start > TIME_TO_WONDER.toNanos()) {
                explained = true;
                launch.log()
                        .accept(program.file() + " has not started Direct3D 8 or 9 yet; if it waits for a click in a"
                                + " dialog, which is not streamed, get past that once on a desktop with record --show");
            }
            var _ = wakeUps.tryAcquire(BETWEEN_LOOKS.toNanos(), TimeUnit.NANOSECONDS);
        }
        return false;
    }

    private static Optional<OtherApi> otherApiOf(List<UnixProcess> processes) {
        return processes.stream()
                .flatMap(process -> OtherApi.usedBy(process).stream())
                .findFirst();
    }

    /**
     * Returns what to say of a game that has ended, if it never started Direct3D 8 or 9.
     *
     * @throws IOException if it draws in another way
     */
    Optional<String> explainSilence() throws IOException {
        if (connected) {
            return Optional.empty();
        }
        Optional<OtherApi> other = Optional.ofNullable(seen)
                .or(() -> OtherApi.among(program.imports())
                        .filter(_ -> DllLoan.NAMES.stream().noneMatch(program.imports()::contains)));
        if (other.isPresent()) {
            throw new IOException(other.get().explain(program));
        }
        return Optional.of(program.file() + " ended without starting Direct3D 8 or 9" + hint());
    }

    private String hint() throws IOException {
        if (!program.isNative()) {
            return "; it is for another kind of processor, so WINE must name a Wine that emulates one";
        }
        for (String name : DllLoan.NAMES) {
            if (Files.exists(DllLoan.ignoringCase(program.folder(), name))
                    && !Files.exists(program.folder().resolve(DllLoan.SUBFOLDER))) {
                return "; the " + name + " in its folder hides ours";
            }
        }
        return "";
    }
}
