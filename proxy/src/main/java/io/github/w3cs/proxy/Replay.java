package io.github.w3cs.proxy;

import io.github.w3cs.binding.Binding;
import io.github.w3cs.binding.Call;
import io.github.w3cs.binding.Contents;
import io.github.w3cs.binding.Value;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.proxy.table.Method;
import io.github.w3cs.proxy.table.MethodTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is done with each call of one process. A call that fails is left out, and one that asks is always answered. */
final class Replay implements AutoCloseable {
    interface Handler {
        /** Returns the answer, or null if the DLL expects none. */
        byte @Nullable [] handle(Value[] arguments) throws IOException;
    }

    private static final byte[] NO_ANSWER = {};

    private final MethodTable table;
    private final Outlet outlet;
    private @Nullable Frame presented;
    private final long memoryLimit = Runtime.getRuntime().maxMemory();
    private final Binding binding = new Binding(frame -> presented = frame, memoryLimit, true);
    private final Contents contents = binding.contents();
    private Function<Frame, GameProxy.Window> place =
            frame -> new GameProxy.Window(0, 0, frame.width(), frame.height(), frame.width(), frame.height(), false);

    Replay(MethodTable table, Outlet outlet) {
        this.table = table;
        this.outlet = outlet;
    }

    /** Returns the handler of each row. */
    List<Handler> handlers() {
        return table.methods().stream().map(this::handler).toList();
    }

    @Override
    public void close() {
        binding.close();
    }

    private Handler handler(Method method) {
        String name = method.fullName(table.version());
        return switch (method.action()) {
            case MESSAGE -> message(name);
            case CHECK -> question(name, a -> word(Formats.check(method.name(), a)));
            case PASS, RECORD, OWN -> {
                Consumer<Call> bound = binding.find(name);
                Handler call = statement(name, a -> bound.accept(new Call(a, Value.NULL)));
                yield method.name().startsWith("Present") ? present(call) : call;
            }
        };
    }

    private Handler message(String name) {
        return switch (name) {
            case "Destroy" -> statement(name, a -> contents.destroy(a[0]));
            case "Window" -> statement(name, this::moveWindow);
            case "MaskCaps" -> question(name, a -> CapsMask.lower(a[0].bytes(), table.version()));
            case "WriteBuffer" -> statement(name, a -> contents.writeBuffer(a[0], a[1].word(), a[2].bytes()));
            case "ReadBuffer" -> question(name, a -> contents.readBuffer(a[0]));
            case "WriteImage" -> statement(name, a -> contents.writeImage(a[0], a[1], a[2].word(), a[3].bytes()));
            case "ReadImage" -> question(name, a -> contents.readImage(a[0]));
            case "Count" -> question(name, a -> word((int) contents.count(a[0])));
            default -> throw new IllegalStateException("nothing handles the message " + name);
        };
    }

    private void moveWindow(Value[] a) {
        binding.placeWindow(a[0].word(), a[1].word());
        place = frame -> new GameProxy.Window(
                a[0].word(), a[1].word(), a[2].word(), a[3].word(), frame.width(), frame.height(), a[4].word() != 0);
    }

    /** The sink is called outside the device, so that its failures are not taken for a call's. */
    private Handler present(Handler call) {
        return arguments -> {
            call.handle(arguments);
            Frame frame = presented;
            presented = null;
            if (frame != null) {
                outlet.present(frame, place.apply(frame));
            }
            return word(outlet.frameMicros());
        };
    }

    private Handler statement(String name, Consumer<Value[]> action) {
        return arguments -> {
            try {
                action.accept(arguments);
            } catch (RuntimeException e) {
                leaveOut(name, e);
            }
            if (binding.isOverLimit()) {
                throw new IOException("the game's resources or its frame are past the JVM's " + (memoryLimit >> 20)
                        + " MiB of memory; raise it with -Xmx");
            }
            return null;
        };
    }

    private Handler question(String name, Function<Value[], byte[]> answer) {
        return arguments -> {
            try {
                return answer.apply(arguments);
            } catch (RuntimeException e) {
                leaveOut(name, e);
                return NO_ANSWER;
            }
        };
    }

    /** Even a fault of our own in one call is no reason to end somebody's game. */
    private void leaveOut(String name, RuntimeException cause) {
        outlet.leftOut(
                name, cause instanceof D3dException ? String.valueOf(cause.getMessage()) : "a fault in W3CS: " + cause);
    }

    private static byte[] word(int value) {
        return ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(value)
                .array();
    }
}
