package io.github.w3cs.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A command and all that it starts. Wine's processes leave their parents, so they are known by a variable. */
final class ProcessFamily implements AutoCloseable {
    static final Predicate<String> JVM = command -> command.startsWith("java ") || command.contains("/bin/java ");
    static final Predicate<String> GAME = command -> command.matches("\\S*replay\\.exe .*");
    static final Predicate<String> ALL = _ -> true;

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);
    private static final int MOST_LOOKS = 50;

    private final String mark = UUID.randomUUID().toString();
    private final Process process;

    ProcessFamily(List<String> command, Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        builder.environment().put("W3CS_BENCH", mark);
        process = builder.start();
    }

    /** Returns the next line of its output that starts so. */
    String await(String start) throws IOException {
        StringBuilder said = new StringBuilder();
        for (String line;
                (line = process.inputReader().readLine()) != null;
                said.append('\n').append(line)) {
            if (line.startsWith(start)) {
                return line;
            }
        }
        throw new IOException("a program ended before it said " + start + ":" + said);
    }

    /** Returns the CPU time so far of the members whose command lines are of a kind. */
    double cpuMillis(Predicate<String> kind) {
        return members(kind)
                .mapToLong(member ->
                        member.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
                .sum();
    }

    long residentMebibytes(Predicate<String> kind) {
        return members(kind)
                        .flatMap(member -> read(member, "status").lines())
                        .filter(line -> line.startsWith("VmRSS:"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum()
                >> 10;
    }

    private Stream<ProcessHandle> members(Predicate<String> kind) {
        return ProcessHandle.allProcesses()
                .filter(member -> read(member, "environ").contains(mark)
                        && kind.test(read(member, "cmdline").replace('\0', ' ')));
    }

    private static String read(ProcessHandle member, String file) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc/" + member.pid(), file)), UTF_8);
        } catch (IOException gone) {
            return "";
        }
    }

    /** Lets the command finish by itself. */
    void finish() throws InterruptedException {
        process.waitFor();
    }

    /** Waits for them to end, since the next Wine would connect to a server that is on its way out. */
    @Override
    public void close() {
        members(ALL).forEach(ProcessHandle::destroy);
        for (int looks = 0; looks < MOST_LOOKS && members(ALL).findAny().isPresent(); looks++) {
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
        }
        members(ALL).forEach(ProcessHandle::destroyForcibly);
    }
}
