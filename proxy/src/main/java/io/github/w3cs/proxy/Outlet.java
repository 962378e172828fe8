package io.github.w3cs.proxy;

import io.github.w3cs.device.FrameSink;
import io.github.w3cs.frame.Frame;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the frames and the news of all connections meet, so that the user hears of one thing at a time. */
final class Outlet {
    private static final double MICROS_IN_A_SECOND = 1e6;
    private static final int LONGEST_FRAME_MICROS = 600_000_000;

    private final FrameSink sink;
    private final GameProxy.Listener listener;
    private final Set<String> reported = new HashSet<>();
    private GameProxy.@Nullable Window window;
    private int frames;
    private volatile int frameMicros;
    private volatile boolean closed;

    Outlet(FrameSink sink, GameProxy.Listener listener) {
        this.sink = sink;
        this.listener = listener;
    }

    void pace(double framesPerSecond) {
        frameMicros =
                framesPerSecond == 0 ? 0 : (int) Math.min(LONGEST_FRAME_MICROS, MICROS_IN_A_SECOND / framesPerSecond);
    }

    int frameMicros() {
        return frameMicros;
    }

    void close() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }

    synchronized void connected(int version) {
        listener.connected(version);
    }

    synchronized void present(Frame frame, GameProxy.Window place) {
        if (closed) {
            return;
        }
        if (!place.equals(window)) {
            window = place;
            listener.window(place);
        }
        sink.accept(frame.withNumber(++frames));
    }

    synchronized void leftOut(String call, String reason) {
        if (reported.add(call)) {
            listener.leftOut(call, reason);
        }
    }

    synchronized void disconnected(@Nullable Exception cause) {
        listener.disconnected(cause);
    }
}
