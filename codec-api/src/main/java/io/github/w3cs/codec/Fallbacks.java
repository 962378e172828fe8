package io.github.w3cs.codec;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Which capabilities a frame needs, and what a peer without them gets in its place. Every encoder starts here. */
public final class Fallbacks {
    /** The capabilities that nothing can stand in for. Queries can only be left out, which a capture must not do. */
    static final Set<Capability> IRREPLACEABLE = Set.of(
            Capability.SHADERS,
            Capability.CLIP_PLANES,
            Capability.MORE_TEXTURES,
            Capability.RENDER_TARGETS,
            Capability.QUERIES);

    private static final Opcode[] OPTIONAL_SETTERS = Stream.of(Opcode.values())
            .filter(opcode -> opcode.stateKind() != null && opcode.capability() != null)
            .toArray(Opcode[]::new);

    private Fallbacks() {}

    /** {@return the capabilities without which a frame cannot be sent as it is} */
    public static Set<Capability> neededBy(Frame frame) {
        Set<Capability> needed = new HashSet<>();
        State last = State.DEFAULT;
        for (Command command : frame.commands()) {
            State state = command.state();
            if (!state.sharesSettingsWith(last)) {
                addForSettings(state, needed);
                last = state;
            }
            addForTextures(state, needed);
            if (command instanceof Draw draw && draw.layout().isDeclared()) {
                needed.add(Capability.SHADERS);
            }
            if (command instanceof Clear clear && !clear.rectangles().isEmpty()) {
                needed.add(Capability.CLEAR_RECTANGLES);
            }
            if (!command.usesState()) {
                needed.add(command instanceof Query ? Capability.QUERIES : Capability.RENDER_TARGETS);
            }
        }
        return needed;
    }

    private static void addForSettings(State state, Set<Capability> needed) {
        if (state.vertexShader() != null || state.pixelShader() != null) {
            needed.add(Capability.SHADERS);
        }
        for (Opcode setter : OPTIONAL_SETTERS) {
            if (state.table(Objects.requireNonNull(setter.stateKind())).size() > 0) {
                needed.add(Objects.requireNonNull(setter.capability()));
            }
        }
    }

    private static void addForTextures(State state, Set<Capability> needed) {
        if (state.boundStages() > State.STAGES) {
            needed.add(Capability.SHADERS);
        }
        for (int sampler = 0; sampler < state.boundStages(); sampler++) {
            Texture texture = state.texture(sampler);
            if (texture != null && !texture.isBasic()) {
                needed.add(Capability.MORE_TEXTURES);
            }
        }
    }

    /**
     * {@return a frame that draws the same picture and needs only these capabilities; usually the frame itself}
     *
     * @throws W3csException if it needs one that nothing can stand in for
     */
    public static Frame lower(Frame frame, Set<Capability> available) throws W3csException {
        Frame lowered = frame;
        for (Capability capability : Capability.values()) {
            if (!available.contains(capability) && neededBy(lowered).contains(capability)) {
                lowered = without(capability, lowered);
            }
        }
        return lowered;
    }

    private static Frame without(Capability capability, Frame frame) throws W3csException {
        return switch (capability) {
            case CLEAR_RECTANGLES -> scissorClears(frame);
            case QUERIES ->
                frame.withCommands(frame.commands().stream()
                        .filter(command -> !(command instanceof Query))
                        .toList());
            default ->
                throw new W3csException(
                        Rule.CAPABILITY, "the frame needs " + capability.key() + ", which the peer lacks");
        };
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
