package io.github.w3cs.viewer.inspector;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.inspect.Cost;
import io.github.w3cs.inspect.Divergence;
import io.github.w3cs.inspect.replay.Frames;
import io.github.w3cs.inspect.report.Report;
import io.github.w3cs.render.gpu.GpuRenderer;
import io.github.w3cs.viewer.file.Recording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frames that the page has open: one of the stream that it plays, and perhaps the same one of a second file. */
public final class Desk {
    /** So many frames that show through are drawn first. */
    private static final int MOST_EARLIER = 32;

    private final GpuRenderer renderer;
    private @Nullable OpenFrame first;
    private @Nullable OpenFrame second;

    /** Takes a renderer that can be read back at once, which in a browser means WebGL2. */
    public Desk(GpuRenderer renderer) {
        this.renderer = renderer;
    }

    /**
     * What the viewer has.
     *
     * @param frame the current frame
     * @param cost what that took, if it is known
     * @param playing the file that it is of, or null if it came live
     * @param other the file to compare with
     */
    public record Streams(
            @Nullable Frame frame,
            @Nullable Cost cost,
            @Nullable Recording playing,
            @Nullable Recording other) {}

    /** Returns the answer to a question. */
    public Answer answer(JsonObject question, Streams streams) throws IOException {
        return switch (question.getString("about")) {
            case "open" ->
                open(require(streams.frame, "there is no frame yet"), streams.cost, streams.playing, streams.other);
            case "close" -> close();
            case "scan" ->
                scan(
                        require(streams.playing, "only files can be compared"),
                        require(streams.other, "no second file is open"),
                        question.getInt("from"),
                        question.getInt("count"));
            default ->
                require(question.getInt("side") == 0 ? first : second, "no frame is open")
                        .answer(question);
        };
    }

    private static <T> T require(@Nullable T value, String otherwise) {
        if (value == null) {
            throw new IllegalArgumentException(otherwise);
        }
        return value;
    }

    private Answer close() {
        first = null;
        second = null;
        return new Answer(new JsonObject());
    }

    /** Opens a frame, and returns where it parts from the other file's, if there is one. */
    private Answer open(Frame frame, @Nullable Cost cost, @Nullable Recording playing, @Nullable Recording other)
            throws IOException {
        close();
        first = new OpenFrame(playing == null ? List.of() : earlier(playing, frame), frame, cost, renderer);
        Frame partner = other == null || playing == null ? null : other.seek(frame.number());
        var answer = new Answer(new JsonObject()).with("hasPartner", partner != null);
        if (playing != null && other != null && partner != null) {
            second = new OpenFrame(earlier(other, partner), partner, other.cost(), renderer);
            parting(answer, frame, partner, playing, other);
        }
        return answer;
    }

    /** Compares the frames of two files from an index of the first, for some frames, and says where to go on. */
    private static Answer scan(Recording playing, Recording other, int from, int count) throws IOException {
        var answer = new Answer(new JsonObject());
        int compared = 0;
        int at = from;
        for (; at < Math.min(from + count, playing.length()) && !answer.facts.has("parting"); at++) {
            Frame partner = other.seek(playing.numberAt(at));
            Frame frame = partner == null ? null : playing.seek(partner.number());
            if (frame != null && partner != null) {
                compared++;
                parting(answer, frame, partner, playing, other);
            }
        }
        return answer.with("compared", compared).with("next", at).with("length", playing.length());
    }

    private static void parting(Answer answer, Frame frame, Frame partner, Recording playing, Recording other) {
        Tolerance tolerance = Divergence.toleranceBetween(playing.hello(), other.hello());
        Divergence.between(frame, partner, tolerance)
                .ifPresent(found -> answer.with("parting", Report.divergence(frame.number(), found)));
    }

    private static List<Frame> earlier(Recording recording, Frame frame) {
        List<Frame> earlier = new ArrayList<>();
        Frame later = frame;
        for (int at = recording.indexOf(frame.number()) - 1; earlier.size() < MOST_EARLIER; at--) {
            Frame before = recording.cached(at);
            if (before == null || Frames.erases(later, before)) {
                break;
            }
            earlier.add(0, before);
            later = before;
        }
        return earlier;
    }
}
