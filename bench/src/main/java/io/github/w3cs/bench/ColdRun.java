package io.github.w3cs.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * The seconds that a program takes from start to end.
 *
 * @param wall by the clock
 * @param cpu of all its threads and children
 */
record ColdRun(double wall, double cpu) {
    /** Java cannot ask for the CPU time of a process that has ended, and the shell can. */
    private static final String TIMED = "TIMEFORMAT='%R %U %S' LC_NUMERIC=C; time { %s; } >/dev/null";

    /** Returns the run with the median wall time, of a shell command in a folder. {@code $1} and on are the arguments. */
    static ColdRun median(Path folder, String command, String... arguments) throws IOException, InterruptedException {
        List<ColdRun> runs = new ArrayList<>();
        while (runs.size() < (Effort.isShort() ? 1 : 3)) {
            runs.add(once(folder, command, arguments));
        }
        runs.sort(Comparator.comparingDouble(ColdRun::wall));
        return runs.get(runs.size() / 2);
    }

    /** Returns one run, for a command that takes too long to repeat. */
    static ColdRun once(Path folder, String command, String... arguments) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("bash", "-c", TIMED.replace("%s", command), "bash"));
        words.addAll(List.of(arguments));
        Process process = new ProcessBuilder(words).directory(folder.toFile()).start();
        List<String> said = process.errorReader(UTF_8).lines().toList();
        if (process.waitFor() != 0) {
            throw new IOException(command + " failed: " + String.join("\n", said.subList(0, said.size() - 1)));
        }
        String[] times = said.getLast().split(" ", -1);
        return new ColdRun(Double.parseDouble(times[0]), Double.parseDouble(times[1]) + Double.parseDouble(times[2]));
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.2f (%.2f)", wall, cpu);
    }
}
