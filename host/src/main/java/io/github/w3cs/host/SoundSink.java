package io.github.w3cs.host;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A PulseAudio server of the game's own, which plays into a pipe. The machine's speakers and server are left alone. */
final class SoundSink {
    private static final Duration TIME_TO_START = Duration.ofSeconds(20);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);

    private final Path pipe;
    private final Path socket;
    private boolean opened;

    private SoundSink(Path folder) {
        pipe = folder.resolve("sound");
        socket = folder.resolve("pulse");
    }

    static SoundSink start(Session session) throws IOException, InterruptedException {
        Path pulseAudio = Tools.find("pulseaudio")
                .orElseThrow(() -> new IOException("PulseAudio was not found (apt-get install pulseaudio)"));
        SoundSink sink = new SoundSink(session.folder);
        // The folder is private, so whoever reaches the socket may play.
        Path script = Files.writeString(session.folder.resolve("pulse.pa"), """
                load-module module-pipe-sink file="%s" format=s16le rate=48000 channels=2 use_system_clock_for_timing=yes
                load-module module-native-protocol-unix socket="%s" auth-anonymous=yes auth-cookie-enabled=no
                """.formatted(sink.pipe, sink.socket));
        ProcessBuilder command = Tools.detached(List.of(
                        pulseAudio.toString(),
                        "-n",
                        "--file=" + script,
                        "--daemonize=no",
                        "--use-pid-file=no",
                        "--exit-idle-time=-1",
                        "--disable-shm=yes",
                        "--log-target=stderr"))
                .redirectOutput(Redirect.DISCARD);
        for (String home : List.of("HOME", "XDG_CONFIG_HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH")) {
            command.environment().put(home, session.folder.toString());
        }
        // It would claim PulseAudio's name on the user's bus, and give up if that is taken.
        command.environment().put("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        Path log = session.folder.resolve("pulse.log");
        Process server = session.startHelper(command, log);
        long deadline = System.nanoTime() + TIME_TO_START.toNanos();
        while (!Files.exists(sink.socket)) {
            if (server.waitFor(BETWEEN_LOOKS) || System.nanoTime() - deadline > 0) {
                throw new IOException("PulseAudio did not start: " + Tools.complaint(log));
            }
        }
        return sink;
    }

    Map<String, String> environment() {
        return Map.of("PULSE_SERVER", "unix:" + socket);
    }

    /** Returns the sound from now on as 48 kHz 16-bit stereo, or null if it has been taken. */
    synchronized @Nullable InputStream open() throws IOException {
        if (opened) {
            return null;
        }
        opened = true;
        InputStream sound = new FileInputStream(pipe.toFile());
        // What waits in the pipe would stay as a delay. Whole samples are written, and a pipe cannot seek.
        sound.read(new byte[sound.available()]);
        return sound;
    }
}
