package io.github.w3cs.inspect.replay;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import java.util.ArrayList;
import java.util.List;

/** Cuts frames short, and tells what a frame leaves of the one before. */
public final class Frames {
    private static final int OPAQUE_BLACK = 0xFF000000;
    private static final int EVERYTHING = Clear.TARGET | Clear.ZBUFFER | Clear.STENCIL;

    private Frames() {}

    /** {@return a frame that draws what the first so many commands do, or all if there are fewer} */
    public static Frame until(Frame frame, int count) {
        List<Command> commands = new ArrayList<>();
        if (!frame.surfaces().isEmpty()) {
            // Such a frame starts afresh, also where its first commands name no surface yet.
            commands.add(new Clear(State.DEFAULT, EVERYTHING, OPAQUE_BLACK, 1, 0));
        }
        commands.addAll(visible(frame, 0, count));
        return with(frame, commands);
    }

    /** {@return a frame that, drawn after {@link #until}, leaves the target as the whole frame does} */
    public static Frame after(Frame frame, int count) {
        return frame.surfaces().isEmpty()
                ? with(
                        frame,
                        part(
                                visible(frame, 0, Integer.MAX_VALUE),
                                visible(frame, 0, count).size(),
                                Integer.MAX_VALUE))
                : frame;
    }

    /** {@return whether the start of a frame leaves nothing of the frame before} */
    public static boolean erases(Frame frame, Frame before) {
        int needed = Clear.TARGET | Clear.ZBUFFER | (touchesStencil(before) ? Clear.STENCIL : 0);
        return !frame.surfaces().isEmpty()
                || (frame.width() == before.width()
                        && frame.height() == before.height()
                        && (cleared(frame) & needed) == needed);
    }

    /** {@return the flags of {@link Clear} for what a frame reads or shows of the frame before} */
    public static int inherited(Frame frame) {
        int used = Clear.TARGET;
        for (Command command : frame.commands()) {
            if (command instanceof Draw draw) {
                used |= draw.state().isOn(RenderState.ZENABLE) ? Clear.ZBUFFER : 0;
                used |= draw.state().isOn(RenderState.STENCILENABLE) ? Clear.STENCIL : 0;
            }
        }
        return frame.surfaces().isEmpty() ? used & ~cleared(frame) : 0;
    }

    /** Leaves out queries, which change no pixel and may not be cut in two. */
    static List<Command> visible(Frame frame, int from, int to) {
        int count = frame.commands().size();
        return frame.commands().subList(Math.min(from, count), Math.min(to, count)).stream()
                .filter(command -> !(command instanceof Query))
                .toList();
    }

    /** Returns a range of commands, after the instances that it would otherwise lose. */
    static List<Command> part(List<Command> commands, int from, int to) {
        List<Command> part = new ArrayList<>(commands.subList(from, Math.min(to, commands.size())));
        for (int i = from - 1; i >= 0; i--) {
            if (commands.get(i) instanceof Draw draw && Instancing.of(draw.state()) == Instancing.DATA) {
                part.add(0, draw);
                break;
            }
        }
        return part;
    }

    static Frame with(Frame frame, List<Command> commands) {
        return new Frame(frame.number(), frame.width(), frame.height(), commands, frame.cursor());
    }

    /** Returns what the clears at the start of a frame fill whole. */
    private static int cleared(Frame frame) {
        List<Rect> whole = List.of(new Rect(0, 0, frame.width(), frame.height()));
        int cleared = 0;
        for (Command command : frame.commands()) {
            if (!(command instanceof Clear clear)) {
                break;
            }
            cleared |= clear.areas(frame.width(), frame.height()).equals(whole) ? clear.flags() : 0;
        }
        return cleared;
    }

    private static boolean touchesStencil(Frame frame) {
        return frame.commands().stream()
                .anyMatch(command -> command instanceof Clear clear
                        ? (clear.flags() & Clear.STENCIL) != 0
                        : command.state().isOn(RenderState.STENCILENABLE));
    }
}
