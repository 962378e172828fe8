package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.DeviceState;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.frame.StateKind;

/** Which states a pixel or a vertex state block holds. */
final class StateGroups {
    private StateGroups() {}

    static boolean holds(StateBlock.Type type, DeviceState state) {
        return type == StateBlock.Type.ALL
                || isInBoth(state)
                || isVertexOnly(state) == (type == StateBlock.Type.VERTEXSTATE);
    }

    static boolean holds(StateBlock.Type type, StateKind registers) {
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
}
