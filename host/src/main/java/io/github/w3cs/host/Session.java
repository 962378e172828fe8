package io.github.w3cs.host;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.github.w3cs.proxy.Architecture;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one run of a game adds to the machine: a private folder, processes and lent DLLs. Closing it takes them away.
 * If the JVM is killed first, a shell that waits on a pipe from it starts {@link #main} to do the same.
 */
final class Session implements Closeable {
    private static final String GAME_MARK = "W3CS_SESSION";
    private static final String HELPER_MARK = "W3CS_SESSION_HELPER";

    /** A game has no use for these, and might put them in a crash report. */
    private static final Set<String> SERVER_SECRETS =
            Set.of("W3CS_VIEW_TOKEN", "W3CS_CONTROL_TOKEN", "W3CS_TURN_SECRET");

    final Path folder;

    private final List<DllLoan> loans = new ArrayList<>();
    private final @Nullable Process reaper;

    private Session(Path folder, @Nullable Process reaper) {
        this.folder = folder;
        this.reaper = reaper;
    }

    static Session open() throws IOException {
        Path folder = Files.createTempDirectory("w3cs-");
        return new Session(folder, Tools.ON_WINDOWS ? null : startReaper(folder));
    }

    private static Process startReaper(Path folder) throws IOException {
        String classes =
                System.getProperty("java.class.path") + File.pathSeparator + System.getProperty("jdk.module.path", "");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String script = "trap '' INT TERM HUP; read -r closed || exec \"$@\"";
        return Tools.detached(List.of(
                        "/bin/sh",
                        "-c",
                        script,
                        "sh",
                        java,
                        "-cp",
                        classes,
                        Session.class.getName(),
                        folder.toString()))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }

    /** Closes the session in a folder, whose JVM was killed. */
    static void main(String[] args) throws IOException {
        try (Session orphan = new Session(Path.of(args[0]), null)) {
            if (Files.exists(orphan.loanList())) {
                for (String place : Files.readAllLines(orphan.loanList())) {
                    orphan.loans.add(DllLoan.join(Path.of(URI.create(place))));
                }
            }
        }
    }

    private Path loanList() {
        return folder.resolve("loans");
    }

    /** Puts the proxy DLLs in a folder until the session ends. */
    void lend(Path place, Architecture architecture) throws IOException {
        Files.writeString(loanList(), place.toUri() + "\n", CREATE, APPEND);
        DllLoan loan = DllLoan.join(place);
        loans.add(loan);
        loan.install(architecture);
    }

    /** Starts a server for the game to use. What it says of its troubles goes to a file. */
    Process startHelper(ProcessBuilder command, Path log) throws IOException {
        return start(command.redirectError(log.toFile()), HELPER_MARK);
    }

    /** Starts Wine. */
    Process startWine(ProcessBuilder command) throws IOException {
        return start(command, GAME_MARK);
    }

    private Process start(ProcessBuilder command, String mark) throws IOException {
        command.environment().keySet().removeAll(SERVER_SECRETS);
        command.environment().put(mark, folder.toString());
        return command.start();
    }

    /** Returns the game, and the programs that it has started. */
    List<UnixProcess> applications() {
        return marked(GAME_MARK, UnixProcess::isApplication);
    }

    private List<UnixProcess> marked(String mark, Predicate<UnixProcess> kind) {
        return UnixProcess.all().stream()
                .filter(process -> process.variable(mark).equals(folder.toString()))
                .filter(kind)
                .toList();
    }

    /** Kills the game, its children and the scripts around Wine. One of them may just be starting another. */
    void endGame() throws InterruptedException {
        Predicate<UnixProcess> ofGame =
                process -> !process.isWineServer() && !process.isWineService() && !process.isOpenedByWine();
        for (int round = 0; round < 3; round++) {
            List<UnixProcess> running = marked(GAME_MARK, ofGame);
            if (running.isEmpty()) {
                return;
            }
            UnixProcess.kill(running);
        }
    }

    /** Ends the Wine server that the game started, unless other programs have come to use it. */
    private void endWine() throws InterruptedException {
        List<UnixProcess> everyone = UnixProcess.all();
        for (UnixProcess server : marked(GAME_MARK, UnixProcess::isWineServer)) {
            if (everyone.stream()
                    .anyMatch(other -> other.isApplication() && other.prefix().equals(server.prefix()))) {
                return;
            }
            UnixProcess.end(List.of(server)); // it saves the registry
        }
        // Some services outlive their server, whoever has ended it.
        Set<Path> served = UnixProcess.all().stream()
                .filter(UnixProcess::isWineServer)
                .map(UnixProcess::prefix)
                .collect(Collectors.toSet());
        UnixProcess.kill(marked(GAME_MARK, process -> process.isWineService() && !served.contains(process.prefix())));
    }

    @Override
    public void close() throws IOException {
        try {
            endGame();
            boolean alone = true;
            for (DllLoan loan : loans) {
                alone &= loan.giveBack();
            }
            if (alone) {
                endWine();
            }
            UnixProcess.end(marked(HELPER_MARK, _ -> true));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted"); // the reaper finishes the work
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        }
        if (reaper != null && reaper.isAlive()) {
            try (OutputStream closed = reaper.getOutputStream()) {
                closed.write('\n');
            }
        }
    }
}
