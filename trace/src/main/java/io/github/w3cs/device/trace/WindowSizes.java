package io.github.w3cs.device.trace;

import io.github.w3cs.binding.Value;
import io.github.w3cs.device.D3dException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Passes calls on, with the size filled in where a back buffer of 0x0 takes that of its window. A trace does not hold
 * the window, so the calls up to the next {@code Present} are searched for it: what the program was told of the back
 * buffer or the viewport, or else the viewports that it set. Without those, Direct3D 8 keeps the last size.
 * Direct3D 9 writes the size back, so there a 0 that nothing contradicts is a window with no client area.
 */
final class WindowSizes {
    private static final long MOST_BYTES_AHEAD = 64 << 20;

    private record Size(long width, long height) {}

    private final CallParser parser;
    private final Deque<TracedCall> ahead = new ArrayDeque<>();
    private @Nullable IOException failureAhead;
    private Size last = new Size(0, 0);

    WindowSizes(CallParser parser) {
        this.parser = parser;
    }

    /** Returns the next call, or null at the end. */
    @Nullable
    TracedCall next() throws IOException {
        if (ahead.isEmpty() && failureAhead != null) {
            throw failureAhead;
        }
        TracedCall call = ahead.isEmpty() ? parser.next() : ahead.remove();
        int argument = call == null ? -1 : parametersOf(call);
        if (call != null && argument >= 0) {
            last = call.name.contains("8::") ? last : new Size(0, 0);
            try {
                call.arguments[argument] = withSize(call.arguments[argument].target());
            } catch (D3dException _) {
                // Its arguments are not what they should be, which the binding will say.
            }
        }
        return call;
    }

    /** Returns the argument that points at {@code D3DPRESENT_PARAMETERS} for a device's own back buffer, or -1. */
    private static int parametersOf(TracedCall call) {
        int argument = call.name.endsWith("::CreateDevice") ? 5 : call.name.endsWith("::Reset") ? 1 : -1;
        return argument < call.arguments.length && !call.failed() ? argument : -1;
    }

    private Value withSize(Value parameters) {
        var asked = new Size(parameters.get(0).number(), parameters.get(1).number());
        Size window = asked.width() == 0 || asked.height() == 0 ? search() : asked;
        last = new Size(
                asked.width() == 0 ? window.width() : asked.width(),
                asked.height() == 0 ? window.height() : asked.height());
        List<Value> members = new ArrayList<>(List.of(new Value(last.width()), new Value(last.height())));
        for (int i = members.size(); i < parameters.size(); i++) {
            members.add(parameters.get(i));
        }
        return new Value(List.of(new Value(members)));
    }

    private Size search() {
        readAhead();
        Size reached = null;
        long backBuffer = 0;
        boolean drawsElsewhere = false;
        for (TracedCall call : ahead) {
            if (call.failed() || call.arguments.length < 2) {
                continue;
            }
            Value out = call.arguments[call.arguments.length - 1];
            switch (call.name.substring(call.name.lastIndexOf(':') + 1)) {
                case "GetBackBuffer" -> backBuffer = out.target().number();
                case "GetRenderTarget" ->
                    backBuffer = drawsElsewhere ? backBuffer : out.target().number();
                case "SetRenderTarget" -> drawsElsewhere = true;
                case "GetDesc" -> {
                    if (call.arguments[0].number() == backBuffer) {
                        int members = out.target().size();
                        return members < 2 ? last : sizeAt(out.target(), members - 2);
                    }
                }
                case "GetViewport", "SetViewport" -> reached = drawsElsewhere ? reached : reach(reached, out.target());
                default -> {}
            }
        }
        return reached == null ? last : reached;
    }

    private static Size reach(@Nullable Size before, Value viewport) {
        Size corner = sizeAt(viewport, 0);
        Size extent = sizeAt(viewport, 2);
        return new Size(
                Math.max(before == null ? 0 : before.width(), corner.width() + extent.width()),
                Math.max(before == null ? 0 : before.height(), corner.height() + extent.height()));
    }

    private static Size sizeAt(Value structure, int member) {
        return new Size(
                structure.get(member).number(), structure.get(member + 1).number());
    }

    /** It stops at the next device or reset, so nothing is ahead when that is passed on. */
    private void readAhead() {
        try {
            for (long bytes = 0; bytes < MOST_BYTES_AHEAD && failureAhead == null; ) {
                TracedCall call = parser.next();
                if (call == null) {
                    return;
                }
                ahead.add(call);
                bytes += call.bytes + ValueParser.VALUE_BYTES;
                if (call.name.contains("::Present") || parametersOf(call) >= 0) {
                    return;
                }
            }
        } catch (IOException e) {
            failureAhead = e;
        }
    }
}
