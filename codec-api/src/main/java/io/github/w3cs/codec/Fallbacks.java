package io.github.w3cs.codec;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.DepthSampling;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Capability.Fallback;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which capabilities a frame needs, and what a peer without them gets in its place. Every encoder starts here. */
public final class Fallbacks {
    /** The capabilities that nothing can stand in for. A capture also keeps its calls, and its instances as few draws. */
    static final Set<Capability> IRREPLACEABLE = Set.copyOf(Stream.of(Capability.values())
            .filter(each -> each.fallback() == Fallback.REFUSED
                    || each.fallback() == Fallback.LEFT_OUT
                    || each == Capability.INSTANCING)
            .toList());

    private Fallbacks() {}

    /** {@return the capabilities without which a frame cannot be sent as it is} */
    public static Set<Capability> neededBy(Frame frame) {
        List<Command> withNewSettings = new ArrayList<>();
        State last = State.DEFAULT;
        for (Command command : frame.commands()) {
            if (!command.state().sharesSettingsWith(last)) {
                withNewSettings.add(command);
                last = command.state();
            }
        }
        Set<Capability> needed = new HashSet<>();
        for (Opcode opcode : Opcode.values()) {
            Capability capability = opcode.capability();
            if (capability != null
                    && capability.fallback() != Fallback.OTHER_RECORDS
                    && !needed.contains(capability)
                    && anyNeeds(opcode, opcode.stateKind() == null ? frame.commands() : withNewSettings)) {
                needed.add(capability);
            }
        }
        for (Command command : frame.commands()) {
            if (command instanceof Draw && Instancing.of(command.state()) != Instancing.NONE) {
                needed.add(Capability.INSTANCING);
            }
            if (DepthSampling.isUsedBy(command.state())) {
                needed.add(Capability.DEPTH_TEXTURES);
            }
        }
        return needed;
    }

    private static boolean anyNeeds(Opcode opcode, List<Command> commands) {
        for (Command command : commands) {
            if (opcode.isNeededBy(command)) {
                return true;
            }
        }
        return false;
    }

    /**
     * {@return a frame that draws the same picture and needs only these capabilities; usually the frame itself}
     *
     * @throws W3csException if it needs one that nothing can stand in for
     */
    public static Frame lower(Frame frame, Set<Capability> available) throws W3csException {
        // What stands in for instances needs vertex declarations, so that comes first.
        Frame lowered =
                available.contains(Capability.INSTANCING) || !neededBy(frame).contains(Capability.INSTANCING)
                        ? frame
                        : without(Capability.INSTANCING, frame);
        for (Capability capability : Capability.values()) {
            if (!available.contains(capability)
                    && capability.fallback() != Fallback.OTHER_RECORDS
                    && neededBy(lowered).contains(capability)) {
                lowered = without(capability, lowered);
            }
        }
        return lowered;
    }

    private static Frame without(Capability capability, Frame frame) throws W3csException {
        return switch (capability.fallback()) {
            case OTHER_RECORDS -> frame;
            case REWRITTEN -> rewrite(capability, frame);
            case LEFT_OUT ->
                frame.withCommands(frame.commands().stream()
                        .filter(command -> command instanceof Draw
                                || Opcode.ofCall(command).capability() != capability)
                        .toList());
            case REFUSED ->
                throw new W3csException(
                        Rule.CAPABILITY, "the frame needs " + capability.key() + ", which the peer lacks");
        };
    }

    private static Frame rewrite(Capability capability, Frame frame) throws W3csException {
        return switch (capability) {
            case CLEAR_RECTANGLES -> scissorClears(frame);
            case INSTANCING -> expandInstances(frame);
            default -> throw new IllegalStateException("add a case for " + capability + " to Fallbacks.rewrite");
        };
    }

    private static Frame expandInstances(Frame frame) throws W3csException {
        try {
            return frame.withCommands(Instancing.expand(frame.commands()));
        } catch (IllegalArgumentException e) {
            throw new W3csException(Rule.CAPABILITY, "the peer lacks instancing, and " + e.getMessage());
        }
    }

    private static Frame scissorClears(Frame frame) {
        List<Command> commands = new ArrayList<>();
        StateBuilder state = State.builder();
        for (Command command : frame.commands()) {
            if (command instanceof Clear clear && !clear.rectangles().isEmpty()) {
                state.load(clear.state()).set(RenderState.SCISSORTESTENABLE, true);
                Targets targets = clear.state().targets(frame.width(), frame.height());
                for (Rect area : clear.areas(targets.width(), targets.height())) {
                    commands.add(new Clear(
                            state.scissor(area).build(), clear.flags(), clear.color(), clear.depth(), clear.stencil()));
                }
            } else {
                commands.add(command);
            }
        }
        return frame.withCommands(commands);
    }
}
