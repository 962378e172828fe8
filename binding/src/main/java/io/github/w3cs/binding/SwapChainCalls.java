package io.github.w3cs.binding;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.SwapChain;
import io.github.w3cs.device.direct3d.BufferDevice;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.frame.Rect;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Replays the calls that make devices and swap chains, and end frames. */
final class SwapChainCalls {
    private static final long BYTES_OF_A_SAMPLE = 8; // colour and depth, should a renderer be needed

    private final ComObjects objects;
    private final FrameSink sink;

    SwapChainCalls(ComObjects objects, FrameSink sink) {
        this.objects = objects;
        this.sink = sink;
    }

    void addTo(CallTable table) {
        table.on("8::CreateDevice", call -> createDevice(call, 6, parameters -> new Device8(parameters, sink)));
        table.on("9::CreateDevice", call -> createDevice(call, 6, parameters -> new Device9(parameters, sink)));
        table.on("9::CreateDeviceEx", call -> createDevice(call, 7, parameters -> new Device9(parameters, sink)));
        table.onDevice("Reset", (replica, call) -> {
            objects.releaseDefaultPool();
            replica.reset(parameters(call.get(1)));
        });
        table.onDevice("ResetEx", (replica, call) -> replica.device.resize(parameters(call.get(1))));
        table.onDevice(
                "CreateAdditionalSwapChain",
                (replica, call) ->
                        objects.create(call.get(2), 0, () -> replica.addChain(parameters(call.get(1)), sink)));
        table.onDevice("GetSwapChain", (replica, call) -> objects.put(call.get(2), new Replica.OwnChain(replica)));
        table.onDevice("GetBackBuffer", (replica, call) -> nameBackBuffer(call, replica.device.getBackBuffer()));
        table.on(
                "SwapChain::GetBackBuffer",
                call -> nameBackBuffer(call, chain(call).getBackBuffer()));
        table.onDevice(
                "GetFrontBufferData GetFrontBuffer",
                (replica, call) -> copyFront(call, replica.device.getBackBuffer(), replica.device::getFrontBufferData));
        table.on(
                "SwapChain::GetFrontBufferData",
                call -> copyFront(call, chain(call).getBackBuffer(), chain(call)::getFrontBufferData));
        table.onDevice("Present PresentEx", (replica, call) -> present(replica, null, call));
        table.on("SwapChain::Present", call -> {
            if (objects.find(call.get(0)) instanceof Replica.OwnChain own) {
                present(own.device(), null, call);
            } else {
                var extra = objects.get(call.get(0), Replica.ExtraChain.class);
                present(extra.device(), extra.chain(), call);
            }
        });
        table.onDevice(
                "SetCursorProperties",
                (replica, call) -> replica.device.setCursorProperties(
                        call.word(1), call.word(2), objects.get(call.get(3), Image.class)));
        table.onDevice("ShowCursor", (replica, call) -> replica.device.showCursor(call.word(1) != 0));
        table.onDevice("SetGammaRamp", (replica, call) -> {
            if (!Structs.isNeutralRamp(call.last())) {
                throw D3dException.unsupported("a gamma ramp");
            }
        });
    }

    private void createDevice(Call call, int out, Function<PresentParameters, BufferDevice> maker) {
        objects.create(call.get(out), 0, () -> new Replica(maker.apply(parameters(call.get(5)))));
    }

    private PresentParameters parameters(Value pointer) {
        PresentParameters parameters = Structs.presentParameters(pointer);
        objects.checkRoom(BYTES_OF_A_SAMPLE * parameters.width() * parameters.height() * parameters.samples());
        return parameters;
    }

    private void nameBackBuffer(Call call, Image first) {
        boolean isFirst = call.word(Math.max(0, call.arguments.length - 3)) == 0;
        objects.put(
                call.last(),
                isFirst ? first : new ComObjects.Missing("a back buffer after the first is not supported"));
    }

    private void copyFront(Call call, Image backBuffer, Consumer<Image> copy) {
        objects.fill(call.last(), destination -> {
            if (!destination.bounds().equals(backBuffer.bounds())) {
                throw D3dException.unsupported("a copy of the desktop");
            }
            copy.accept(destination);
        });
    }

    private static void present(Replica replica, @Nullable SwapChain chain, Call call) {
        Rect whole = (chain == null ? replica.device.getBackBuffer() : chain.getBackBuffer()).bounds();
        Rect shown = Structs.rectOrNull(call.get(1));
        replica.present(chain);
        if (shown != null && !shown.equals(whole)) {
            throw D3dException.unsupported("presenting a part of the back buffer");
        }
    }

    private SwapChain chain(Call call) {
        return objects.find(call.get(0)) instanceof Replica.OwnChain own
                ? own.device().version9().getSwapChain()
                : objects.get(call.get(0), Replica.ExtraChain.class).chain();
    }
}
