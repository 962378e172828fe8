package io.github.w3cs.viewer;

import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonWriter;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.fast.FastCodec;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.inspect.Cost;
import io.github.w3cs.inspect.CostMeter;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.gl.GlRenderers;
import io.github.w3cs.render.webgpu.WebGpuRenderers;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.receiver.Receiver;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.viewer.browser.JsBytes;
import io.github.w3cs.viewer.browser.PageWebGpu;
import io.github.w3cs.viewer.browser.WasmZstandard;
import io.github.w3cs.viewer.browser.WebGl;
import io.github.w3cs.viewer.file.Recording;
import io.github.w3cs.viewer.inspector.Answer;
import io.github.w3cs.viewer.inspector.Desk;
import io.github.w3cs.wire.Digest;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSExportClasses;
import org.teavm.jso.typedarrays.Int32Array;
import org.teavm.jso.typedarrays.Uint8Array;
import org.teavm.jso.webgl.WebGL2RenderingContext;

/** The WebAssembly's face to its worker. Times are milliseconds; a method that can fail returns the cause, or null. */
@JSExportClasses(Viewer.class)
public final class Viewer {
    private final Host host;
    private final Codec codec;
    private final DecoderOptions options = DecoderOptions.defaults();
    private final Screen screen;
    private @Nullable LiveSession live;
    private @Nullable Recording recording;
    private @Nullable Recording other;
    private @Nullable Desk desk;
    private int[] words = {};
    private boolean metersLive;

    @JSExport
    public Viewer(Host host, WasmZstandard.Library zstandard) {
        this.host = host;
        this.codec = FastCodec.portable(new WasmZstandard(zstandard));
        this.screen = new Screen(host);
    }

    @JSExport
    public @Nullable String attachWebGl(WebGL2RenderingContext context) {
        return attempt(() -> screen.attach(GlRenderers.open(new WebGl(context), 1, 1)));
    }

    @JSExport
    public @Nullable String attachWebGpu(PageWebGpu.Script device) {
        return attempt(() -> screen.attach(WebGpuRenderers.open(new PageWebGpu(device), 1, 1)));
    }

    @JSExport
    public void detach() {
        screen.attach(null);
    }

    @JSExport
    public void hideGameCursor(boolean hide) {
        screen.hideGameCursor(hide);
    }

    /** Draws the newest frame, if there is one, on a canvas of this size. */
    @JSExport
    public @Nullable String draw(int width, int height) {
        return attempt(() -> screen.draw(width, height));
    }

    /** Returns the newest frame's number, width, height and count of commands, or nothing before the first. */
    @JSExport
    public int[] describeFrame() {
        Frame frame = screen.frame();
        return frame == null
                ? new int[0]
                : new int[] {
                    frame.number(),
                    frame.width(),
                    frame.height(),
                    frame.commands().size()
                };
    }

    /** Asks the relay for a session, naming the bundles that the worker holds. */
    @JSExport
    public void start(String[] bundles, double now) {
        stop();
        CostMeter meter = metersLive ? new CostMeter() : null;
        screen.meter(meter);
        live = new LiveSession(
                host,
                screen,
                codec,
                meter == null ? options : options.withInspector(meter),
                Arrays.stream(bundles).map(Digest::parse).toList());
        live.start(micros(now));
    }

    @JSExport
    public void accept(int channelId, Uint8Array message, double now) {
        Channel channel = Channel.find(channelId);
        if (live != null && channel != null) {
            live.receiver().accept(channel, JsBytes.toArray(message), micros(now));
        }
    }

    @JSExport
    public void supplyBundle(String digest, Uint8Array records, double now) {
        if (live != null) {
            live.supply(Digest.parse(digest), Blob.adopt(JsBytes.toArray(records)), micros(now));
        }
    }

    /** Tells the relay that the worker now holds a bundle. */
    @JSExport
    public void announceBundle(String digest, double now) {
        if (live != null) {
            live.receiver().announce(Digest.parse(digest), micros(now));
        }
    }

