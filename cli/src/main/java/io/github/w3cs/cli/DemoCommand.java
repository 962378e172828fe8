package io.github.w3cs.cli;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.profile.Bitrate;
import io.github.w3cs.cli.profile.Profile;
import io.github.w3cs.cli.profile.Timeline;
import io.github.w3cs.cli.render.Canvas;
import io.github.w3cs.cli.render.Png;
import io.github.w3cs.cli.render.RenderOptions;
import io.github.w3cs.cli.support.CodecOptions;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameComparison;
import io.github.w3cs.cli.support.FrameSink;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Output;
import io.github.w3cs.cli.support.Progress;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Units;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.cli.support.WireOptions;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.fixtures.demo.Dx5Scene;
import io.github.w3cs.fixtures.shaded.ShadowScene;
import io.github.w3cs.frame.Frame;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Record a scene, then encode, decode, verify and draw it.")
final class DemoCommand extends Verb {
    enum Scene {
        BATTLE,
        SHADOW,
        DX5
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "The folder for the files (default: ${DEFAULT-VALUE}).")
    Path folder = Path.of("demo");

    @Option(
            names = "--scene",
            paramLabel = "NAME",
            description =
                    "battle (Direct3D 9, the default), shadow (shaders and render targets) or dx5 (DirectDraw and Direct3D of DirectX 5).")
    Scene scene = Scene.BATTLE;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides the landscape and the armies (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(names = "--frames", paramLabel = "N", description = "How many frames (default: ${DEFAULT-VALUE}).")
    int frames = 80;

    @Mixin
    WireOptions wire = new WireOptions();

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Mixin
    RenderOptions rendering = new RenderOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Override
    public Status run(Terminal terminal) throws IOException {
        if (frames < 1) {
            throw Failure.usage("--frames must be at least 1");
        }
        EncoderOptions options = wire.encoderOptions(codec.limits());
        Path capture = Output.folder(folder).resolve("demo.w3cs");
        Path stream = folder.resolve("demo.wire");
        Iterable<Frame> source = switch (scene) {
            case BATTLE -> new DemoScene(seed, frames);
            case SHADOW -> new ShadowScene(seed, frames);
            case DX5 -> new Dx5Scene(seed, frames);
        };
        record(terminal, source, capture, stream, options);

        Bitrate bitrate = new Bitrate(DemoScene.FRAMES_PER_SECOND, DemoScene.FRAMES_PER_SECOND);
        DecoderOptions profiled = codec.decoderOptions().withInspector(new Profile(bitrate, new Timeline(0)));
        Path picture = folder.resolve("demo.png");
        try (Canvas canvas = rendering.open();
                FrameSource original = codec.open(terminal, capture);
                FrameSource decoded = new FrameSource(terminal, stream, codec.codec(), profiled)) {
            FrameComparison comparison = new FrameComparison(terminal, options.fidelity(), null, false);
            comparison.run(original, decoded, canvas::pass);
            Png.write(terminal, canvas.drawPassed(), picture);
            boolean verified = comparison.differences()
                            + original.faults().count()
                            + decoded.faults().count()
                    == 0;
            JsonObject facts = JsonObject.builder()
                    .value("frames", decoded.frames())
                    .value("captureBytes", original.bytes())
                    .value("wireBytes", decoded.bytes())
                    .value("verified", verified)
                    .value("picture", picture.toString())
                    .object("bitrate", bitrate.toJson())
                    .done();
            report.print(terminal, facts, () -> {
                terminal.print("Recorded  " + capture + ": " + original.describe());
                terminal.printf(
                        "Encoded   %s: %s, %.1f times smaller",
                        stream, decoded.describe(), (double) original.bytes() / decoded.bytes());
                terminal.print("Decoded   " + Units.count(decoded.frames(), "frame") + ": "
                        + comparison.verdict(original.name()));
                terminal.print("Rendered  " + picture + ": the last frame, as decoded");
                terminal.print("");
                bitrate.print(terminal);
            });
            return Status.of(verified);
        }
    }

    private void record(Terminal terminal, Iterable<Frame> source, Path capture, Path stream, EncoderOptions options)
            throws IOException {
        try (Progress progress = new Progress(terminal);
                FrameSink plain = new FrameSink(terminal, capture, codec.codec(), EncoderOptions.plainCapture());
                FrameSink encoded = new FrameSink(terminal, stream, codec.codec(), options)) {
            for (Frame frame : source) {
                plain.write(frame);
                encoded.write(frame);
                progress.update(() -> "Recording frame " + frame.number() + " of " + frames);
            }
            plain.commit();
            encoded.commit();
        }
    }
}
