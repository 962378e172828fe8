package io.github.w3cs.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A running process, as {@code /proc} shows it. Wine's processes are not their parents' children, so a game's are known
 * by a variable that they inherit.
 *
 * @param name the program, which under Wine is a Windows path
 */
record UnixProcess(ProcessHandle handle, String name, List<String> environment) {
    private static final Duration TIME_TO_END = Duration.ofSeconds(5);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);
    private static final Pattern WINE_SERVER = Pattern.compile("(.*/)?wineserver(32|64)?");
    private static final Pattern WINE_SERVICE = Pattern.compile("(?i)c:\\\\windows\\\\(system32\\\\|syswow64\\\\)?"
            + "(services|winedevice|plugplay|svchost|rpcss|explorer|conhost|winemenubuilder|tabtip)\\.exe");
    private static final Pattern WINDOWS_PROGRAM = Pattern.compile("(?is).*\\.exe|[a-z]:\\\\.*|(.*/)?wine(64)?");

    /** Returns those that this user may inspect. */
    static List<UnixProcess> all() {
        return ProcessHandle.allProcesses()
                .map(handle -> new UnixProcess(
                        handle,
                        read(handle, "cmdline").split("\0", 2)[0],
                        List.of(read(handle, "environ").split("\0", -1))))
                .filter(process -> !process.name.isEmpty())
                .toList();
    }

    /** A process that has ended, or is another user's, has nothing to show. */
    private static String read(ProcessHandle handle, String file) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc", Long.toString(handle.pid()), file)), UTF_8);
        } catch (IOException gone) {
            return "";
        }
    }

    /** Returns a variable of its environment, which is empty if it is not set. */
    String variable(String key) {
        return environment.stream()
                .filter(entry -> entry.startsWith(key + "="))
                .map(entry -> entry.substring(key.length() + 1))
                .findFirst()
                .orElse("");
    }

    /** Returns the Wine prefix that it uses, spelt the same for every process that uses that one. */
    Path prefix() {
        String chosen = variable("WINEPREFIX");
        Path prefix = chosen.isEmpty() ? Path.of(variable("HOME"), ".wine") : Path.of(chosen);
        try {
            return prefix.toRealPath();
        } catch (IOException gone) {
            return prefix.normalize();
        }
    }

    boolean isWineServer() {
        return WINE_SERVER.matcher(name).matches();
    }

    /** Returns whether it is one of the programs that Wine starts for all the others. */
    boolean isWineService() {
        return WINE_SERVICE.matcher(name).matches();
    }

    boolean isApplication() {
        return WINDOWS_PROGRAM.matcher(name).matches() && !isWineService();
    }

    /** Returns whether it is a native program that a game has opened, such as the user's web browser. */
    boolean isOpenedByWine() {
        return !variable("WINELOADERNOEXEC").isEmpty()
                && !isApplication()
                && !read(handle, "cmdline").toLowerCase(Locale.ROOT).contains(".exe"); // under an emulator
    }

    /** Returns the names of the files that it has mapped, its DLLs among them, in lower case. */
    Set<String> libraries() {
        return read(handle, "maps")
                .lines()
                .map(line -> line.substring(line.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    /** An orphan that has ended stays a zombie where nothing reaps it, as in many containers. */
    boolean isRunning() {
        return !read(handle, "cmdline").isEmpty() && handle.isAlive();
    }

    /** Asks processes to end, waits for that, and kills those that do not. */
    static void end(Collection<UnixProcess> processes) throws InterruptedException {
        processes.forEach(process -> process.handle.destroy());
        await(processes);
        kill(processes);
    }

    static void kill(Collection<UnixProcess> processes) throws InterruptedException {
        processes.forEach(process -> process.handle.destroyForcibly());
        await(processes);
    }

    private static void await(Collection<UnixProcess> processes) throws InterruptedException {
        long deadline = System.nanoTime() + TIME_TO_END.toNanos();
        while (processes.stream().anyMatch(UnixProcess::isRunning) && System.nanoTime() - deadline < 0) {
            Thread.sleep(BETWEEN_LOOKS);
        }
    }
}
