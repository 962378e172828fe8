package io.github.w3cs.cli.support;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderers;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.StreamServer;
import io.github.w3cs.stream.pack.Pack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every verb that streams to browsers. */
public final class ServeOptions {
    /** The frame rate of a source that has none of its own. */
    public static final double USUAL_FPS = 40;

    private static final int MAX_FPS = 1000;

    @Option(
            names = "--fps",
            paramLabel = "N",
            description = "The frame rate (default: 40; a FIFO or pipe sets its own).")
    @Nullable
    Double fps;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Also write every frame to a plain capture (compressed if it ends in .zst).")
    @Nullable
    Path output;

    @Option(names = "--pack", paramLabel = "PACK", description = "A content pack for viewers to fetch in advance.")
    @Nullable
    Path packFile;

    @Option(
            names = "--display",
            paramLabel = "NAME",
            description = "The X display, such as :99, that gets the controlling viewer's input.")
    @Nullable
    String display;

    @Option(
            names = "--audio",
            paramLabel = "FIFO",
            description = "48 kHz 16-bit little-endian stereo PCM, sent as Opus.")
    @Nullable
    Path audio;

    @Option(
            names = "--video",
            paramLabel = "RENDERER",
            description = "What draws the fallback video, or none (default: ${DEFAULT-VALUE}).")
    String video = "software";

    @Mixin
    NetworkOptions network = new NetworkOptions();

    @Mixin
    WireOptions wire = new WireOptions();

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    /** {@return the options of the codec} */
    public CodecOptions codec() {
        return codec;
    }

    /** {@return the X display that the user named} */
    public @Nullable String display() {
        return display;
    }

    /** {@return whether the user named a source of sound} */
    public boolean hasAudio() {
        return audio != null;
    }

    /** {@return the frame rate that the user asked for, or else this one} */
    public double fpsOr(double usual) {
        return Objects.requireNonNullElse(fps, usual);
    }

    /** {@return where the capture goes, if one was asked for} */
    public @Nullable Path output() {
        return output;
    }

    /** {@return the capture, which may not replace the input} */
    public Recording openRecording(Terminal terminal, @Nullable Path input) throws IOException {
        EncoderOptions capture = EncoderOptions.plainCapture().withLimits(codec.limits());
        Path[] inputs = Stream.ofNullable(input).toArray(Path[]::new);
        return new Recording(
                terminal, output == null ? null : new FrameSink(terminal, output, codec.codec(), capture, inputs));
    }

    /** {@return the content pack, or null; the caller closes it after the server} */
    public @Nullable Pack openPack() throws IOException {
        return packFile == null ? null : Pack.open(packFile);
    }

    /** {@return how to serve, but for the pack and the input; a wrong option fails here} */
    public ServerOptions check(Terminal terminal) throws IOException {
        Path pcm = audio;
        if (fps != null && !(fps >= 1 && fps <= MAX_FPS)) {
            throw Failure.usage("--fps must be from 1 to " + MAX_FPS);
        } else if (pcm != null && !Input.isStandard(pcm) && !Files.exists(pcm)) {
            throw new NoSuchFileException(pcm.toString());
        }
        try {
            return network.toServerOptions()
                    .encoding(wire.encoderOptions(codec.limits()))
                    .video(video.equals("none") ? null : Renderers.provider(video))
                    .audio(pcm == null ? null : Fifo.eachWriter(terminal, pcm))
                    .log(terminal::warn);
        } catch (IllegalArgumentException | RenderException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        }
    }

    /** {@return a server that listens} */
    public StreamServer start(ServerOptions options) throws IOException {
        return StreamServer.start(options, codec.codec());
    }

    /** Tells the server's addresses: as JSON on standard output, or as lines of words. */
    public void announce(Terminal terminal, StreamServer server, boolean takesInput, Consumer<String> words)
            throws IOException {
        Map<String, Object> urls = new LinkedHashMap<>();
        urls.put("viewUrl", server.viewUrl().toString());
        urls.put("controlUrl", server.controlUrl().toString());
        server.metricsUrl().ifPresent(url -> urls.put("metricsUrl", url.toString()));
        report.print(terminal, urls, () -> {
            server.viewUrls().forEach(url -> words.accept("Watch at " + url));
            if (takesInput) {
                server.controlUrls().forEach(url -> words.accept("Play at  " + url));
            }
            server.metricsUrl().ifPresent(url -> words.accept("Metrics  " + url));
        });
        terminal.flush();
        network.warnOfLacks(terminal, server);
    }
}
