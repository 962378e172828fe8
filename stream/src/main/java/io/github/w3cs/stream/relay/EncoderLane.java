package io.github.w3cs.stream.relay;

import io.github.w3cs.codec.Encoder;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An encoder that works on an executor, one frame at a time, while its owner's thread goes on. */
final class EncoderLane {
    /** The messages of a frame, and how loose its picture is; or why there are none. */
    record Result(
            int frameNumber,
            List<Message> messages,
            int looseness,
            @Nullable Throwable fault) {}

    private final Encoder encoder;
    private final Executor executor;
    private final List<Consumer<Encoder>> news = new ArrayList<>();
    private @Nullable CompletableFuture<Result> work;

    EncoderLane(Encoder encoder, Executor executor) {
        this.encoder = encoder;
        this.executor = executor;
    }

    boolean isBusy() {
        return work != null;
    }

    /** Calls the encoder just before its next frame. */
    void tell(Consumer<Encoder> call) {
        news.add(call);
    }

    void start(Frame frame) {
        List<Consumer<Encoder>> calls = List.copyOf(news);
        news.clear();
        work = CompletableFuture.supplyAsync(() -> encode(calls, frame), executor)
                .exceptionally(fault ->
                        new Result(frame.number(), List.of(), 1, Objects.requireNonNullElse(fault.getCause(), fault)));
    }

    private Result encode(List<Consumer<Encoder>> calls, Frame frame) {
        calls.forEach(call -> call.accept(encoder));
        try {
            int looseness = encoder.looseness();
            return new Result(frame.number(), encoder.encode(frame), looseness, null);
        } catch (W3csException fault) {
            return new Result(frame.number(), List.of(), 1, fault);
        }
    }

    /** Returns the result of the last frame once, if it is there. */
    @Nullable
    Result poll() {
        Result result = work != null && work.isDone() ? work.join() : null;
        work = result == null ? work : null;
        return result;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // nothing waits for an encoder to be freed
    void close() {
        if (work == null) {
            encoder.close();
        } else {
            work.thenRun(encoder::close);
        }
    }
}
