package io.github.w3cs.binding;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.frame.State;

/** Replays the calls that set fixed-function state, and those of state blocks. */
final class StateCalls {
    private static final int DISPLACEMENT_SAMPLER = 256; // only tessellation reads it
    private static final SamplerState[] SAMPLER_STATES = SamplerState.values();

    private final ComObjects objects;

    StateCalls(ComObjects objects) {
        this.objects = objects;
    }

    void addTo(CallTable table) {
        table.onDevice("SetRenderState", (replica, call) -> replica.device.setRenderState(call.word(1), call.word(2)));
        table.onDevice("SetTextureStageState", (replica, call) -> {
            // Engines reset a stage for each of 16 samplers, and Direct3D lets them.
            if (call.word(1) < State.STAGES) {
                replica.device.setTextureStageState(call.word(1), call.word(2), call.word(3));
            }
        });
        table.onDevice("SetSamplerState", (replica, call) -> {
            if (call.word(1) != DISPLACEMENT_SAMPLER) {
                replica.version9().setSamplerState(call.word(1), call.get(2).named(SAMPLER_STATES), call.word(3));
            }
        });
        table.onDevice(
                "SetTransform",
                (replica, call) -> replica.device.setTransform(call.word(1), Structs.matrix(call.get(2))));
        table.onDevice(
                "MultiplyTransform",
                (replica, call) -> replica.device.multiplyTransform(call.word(1), Structs.matrix(call.get(2))));
        table.onDevice("SetViewport", (replica, call) -> replica.device.setViewport(Structs.viewport(call.get(1))));
        table.onDevice(
                "SetScissorRect",
                (replica, call) -> replica.version9()
                        .setScissorRect(Structs.rect(call.get(1).target())));
        table.onDevice("SetMaterial", (replica, call) -> replica.device.setMaterial(Structs.material(call.get(1))));
        table.onDevice(
                "SetLight", (replica, call) -> replica.device.setLight(call.word(1), Structs.light(call.get(2))));
        table.onDevice("LightEnable", (replica, call) -> replica.device.lightEnable(call.word(1), call.word(2) != 0));
        table.onDevice(
                "SetPaletteEntries",
                (replica, call) -> replica.device.setPaletteEntries(call.word(1), Structs.palette(call.get(2))));
        table.onDevice(
                "SetCurrentTexturePalette", (replica, call) -> replica.device.setCurrentTexturePalette(call.word(1)));
        table.onDevice(
                "GetTexture", (replica, call) -> objects.put(call.get(2), replica.device.getTexture(call.word(1))));
        table.onDevice("SetTexture", (replica, call) -> {
            if (call.word(1) == DISPLACEMENT_SAMPLER) {
                return;
            }
            replica.device.setTexture(
                    call.word(1), null); // so that a refused texture does not leave the last one bound
            replica.device.setTexture(call.word(1), objects.getOrNull(call.get(2), MipTexture.class));
        });
        table.onDevice("SetNPatchMode", (replica, call) -> {
            if (call.get(1).real() > 1) {
                throw D3dException.unsupported("tessellation");
            }
        });
        addStateBlocks(table);
    }

    private void addStateBlocks(CallTable table) {
        table.onDevice("BeginStateBlock", (replica, call) -> replica.device.beginStateBlock());
        table.onDevice("EndStateBlock", (replica, call) -> name(replica, call.get(1), replica.device.endStateBlock()));
        table.onDevice("CreateStateBlock", (replica, call) -> {
            StateBlock.Type[] types = StateBlock.Type.values();
            check(call.word(1) >= 1 && call.word(1) <= types.length, "there is no such type of state block");
            name(replica, call.get(2), replica.device.createStateBlock(types[call.word(1) - 1]));
        });
        table.on(
                "StateBlock::Apply",
                call -> objects.get(call.get(0), StateBlock.class).apply());
        table.on(
                "StateBlock::Capture",
                call -> objects.get(call.get(0), StateBlock.class).capture());
        table.onDevice("ApplyStateBlock", (replica, call) -> block(call).apply());
        table.onDevice("CaptureStateBlock", (replica, call) -> block(call).capture());
        table.onDevice(
                "DeleteStateBlock",
                (replica, call) -> objects.release(ComObjects.Handle.STATE_BLOCK.address(call.get(1))));
    }

    private StateBlock block(Call call) {
        return objects.get(ComObjects.Handle.STATE_BLOCK.address(call.get(1)), StateBlock.class);
    }

    private void name(Replica replica, Value out, StateBlock block) {
        if (replica.device instanceof Device8) {
            objects.put(ComObjects.Handle.STATE_BLOCK.address(out.target()), block);
        } else {
            objects.put(out, block);
        }
    }
}
