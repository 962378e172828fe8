package io.github.w3cs.cli;

import io.github.w3cs.cli.render.Canvas;
import io.github.w3cs.cli.render.PictureComparison;
import io.github.w3cs.cli.render.Png;
import io.github.w3cs.cli.render.RenderOptions;
import io.github.w3cs.cli.support.CodecOptions;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameRange;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Output;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Units;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.inspect.Divergence;
import io.github.w3cs.inspect.report.Report;
import io.github.w3cs.render.Difference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Compare the pictures of two streams, and name the first command and state that differ.",
        footer = "%nFrames are paired by number. The status is 1 if one has no partner, or if a pair is under 38 dB"
                + " PSNR or has over 0.2%% of its pixels off by more than 32.")
final class DiffCommand extends Verb {
    @Parameters(index = "0", paramLabel = "A", description = Input.HELP)
    Path first = Path.of("-");

    @Parameters(index = "1", paramLabel = "B", description = "The stream to compare it with.")
    Path second = Path.of("-");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "PNG",
            description = "Where to write the difference, " + PictureComparison.GAIN
                    + " times brighter (default: NAME.diff.png, after A).")
    @Nullable
    Path output;

    @Option(names = "--frames", paramLabel = "RANGE", description = FrameRange.HELP)
    FrameRange frames = FrameRange.ALL;

    @Mixin
    RenderOptions rendering = new RenderOptions();

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    private final PictureComparison comparison = new PictureComparison();
    private long onlyInFirst;
    private long onlyInSecond;
    private Tolerance tolerance = Tolerance.EXACT;
    private @Nullable Divergence divergence;
    private int divergentFrame;

    @Override
    public Status run(Terminal terminal) throws IOException {
        Input.checkOneStandard("streams", first, second);
        boolean sound;
        try (Canvas canvasA = rendering.open();
                Canvas canvasB = rendering.open();
                FrameSource a = codec.open(terminal, first).only(frames, canvasA::pass);
                FrameSource b = codec.open(terminal, second).only(frames, canvasB::pass)) {
            pair(a, canvasA, b, canvasB);
            sound = a.status().equals(Status.OK) && b.status().equals(Status.OK);
        }
        PictureComparison.Worst worst = comparison.worst();
        if (worst == null) {
            throw Failure.of("the streams have no frame number in common");
        }
        Path file = output == null ? Path.of(Png.stem(first) + ".diff.png") : output;
        Png.write(terminal, worst.image(), file, first, second);
        print(terminal, worst, file);
        return Status.of(sound && comparison.different() + onlyInFirst + onlyInSecond == 0);
    }

    private void pair(FrameSource a, Canvas canvasA, FrameSource b, Canvas canvasB) throws IOException {
        Frame left = a.next();
        Frame right = b.next();
        tolerance = Divergence.toleranceBetween(a.hello(), b.hello());
        while (left != null || right != null) {
            if (left != null && (right == null || left.number() - right.number() < 0)) {
                onlyInFirst++;
                canvasA.pass(left);
                left = a.next();
            } else if (right != null && (left == null || left.number() != right.number())) {
                onlyInSecond++;
                canvasB.pass(right);
                right = b.next();
            } else if (left != null && right != null) {
                comparison.add(left.number(), canvasA.draw(left), canvasB.draw(right));
                if (divergence == null) {
                    divergence = Divergence.between(left, right, tolerance).orElse(null);
                    divergentFrame = left.number();
                }
                left = a.next();
                right = b.next();
            }
        }
    }

    private void print(Terminal terminal, PictureComparison.Worst worst, Path file) {
        Difference difference = worst.difference();
        boolean differs = comparison.identical() < comparison.compared();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("compared", comparison.compared());
        facts.put("identical", comparison.identical());
        facts.put("different", comparison.different());
        facts.put("onlyInA", onlyInFirst);
        facts.put("onlyInB", onlyInSecond);
        if (differs) {
            facts.put("worstFrame", worst.frame());
            facts.put("worstPsnr", difference.psnr());
            facts.put("worstFarShare", difference.farShare());
        }
        if (divergence != null) {
            facts.put("firstDifference", Report.divergence(divergentFrame, divergence));
        }
        facts.put("image", file.toString());
        report.print(terminal, facts, () -> {
            terminal.printf(
                    "%s compared: %d identical, %d alike, %d different",
                    Units.count(comparison.compared(), "frame"),
                    comparison.identical(),
                    comparison.compared() - comparison.identical() - comparison.different(),
                    comparison.different());
            if (onlyInFirst + onlyInSecond > 0) {
                terminal.printf(
                        "%d only in %s, %d only in %s",
                        onlyInFirst, Input.name(first), onlyInSecond, Input.name(second));
            }
            if (differs) {
                terminal.printf(
                        "worst: frame %d, %.1f dB, %.3f%% of pixels off by more than %d",
                        worst.frame(), difference.psnr(), 100 * difference.farShare(), Difference.FAR);
            }
            printDivergence(terminal);
            terminal.print("difference image: " + Output.name(file));
        });
    }

    private void printDivergence(Terminal terminal) {
        if (divergence == null) {
            terminal.print(
                    "no command differs" + (tolerance == Tolerance.EXACT ? "" : " by more than the codec may round"));
            return;
        }
        terminal.printf(
                "first difference: frame %s, command %d: %s",
                Integer.toUnsignedString(divergentFrame), divergence.command(), divergence.what());
        terminal.print("  " + divergence.first() + " in " + Input.name(first));
        terminal.print("  " + divergence.second() + " in " + Input.name(second));
    }
}
