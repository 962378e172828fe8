package io.github.w3cs.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.w3cs.render.Picture;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** The low-delay video encoders that a user would otherwise stream with, run by ffmpeg at a high quality in 4:2:0. */
enum VideoPeer {
    X264("x264", "-c:v libx264 -preset veryfast -tune zerolatency -crf 18"),
    X265("x265", "-c:v libx265 -preset fast -tune zerolatency -crf 20 -x265-params log-level=none"),
    AV1("AV1", "-c:v libaom-av1 -usage realtime -cpu-used 7 -lag-in-frames 0 -crf 20 -b:v 0");

    private final String label;
    private final String options;

    VideoPeer(String label, String options) {
        this.label = label;
        this.options = options;
    }

    /** Returns a shell command that encodes the BGRA pixels of {@code $1} as {@code $2}. */
    String command(int width, int height) {
        // No key frame but the first, as W3CS needs none either.
        return "ffmpeg -y -v error -f rawvideo -pix_fmt bgra -s " + width + "x" + height
                + " -framerate 40 -i \"$1\" -pix_fmt yuv420p " + options + " -g 9999 \"$2\"";
    }

    VideoReport.Cost cost(Footage footage) throws IOException, InterruptedException {
        Path video = footage.file().resolveSibling(label + ".mkv");
        ColdRun run = ColdRun.once(
                Path.of("."),
                command(footage.width(), footage.height()),
                footage.file().toString(),
                video.toString());
        var cost = new VideoReport.Cost(
                label, meanBytes(video), psnr(video, footage), 1000 * run.cpu() / footage.frames());
        Files.delete(video);
        return cost;
    }

    private static long meanBytes(Path video) throws IOException {
        try (InputStream sizes =
                outputOf("ffprobe -v error -show_entries packet=size -of default=nw=1:nk=1 \"$1\"", video)) {
            return (long) new String(sizes.readAllBytes(), UTF_8)
                    .lines()
                    .skip(Scenes.WARM_UP_FRAMES)
                    .mapToLong(Long::parseLong)
                    .average()
                    .orElseThrow();
        }
    }

    private static double psnr(Path video, Footage footage) throws IOException {
        var picture = new Picture(footage.width(), footage.height());
        String decode = "ffmpeg -v error -i \"$1\" -vf trim=start_frame=" + Scenes.WARM_UP_FRAMES
                + " -fps_mode passthrough" + " -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt bgra -";
        try (InputStream decoded = outputOf(decode, video)) {
            return footage.psnrOf(_ -> {
                try {
                    ByteBuffer.wrap(decoded.readNBytes(Integer.BYTES * picture.pixels().length))
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .asIntBuffer()
                            .get(picture.pixels());
                    return picture;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }

    private static InputStream outputOf(String command, Path video) throws IOException {
        return new ProcessBuilder("bash", "-c", command, "bash", video.toString())
                .redirectError(Redirect.INHERIT)
                .start()
                .getInputStream();
    }
}
