package io.github.w3cs.server.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** WebRTC opens a port on every interface, so its tests run in a process that has a network to itself. */
public final class PrivateNetwork {
    private static final int NO_LIBRARY = 77;

    private PrivateNetwork() {}

    /** Runs a main class there, and returns what it printed. */
    public static String run(Path folder, Duration longest, Class<?> main, String... arguments) throws Exception {
        String enter = Needs.script("private-network").toString();
        Needs.command("needs unshare, iproute2 and user namespaces", enter, "true");
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(Stream.concat(Stream.of(enter), java(main, arguments).stream())
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = process.waitFor(longest.toSeconds(), TimeUnit.SECONDS) ? process.exitValue() : -1;
            String printed = Files.readString(log);
            Needs.that(status != NO_LIBRARY, printed);
            assertThat(status).as("%s", printed).isZero();
            return printed;
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    /** The heap is all resident from the start, so that any growth of the process is native. */
    public static List<String> java(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms384m",
                "-Xmx384m",
                "-XX:+AlwaysPreTouch",
                "-XX:+UseSerialGC",
                "-XX:TrimNativeHeapInterval=10000", // as the launcher has it for serve
                "--enable-native-access=ALL-UNNAMED",
                "--add-modules=jdk.incubator.vector",
                "-Dw3cs.root=" + System.getProperty("w3cs.root"),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    /** Runs the body of such a main class, and ends the process without waiting for the library's threads. */
    @SuppressWarnings("CatchAndPrintStackTrace")
    public static void inside(Executable scenario) {
        try {
            scenario.execute();
            Runtime.getRuntime().halt(0);
        } catch (Throwable failure) {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    public static void needWebRtc(Optional<String> whyNot) {
        whyNot.ifPresent(why -> {
            System.out.println("no WebRTC: " + why);
            Runtime.getRuntime().halt(NO_LIBRARY);
        });
    }
}
