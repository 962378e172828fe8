package io.github.w3cs.binding;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.device.direct3d.Device8;

/** Replays the calls that set fixed-function state, and those of state blocks. */
final class StateCalls {

    private static final SamplerState[] SAMPLER_STATES = SamplerState.values();

    private final ComObjects objects;

    StateCalls(ComObjects objects) {
        this.objects = objects;
    }

    void addTo(CallTable table) {
        table.onDevice("SetRenderState", (replica, call) -> replica.device.setRenderState(call.word(1), call.word(2)));
        table.onDevice(
                "SetTextureStageState",
                (replica, call) -> replica.device.setTextureStageState(call.word(1), call.word(2), call.word(3)));
        table.onDevice("SetSamplerState", (replica, call) -> {
            SamplerState state = D3dValue.find(SAMPLER_STATES, call.word(2));
            if (state != null) {
                replica.version9().setSamplerState(call.word(1), state, call.word(3));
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
        table.onDevice("GetTexture", (replica, call) -> {
            if (!(objects.find(call.get(2).target()) instanceof ComObjects.Missing)) {
                objects.put(call.get(2), replica.device.getTexture(call.word(1)));
            }
        });
        table.onDevice("SetTexture", (replica, call) -> {
            replica.device.setTexture(
                    call.word(1), null); // so that a refused texture does not leave the last one bound
            replica.device.setTexture(
                    call.word(1),
                    objects.find(call.get(2)) instanceof ComObjects.Missing missing
                            ? replica.device.createPlaceholderTexture(missing.reason())
                            : objects.getOrNull(call.get(2), MipTexture.class));
        });
        table.onDevice(
                "SetNPatchMode",
                (replica, call) -> replica.version9().setNPatchMode(call.get(1).real()));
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
