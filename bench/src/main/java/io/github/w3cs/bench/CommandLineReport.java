package io.github.w3cs.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whole runs of every verb of the command line, each in a cold JVM, beside the zstd program. */
final class CommandLineReport {
    /** They run in a scene's folder, where the first two make what the others read. */
    private static final List<String> ON_EACH_SCENE = """
            w3cs encode capture -o wire
            zstd -7 -qf capture -o packed
            w3cs encode capture -o wire-1 --protocol 1
            w3cs decode wire -o plain
            zstd -dqf packed -o plain
            w3cs verify wire
            w3cs verify wire --against capture
            w3cs dump wire
            w3cs trim wire --frames 11-20 -o part
            w3cs profile wire
            w3cs pack capture -o pack
            w3cs simulate capture --loss 1
            w3cs render wire --frames 1
            w3cs render wire --frames 1-10
            w3cs diff capture wire --frames 1-5
            w3cs import trace -o plain
            """.lines().toList();

    private static final List<String> WITHOUT_A_SCENE = """
            w3cs --version
            w3cs --help
            w3cs completion
            w3cs demo
            w3cs shader check shader --renderer software
            w3cs tck --codec fast --only 5
            w3cs serve --no-webrtc
            """.lines().toList();

    private static final String SHADER = "ps_2_0\ndcl t0\ndcl_2d s0\ntexld r0, t0, s0\nmul r0, r0, c0\nmov oC0, r0\n";
    private static final Pattern LISTED_VERB = Pattern.compile("(?m)^  (\\w+) ");

    private final String launcher;
    private final Path work;

    CommandLineReport(Path launcher, Path work) {
        this.launcher = launcher.toAbsolutePath().toString();
        this.work = work;
    }

    /** Times these verbs, or all if none is named. {@code zstd} counts as a verb. */
    void times(List<String> scenes, List<String> verbs) throws IOException, InterruptedException {
        checkCoverage(verbs);
        Files.writeString(work.resolve("shader"), SHADER);
        Table alone = new Table("The command line from a cold start, seconds (and CPU seconds)", "Command", "Time");
        for (String command : chosen(WITHOUT_A_SCENE, verbs)) {
            alone.row("`" + command + "`", time(work, command));
        }
        List<Path> folders = new ArrayList<>();
        for (String scene : scenes) {
            folders.add(prepare(scene, verbs));
        }
        Table table = new Table(
                "The same on each scene",
                Stream.concat(Stream.of("Command"), scenes.stream().map(Scenes::label))
                        .toArray(String[]::new));
        for (String command : chosen(ON_EACH_SCENE, verbs)) {
            List<Object> row = new ArrayList<>(List.of("`" + command + "`"));
            for (Path folder : folders) {
                row.add(canRun(folder, command) ? time(folder, command) : "");
            }
            table.row(row.toArray());
        }
        for (Path folder : folders) {
            try (Stream<Path> gigabytes = Files.list(folder)) {
                for (Path file : gigabytes.toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    /** Asking for the help also builds a checkout, if it has to. */
    private void checkCoverage(List<String> wanted) throws IOException {
        Process help = new ProcessBuilder(launcher, "--help")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<String> timed = Stream.concat(ON_EACH_SCENE.stream(), WITHOUT_A_SCENE.stream())
                .map(CommandLineReport::verbOf)
                .toList();
        Stream<String> listed = LISTED_VERB
                .matcher(new String(help.getInputStream().readAllBytes(), UTF_8))
                .results()
                .map(verb -> verb.group(1));
        List<String> missing = Stream.concat(listed, wanted.stream())
                .filter(verb -> !timed.contains(verb))
                .toList();
        if (!missing.isEmpty()) {
            throw new IOException("the benchmark has no command for " + missing);
        }
    }

    private static String verbOf(String command) {
        String[] words = command.split(" ", -1);
        return words[0].equals("w3cs") ? words[1] : words[0];
    }

    private static List<String> chosen(List<String> commands, List<String> verbs) {
        return commands.stream()
                .filter(command -> verbs.isEmpty() || verbs.contains(verbOf(command)))
                .toList();
    }

    /** Returns a folder with a scene's plain capture, so that zstd has the same work, and if it is generated a trace. */
    private Path prepare(String scene, List<String> verbs) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(work.resolve("cli-" + Scenes.label(scene)));
        Scenes.write(Scenes.frames(scene), folder.resolve("capture"));
        if (Scenes.GENERATED.contains(scene)) {
            Files.write(folder.resolve("trace"), Scenes.trace(scene));
        }
        if (!verbs.isEmpty() && !verbs.contains("encode")) {
            time(folder, ON_EACH_SCENE.getFirst());
        }
        return folder;
    }

    private static boolean canRun(Path folder, String command) throws IOException, InterruptedException {
        return switch (verbOf(command)) {
            case "import" -> Files.exists(folder.resolve("trace"));
            case "zstd" ->
                new ProcessBuilder("bash", "-c", "command -v zstd").start().waitFor() == 0;
            default -> true;
        };
    }

    /** The server never ends, so it is timed until it prints its address, and then stopped. */
    private ColdRun time(Path folder, String command) throws IOException, InterruptedException {
        String line = command.replaceFirst("^w3cs", "\"\\$1\"");
        if (verbOf(command).equals("serve")) {
            line = "coproc { exec " + line
                    + "; }; server=$!; read -r <&\"${COPROC[0]}\" && kill $server && ! wait $server";
        }
        return ColdRun.median(folder, line, launcher);
    }
}
