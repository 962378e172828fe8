package io.github.w3cs.host;

import io.github.w3cs.frame.Frame;
import io.github.w3cs.proxy.Architecture;
import io.github.w3cs.proxy.GameProxy;
import io.github.w3cs.server.input.InputSink;
import io.github.w3cs.server.input.XTestSink;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One run of a Windows game, under Wine unless this is Windows. The game has this process's standard streams and current
 * folder. Closing ends the game and all that was started for it.
 */
public final class Game implements Closeable {
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);
    private static final Duration TIME_TO_DRAIN = Duration.ofMinutes(2);
    /** How long a game may use another API before we give up on it. Some try one, and fall back to Direct3D 9. */
    private static final Duration TIME_TO_FALL_BACK = Duration.ofSeconds(6);

    /** Takes the game's frames, one at a time. The game waits for it. */
    public interface Audience {
        /** {@return whether the game should go on} */
        boolean show(Frame frame) throws IOException;
    }

    private final Launch launch;
    private final Program program;
    private final @Nullable Wine wine;
    private final Session session;
    private final Map<String, String> environment = new HashMap<>();
    private final BlockingQueue<Object> wakeUps = new LinkedBlockingQueue<>();
    private @Nullable Screen screen;
    private @Nullable CursorWatch cursor;
    private @Nullable XTestSink input;
    private @Nullable OtherApi otherApi;
    private volatile boolean connected;
    private volatile boolean stopped;
    private volatile boolean isOver;
    private volatile @Nullable IOException failure;

    /**
     * Checks that the game can be started, and changes nothing yet.
     *
     * @throws IOException with the cause in words, if the program is not one or something is not installed
     */
    public Game(Launch launch) throws IOException {
        this.launch = launch;
        String name = launch.command().getFirst();
        program = Program.ofGame(Tools.ON_WINDOWS ? Path.of(name) : Wine.locate(name));
        wine = Tools.ON_WINDOWS ? null : Wine.find();
        Architecture architecture = program.architecture();
        if (!hasDlls(architecture != null ? architecture : Architecture.X86)) {
            throw new IOException("this build has no proxy DLLs, since it was made without a C compiler for Windows:"
                    + " install clang, lld, llvm and mingw-w64-common and build again, or use a release");
        }
        session = Session.open();
    }

    private static boolean hasDlls(Architecture architecture) {
        return DllLoan.NAMES.stream().allMatch(name -> architecture.dll(name).isPresent());
    }

    private static String nameOf(Architecture architecture) {
        return architecture.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** {@return the file of the program} */
    public Path file() {
        return program.file();
    }

    private Screen screen() throws IOException {
        if (screen == null) {
            String name = launch.display();
            screen = name != null
                    ? Screen.existing(name)
                    : Screen.start(session, launch.screenWidth(), launch.screenHeight());
            environment.putAll(screen.environment());
        }
        return screen;
    }

    /** {@return the way into the game's window, or null on Windows} Call it before {@link #play}. */
    public @Nullable InputSink input() throws IOException {
        if (input == null && wine != null) {
            input = new XTestSink(screen().name(), screen().cookie());
        }
        return input;
    }

    /** {@return what opens the game's sound, or null if there is none} Call it before {@link #play}. */
    public @Nullable Callable<@Nullable InputStream> sound() throws InterruptedException {
        try {
            SoundSink sink = SoundSink.start(session);
            environment.putAll(sink.environment());
            return sink::open;
        } catch (IOException e) {
            launch.log().accept("the game plays without sound: " + e.getMessage());
            return null;
        }
    }

    /**
     * Runs the game until it and the programs that it started have ended, or until it is stopped.
     *
     * @param fps the frame rate that the game is held to, or 0 for none
     * @return the program's exit status, or 0 if it was stopped
     * @throws IOException if the game draws in a way that cannot be recorded, or the audience failed
     */
    public int play(double fps, Audience audience) throws IOException, InterruptedException {
        ProcessBuilder command = prepare();
        try (GameProxy proxy = GameProxy.listen(frame -> present(frame, audience), new News())) {
            proxy.pace(fps);
            command.environment().putAll(environment);
            command.environment().putAll(proxy.environment());
            Process process = session.startWine(command.inheritIO());
            boolean endedByItself;
            try {
                endedByItself = await(process);
            } finally {
                process.descendants().filter(_ -> wine == null).forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly().waitFor();
                session.endGame();
            }
            if (!proxy.awaitDisconnect(TIME_TO_DRAIN)) {
                launch.log().accept("the game's last frames did not arrive in time");
            }
            if (failure != null) {
                throw failure;
            } else if (endedByItself && !connected) {
                explainSilence();
            }
            return endedByItself ? process.exitValue() : 0;
        }
    }

    /** Ends the game soon. Any thread may call it, at any time. */
    public void stop() {
        stopped = true;
        wakeUps.add(this);
    }

    private ProcessBuilder prepare() throws IOException, InterruptedException {
        if (launch.show()) {
            environment.put("W3CS_SHOW", "1");
        }
        List<String> arguments = launch.command().subList(1, launch.command().size());
        if (wine == null) {
            lendBesideTheGame();
            return new ProcessBuilder(launch.command());
        }
        cursor = new CursorWatch(screen());
        if (isNative()) {
            wine.makePrefix(session, environment, launch.log());
        }
        // Wine looks in its system folder before any that we could name, and every child of a launcher looks there.
        Map<Architecture, Path> folders = wine.systemFolders();
        if (program.architecture() != null && !folders.containsKey(program.architecture())) {
            lendBesideTheGame();
        } else {
            for (Map.Entry<Architecture, Path> folder : folders.entrySet()) {
                if (hasDlls(folder.getKey())) {
                    session.lend(folder.getValue(), folder.getKey());
                }
            }
        }
        return wine.command(program.file(), arguments);
    }

    /** Returns whether the program is for this processor. If not, WINE names an emulator, with a prefix of its own. */
    private boolean isNative() {
        return program.architecture() == null
                || (program.architecture() == Architecture.ARM64)
                        == System.getProperty("os.arch").equals("aarch64");
    }

    private Path folder() {
        return program.file().toAbsolutePath().resolveSibling("");
    }

    private void lendBesideTheGame() throws IOException {
        Architecture architecture = program.architecture();
        if (architecture == null) {
            throw new IOException(program.file() + " is a batch file; name the program that it starts");
        }
        try {
            session.lend(folder(), architecture);
        } catch (FileSystemException e) {
            throw new IOException(
                    "cannot put the proxy DLLs beside the game for this run, since " + folder() + " cannot be written",
                    e);
        }
    }

    private void present(Frame frame, Audience audience) {
        try {
            if (!isOver && !audience.show(cursor == null ? frame : cursor.addTo(frame))) {
                isOver = true;
                stop();
            }
        } catch (IOException e) {
            failure = e;
            isOver = true;
            stop();
        }
    }

    /** Returns whether the game ended by itself. A launcher may end long before the game that it started. */
    private boolean await(Process process) throws IOException, InterruptedException {
        var _ = process.onExit().thenAccept(wakeUps::add);
        long otherApiSince = System.nanoTime();
        List<UnixProcess> known = List.of();
        while (!stopped) {
            boolean launcherRuns = process.isAlive();
            if (!connected || (!launcherRuns && known.stream().noneMatch(UnixProcess::isRunning))) {
                known = session.applications();
                if (!launcherRuns && known.isEmpty()) {
                    return true;
                }
            }
            Optional<OtherApi> other = connected
                    ? Optional.empty()
                    : known.stream()
                            .flatMap(child -> OtherApi.usedBy(child).stream())
                            .findFirst();
            otherApi = other.orElse(otherApi);
            if (other.isEmpty()) {
                otherApiSince = System.nanoTime();
            } else if (!launch.show() && System.nanoTime() - otherApiSince > TIME_TO_FALL_BACK.toNanos()) {
                throw new IOException(other.get().explain(program));
            }
            wakeUps.poll(BETWEEN_LOOKS.toNanos(), TimeUnit.NANOSECONDS);
        }
        return false;
    }

    private void explainSilence() throws IOException {
        Optional<OtherApi> other = Optional.ofNullable(otherApi)
                .or(() -> OtherApi.among(program.imports())
                        .filter(_ -> DllLoan.NAMES.stream().noneMatch(program.imports()::contains)));
        if (other.isPresent()) {
            throw new IOException(other.get().explain(program));
        }
        String hint = "";
        for (String name : DllLoan.NAMES) {
            if (Files.exists(DllLoan.ignoringCase(folder(), name))
                    && !Files.exists(folder().resolve(DllLoan.SUBFOLDER))) {
                hint = "; the " + name + " in its folder hides ours";
            }
        }
        Architecture architecture = program.architecture();
        if (architecture != null && !isNative()) {
            hint = "; it is for " + nameOf(architecture) + " processors, so WINE must name a Wine that emulates one";
        }
        launch.log().accept(program.file() + " ended without starting Direct3D 8 or 9" + hint);
    }

    private final class News implements GameProxy.Listener {
        @Override
        public void connected(int direct3dVersion) {
            connected = true;
        }

        @Override
        public void window(GameProxy.Window window) {
            if (input != null) {
                input.aim(window.x(), window.y(), window.width(), window.height());
            }
            if (cursor != null) {
                cursor.follow(window);
            }
        }

        @Override
        public void leftOut(String call, String reason) {
            launch.log().accept("left out " + call + ": " + reason);
        }

        @Override
        public void disconnected(@Nullable Exception cause) {
            if (cause != null) {
                failure = new IOException("the game's calls could not be followed: " + cause.getMessage(), cause);
                stop();
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (session;
                XTestSink _ = input;
                CursorWatch _ = cursor) {
            stop();
        }
    }
}
