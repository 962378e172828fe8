package io.github.w3cs.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the benchmarks and prints their tables as Markdown. */
@Command(
        name = "scripts/bench",
        description = "Measures W3CS beside its peers. 'scripts/bench jmh ARGS' is plain JMH.",
        mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {
    private static final Path ROOT = Path.of(System.getProperty("w3cs.root", "."));

    enum Section {
        SIZES,
        CODEC,
        DEVICE,
        IMPORT,
        BROWSER,
        RENDER,
        NETWORK,
        LOSS,
        START,
        RELAY,
        SHADERS,
        CLI,
        HOST
    }

    @Parameters(description = "Any of ${COMPLETION-CANDIDATES}. The default is all.")
    private List<Section> sections = List.of();

    @Option(
            names = "--scenes",
            split = ",",
            description = "Captures, or tiny, demo, long, busy. The default is the corpus and those four.")
    private List<String> scenes = List.of();

    @Option(names = "--corpus", description = "A folder of captures.")
    private Path corpus = ROOT.resolve("../shared/corpus");

    @Option(names = "--codecs", split = ",", description = "Which to time. The default is ${DEFAULT-VALUE}.")
    private List<String> contenders = Contender.NAMES;

    @Option(names = "--renderers", split = ",", description = "Which to time. The default is ${DEFAULT-VALUE}.")
    private List<String> renderers = List.of("software", "gl");

    @Option(names = "--carriers", split = ",", description = "Any of ${COMPLETION-CANDIDATES}. The default is all.")
    private List<NetworkReport.Carrier> carriers = List.of(NetworkReport.Carrier.values());

    @Option(names = "--links", split = ",", description = "Any of ${COMPLETION-CANDIDATES}. The default is all.")
    private List<Impairment> links = List.of(Impairment.values());

    @Option(names = "--peer", description = "A program that times a capture on Wine, if it exists.")
    private Path peer = ROOT.resolve("../shared/oracle/run");

    @Option(
            names = "--verbs",
            split = ",",
            description = "Which verbs of the command line to time. The default is all.")
    private List<String> verbs = List.of();

    @Option(
            names = "--launcher",
            description = "The w3cs to time, such as a distribution's. The default is the checkout's.")
    private Path launcher = ROOT.resolve("w3cs");

    @Option(names = "--minutes", description = "How long to watch a host's memory. The default is ${DEFAULT-VALUE}.")
    private int minutes = 10;

    @Option(
            names = "--short",
            description = "One run of each, one capture of the corpus, and shorter generated scenes.")
    private boolean isShort;

    public static void main(String[] args) throws IOException {
        if (args.length > 0 && args[0].equals("jmh")) {
            org.openjdk.jmh.Main.main(Arrays.copyOfRange(args, 1, args.length));
            return;
        }
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((fault, line, _) -> {
                    line.getErr().println("scripts/bench: " + fault.getMessage());
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (isShort) {
            Effort.shorten();
        }
        System.setOut(System.err); // JMH passes on what its forks print, which would break into the tables
        List<String> chosen = chosenScenes();
        for (Section section : sections.isEmpty() ? List.of(Section.values()) : sections) {
            switch (section) {
                case SIZES -> {
                    CodecReport.sizes(chosen);
                    VideoReport.costs(chosen, work());
                }
                case CODEC -> CodecReport.times(chosen, contenders);
                case DEVICE -> DeviceReport.times(chosen);
                case IMPORT -> DeviceReport.imports(chosen);
                case RENDER -> RenderReport.times(work(), chosen, renderers, peer);
                case SHADERS -> RenderReport.shaders(scenes.isEmpty() ? Scenes.SHADED : scenes);
                case BROWSER -> BrowserReport.times(ROOT, chosen);
                case NETWORK -> NetworkReport.measure(carriers, links, chosen);
                case LOSS -> StreamReport.loss(chosen);
                case START -> StreamReport.start(chosen, work());
                case RELAY -> StreamReport.relay(chosen);
                case CLI -> new CommandLineReport(launcher, work()).times(chosen, verbs);
                case HOST -> host(chosen);
            }
        }
        return 0;
    }

    /** The generated scenes are left out unless they are named, or are all there is. */
    private void host(List<String> chosen) throws IOException, InterruptedException {
        List<String> captures = chosen.stream()
                .filter(scene -> !Scenes.GENERATED.contains(scene))
                .toList();
        List<String> games = !scenes.isEmpty() ? chosen : captures.isEmpty() ? List.of("demo") : captures;
        HostReport report = new HostReport(launcher, work());
        report.cpu(games);
        report.latency(games);
        if (minutes > 0) {
            report.memory(games.getFirst(), isShort ? 1 : minutes);
        }
    }

    private List<String> chosenScenes() throws IOException {
        if (!scenes.isEmpty()) {
            return scenes.stream().map(Scenes::checked).toList();
        }
        Stream<String> captures = Scenes.capturesIn(corpus).stream().limit(isShort ? 1 : Long.MAX_VALUE);
        return Stream.concat(captures, Scenes.GENERATED.stream()).toList();
    }

    private static Path work() throws IOException {
        return Files.createDirectories(ROOT.resolve("bench/target/work"));
    }
}
