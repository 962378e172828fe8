package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.DeviceState;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.device.engine.Slot.Part;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which states a pixel or a vertex state block holds. */
final class StateGroups {
    private static final Map<StateBlock.Type, List<Slot>> SLOTS =
            Stream.of(StateBlock.Type.values()).collect(Collectors.toMap(type -> type, StateGroups::select));

    private StateGroups() {}

    private static boolean holds(StateBlock.Type type, DeviceState state) {
        return type == StateBlock.Type.ALL
                || isInBoth(state)
                || isVertexOnly(state) == (type == StateBlock.Type.VERTEXSTATE);
    }

    private static boolean holds(StateBlock.Type type, StateKind registers) {
        return type == StateBlock.Type.ALL
                || switch (registers) {
                    case VERTEX_FLOAT, VERTEX_INT, VERTEX_BOOL -> type == StateBlock.Type.VERTEXSTATE;
                    case PIXEL_FLOAT, PIXEL_INT, PIXEL_BOOL -> type == StateBlock.Type.PIXELSTATE;
                    default -> false;
                };
    }

    private static boolean isInBoth(DeviceState state) {
        return state == StageState.TEXCOORDINDEX
                || state == StageState.TEXTURETRANSFORMFLAGS
                || state == RenderState.SHADEMODE
                || state == RenderState.FOGSTART
                || state == RenderState.FOGEND
                || state == RenderState.FOGDENSITY;
    }

    private static boolean isVertexOnly(DeviceState state) {
        if (!(state instanceof RenderState render)) {
            return state == SamplerState.DMAPOFFSET;
        }
        return switch (render) {
            case CULLMODE,
                    FOGENABLE,
                    FOGCOLOR,
                    FOGTABLEMODE,
                    FOGVERTEXMODE,
                    RANGEFOGENABLE,
                    SPECULARENABLE,
                    CLIPPING,
                    LIGHTING,
                    AMBIENT,
                    COLORVERTEX,
                    LOCALVIEWER,
                    NORMALIZENORMALS,
                    DIFFUSEMATERIALSOURCE,
                    SPECULARMATERIALSOURCE,
                    AMBIENTMATERIALSOURCE,
                    EMISSIVEMATERIALSOURCE,
                    VERTEXBLEND,
                    CLIPPLANEENABLE,
                    POINTSIZE,
                    POINTSIZE_MIN,
                    POINTSIZE_MAX,
                    POINTSPRITEENABLE,
                    POINTSCALEENABLE,
                    POINTSCALE_A,
                    POINTSCALE_B,
                    POINTSCALE_C,
                    MULTISAMPLEANTIALIAS,
                    MULTISAMPLEMASK,
                    PATCHEDGESTYLE,
                    INDEXEDVERTEXBLENDENABLE,
                    TWEENFACTOR,
                    POSITIONDEGREE,
                    NORMALDEGREE,
                    MINTESSELLATIONLEVEL,
                    MAXTESSELLATIONLEVEL,
                    ADAPTIVETESS_X,
                    ADAPTIVETESS_Y,
                    ADAPTIVETESS_Z,
                    ADAPTIVETESS_W,
                    ENABLEADAPTIVETESSELLATION -> true;
            default -> false;
        };
    }

    static List<Slot> slots(StateBlock.Type type) {
        return Objects.requireNonNull(SLOTS.get(type));
    }

    /** Returns the slots of a kind of block, but for the lights, which depend on those that the program has set. */
    private static List<Slot> select(StateBlock.Type type) {
        List<Slot> slots = new ArrayList<>();
        for (RenderState state : RenderState.values()) {
            add(slots, holds(type, state), Part.RENDER, 0, state.id());
        }
        boolean all = type == StateBlock.Type.ALL;
        for (int stage = 0; stage < State.SAMPLERS; stage++) {
            for (StageState state : StageState.values()) {
                add(slots, stage < State.STAGES && holds(type, state), Part.STAGE, stage, state.id());
            }
            for (SamplerState state : SamplerState.values()) {
                add(slots, holds(type, state), Part.SAMPLER, stage, state.id());
            }
            add(slots, all, Part.TEXTURE, stage, 0);
        }
        boolean vertices = type != StateBlock.Type.PIXELSTATE;
        add(slots, vertices, Part.FVF, 0, 0);
        add(slots, vertices, Part.VERTEX_SHADER, 0, 0);
        add(slots, type != StateBlock.Type.VERTEXSTATE, Part.PIXEL_SHADER, 0, 0);
        IntStream.range(0, Settings.STREAMS).forEach(stream -> add(slots, vertices, Part.FREQUENCY, stream, 0));
        for (StateKind kind : Slot.REGISTERS) {
            for (int register = 0; register < kind.slots(); register++) {
                add(slots, holds(type, kind), Part.REGISTER, Slot.REGISTERS.indexOf(kind), register);
            }
        }
        if (all) {
            IntStream.range(0, TransformState.COUNT).forEach(id -> slots.add(new Slot(Part.TRANSFORM, 0, id)));
            IntStream.range(0, Settings.STREAMS).forEach(stream -> slots.add(new Slot(Part.STREAM, stream, 0)));
            IntStream.range(Settings.SPARE_LOCAL, StateKind.RENDER.slots())
                    .forEach(id -> slots.add(new Slot(Part.LOCAL, 0, id)));
            for (Part part : List.of(Part.MATERIAL, Part.VIEWPORT, Part.SCISSOR, Part.INDICES)) {
                slots.add(new Slot(part, 0, 0));
            }
        }
        return slots;
    }

    private static void add(List<Slot> slots, boolean wanted, Part part, int unit, int id) {
        if (wanted) {
            slots.add(new Slot(part, unit, id));
        }
    }
}
