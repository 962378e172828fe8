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
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * One run of a Windows game, under Wine unless this is Windows. The game has this process's standard streams and current
 * folder. Closing ends the game and all that was started for it.
 */
public final class Game implements Closeable {
    private static final Duration TIME_TO_DRAIN = Duration.ofMinutes(2);

    /** Takes the game's frames, one at a time. The game waits for it. */
    public interface Audience {
        /** {@return whether the game should go on} */
        boolean show(Frame frame) throws IOException;
    }

    private final Launch launch;
    private final Program program;
    private final @Nullable Wine wine;
    private final Session session;
    private final Watch watch;
    private final Map<String, String> environment = new HashMap<>();
    private @Nullable Screen screen;
    private @Nullable CursorWatch cursor;
    private @Nullable XTestSink input;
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
        watch = new Watch(program, session);
    }

    private static boolean hasDlls(Architecture architecture) {
        return DllLoan.NAMES.stream().allMatch(name -> architecture.dll(name).isPresent());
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
                endedByItself = watch.await(process, launch);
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
            } else if (endedByItself) {
                watch.explainSilence().ifPresent(launch.log());
            }
            return endedByItself ? process.exitValue() : 0;
        }
    }

    /** Ends the game soon. Any thread may call it, at any time. */
    public void stop() {
        watch.stop();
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
        if (launch.display() == null) {
            input(); // it keeps the pointer in the window, where the cursor is the game's
        }
        if (program.isNative()) {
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
        return wine.command(program.file(), arguments, launch.show());
    }

    private void lendBesideTheGame() throws IOException {
        Architecture architecture = program.architecture();
        if (architecture == null) {
            throw new IOException(program.file() + " is a batch file; name the program that it starts");
        }
        try {
            session.lend(program.folder(), architecture);
        } catch (FileSystemException e) {
            throw new IOException(
                    "cannot put the proxy DLLs beside the game for this run, since " + program.folder()
                            + " cannot be written",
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

    private final class News implements GameProxy.Listener {
        @Override
        public void connected(int direct3dVersion) {
            watch.connected();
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