    /** Does what is due, and returns when to call again. */
    @JSExport
    public double tick(double now) {
        if (live == null) {
            return Double.POSITIVE_INFINITY;
        }
        Receiver receiver = live.receiver();
        receiver.tick(micros(now));
        return (double) receiver.deadline() / Micros.MILLISECOND;
    }

    /** Returns the receiver's figures as JSON. */
    @JSExport
    public String statistics(double now) {
        return live == null ? "{}" : live.statistics(micros(now));
    }

    /** Ends the live session or closes the file. */
    @JSExport
    public void stop() {
        if (live != null) {
            live.receiver().close();
            live = null;
        }
        screen.meter(null);
        openOther(null, 0);
        close(recording);
        recording = null;
    }

    /** Has later live sessions count the bytes of each command, which costs a little time. */
    @JSExport
    public void meterLive() {
        metersLive = true;
    }

    /** Opens a stream that is not inside Zstandard. If that fails, whatever was playing goes on. */
    @JSExport
    public @Nullable String open(Uint8Array file, int cacheMegabytes) {
        return attempt(() -> {
            Recording opened = recordingOf(file, cacheMegabytes, cause -> host.warn(cause));
            stop();
            recording = opened;
        });
    }

    /** Opens a second stream for the inspector to compare with, or with null closes it. */
    @JSExport
    public @Nullable String openOther(@Nullable Uint8Array file, int cacheMegabytes) {
        return attempt(() -> {
            Recording opened = file == null ? null : recordingOf(file, cacheMegabytes, _ -> {});
            close(other);
            other = opened;
        });
    }

    private Recording recordingOf(Uint8Array file, int cacheMegabytes, Consumer<String> warn) throws IOException {
        return new Recording(codec, options, JsBytes.file(file), (long) cacheMegabytes << 20, warn);
    }

    private static void close(@Nullable Recording open) {
        if (open != null) {
            attempt(open::close);
        }
    }

    @JSExport
    public int numberAt(int index) {
        return recording == null || index < 0 || index >= recording.length() ? 0 : recording.numberAt(index);
    }

    @JSExport
    public int indexOf(int number) {
        return recording == null ? 0 : recording.indexOf(number);
    }

    @JSExport
    public String[] losses() {
        return recording == null ? new String[0] : recording.losses().toArray(new String[0]);
    }

    @JSExport
    public int length() {
        return recording == null ? 0 : recording.length();
    }

    @JSExport
    public int position() {
        return recording == null ? -1 : recording.position();
    }

    /** Decodes one frame on the way to an index; on getting there, shows it and returns true. */
    @JSExport
    public boolean stepTowards(int index) throws IOException {
        if (recording == null) {
            return true;
        }
        boolean reached = recording.stepTowards(index);
        Frame frame = reached ? recording.frame() : recording.standIn(index);
        if (frame != null) {
            screen.show(frame);
        }
        return reached;
    }

    @JSExport
    public @Nullable String attachInspector(WebGL2RenderingContext context) {
        return attempt(() -> desk = new Desk(GlRenderers.open(new WebGl(context), 1, 1)));
    }

    /** Answers a question of the inspector's page, in JSON. The rest of the answer is then in {@link #takeWords}. */
    @JSExport
    public String inspect(String question) {
        try {
            // A comparison moves a file on without showing its frames.
            Cost cost = recording == null ? screen.cost() : recording.cost();
            Frame frame = recording == null ? screen.frame() : recording.frame();
            Answer answer = Objects.requireNonNull(desk)
                    .answer(JsonParser.object().from(question), new Desk.Streams(frame, cost, recording, other));
            words = answer.words;
            return JsonWriter.string(answer.facts);
        } catch (IOException | JsonParserException | RenderException | IllegalArgumentException e) {
            return JsonWriter.string(Map.of("error", String.valueOf(e.getMessage())));
        }
    }

    @JSExport
    public Int32Array takeWords() {
        Int32Array taken = Int32Array.copyFromJavaArray(words);
        words = new int[0];
        return taken;
    }

    private interface Action {
        void run() throws IOException;
    }

    private static @Nullable String attempt(Action action) {
        try {
            action.run();
            return null;
        } catch (IOException | RenderException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private static long micros(double millis) {
        return (long) (millis * Micros.MILLISECOND);
    }
}
