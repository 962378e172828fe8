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

/** Replays the calls that make devices and swap chains, and end frames. */
final class SwapChainCalls {
    private static final long BYTES_OF_A_SAMPLE = 8; // colour and depth, should a renderer be needed

    /** An {@code IDirect3D9Ex}, all of whose devices are of 9Ex. */
    private static final class Ex {}

    private final ComObjects objects;
    private final FrameSink sink;
    private int windowX;
    private int windowY;

    SwapChainCalls(ComObjects objects, FrameSink sink) {
        this.objects = objects;
        this.sink = sink;
    }

    void placeWindow(int x, int y) {
        windowX = x;
        windowY = y;
    }

    void addTo(CallTable table) {
        table.on("Direct3DCreate9Ex", call -> objects.put(call.get(1), new Ex()));
        table.on("8::CreateDevice", call -> createDevice(call, false, parameters -> new Device8(parameters, sink)));
        table.on(
                "9::CreateDevice",
                call -> createDevice(
                        call, objects.find(call.get(0)) instanceof Ex, parameters -> new Device9(parameters, sink)));
        table.on("9::CreateDeviceEx", call -> createDevice(call, true, parameters -> new Device9(parameters, sink)));
        table.onDevice("Reset", (replica, call) -> {
            if (replica.isEx) {
                replica.device.resize(parameters(call.get(1)));
            } else {
                objects.releaseDefaultPool();
                replica.reset(parameters(call.get(1)));
            }
        });
        table.onDevice("ResetEx", (replica, call) -> replica.device.resize(parameters(call.get(1))));
        table.onDevice(
                "CreateAdditionalSwapChain",
                (replica, call) ->
                        objects.create(call.get(2), 0, () -> replica.addChain(parameters(call.get(1)), sink)));
        table.onDevice("GetSwapChain", (replica, call) -> objects.put(call.get(2), new Replica.OwnChain(replica)));
        table.onDevice("GetBackBuffer", (replica, call) -> nameBackBuffer(call, replica.device.getSwapChain()));
        table.on("SwapChain::GetBackBuffer", call -> nameBackBuffer(call, chain(call)));
        table.onDevice(
                "GetFrontBufferData GetFrontBuffer",
                (replica, call) -> copyFront(call, replica.device.getBackBuffer(), replica.device::getFrontBufferData));
        table.on(
                "SwapChain::GetFrontBufferData",
                call -> copyFront(call, chain(call).getBackBuffer(), chain(call)::getFrontBufferData));
        table.onDevice("Present PresentEx", (replica, call) -> present(replica, replica.device.getSwapChain(), call));
        table.on("SwapChain::Present", call -> {
            if (objects.find(call.get(0)) instanceof Replica.OwnChain own) {
                present(own.device(), chain(call), call);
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
        table.onDevice("SetGammaRamp", (replica, call) -> replica.device.setGammaRamp(Structs.gammaRamp(call.last())));
    }

    private void createDevice(Call call, boolean isEx, Function<PresentParameters, BufferDevice> maker) {
        int out = call.arguments.length - 1;
        objects.create(call.get(out), 0, () -> {
            BufferDevice device = maker.apply(parameters(call.get(5)));
            if (objects.isLive) { // a traced program was told the caps of its own hardware
                device.keepToCaps();
            }
            return new Replica(device, isEx);
        });
    }

    private PresentParameters parameters(Value pointer) {
        PresentParameters parameters = Structs.presentParameters(pointer);
        objects.checkRoom(BYTES_OF_A_SAMPLE * parameters.width() * parameters.height() * parameters.samples());
        return parameters;
    }

    private void nameBackBuffer(Call call, SwapChain chain) {
        objects.put(call.last(), chain.getBackBuffer(call.word(Math.max(0, call.arguments.length - 3))));
    }

    /** In a window, the front buffer is the whole desktop. A trace does not say where on it the window was. */
    private void copyFront(Call call, Image backBuffer, Consumer<Image> copy) {
        objects.fill(call.last(), destination -> {
            if (destination.bounds().equals(backBuffer.bounds())) {
                copy.accept(destination);
            } else if (objects.isLive) {
                copyToDesktop(backBuffer, copy, destination);
            } else {
                throw D3dException.unsupported("a copy of the desktop");
            }
        });
    }

    private void copyToDesktop(Image backBuffer, Consumer<Image> copy, Image desktop) {
        var shown = new Rect(windowX, windowY, windowX + backBuffer.width(), windowY + backBuffer.height());
        Rect seen = shown.intersect(desktop.bounds());
        copy.accept(desktop); // to its corner
        int[] pixels = seen.isEmpty()
                ? null
                : desktop.read(new Rect(
                        seen.left() - windowX, seen.top() - windowY, seen.right() - windowX, seen.bottom() - windowY));
        desktop.fill(null, 0);
        if (pixels != null) {
            desktop.write(seen, pixels);
        }
    }

    private static void present(Replica replica, SwapChain chain, Call call) {
        replica.device.present(chain, Structs.rectOrNull(call.get(1)), Structs.rectOrNull(call.get(2)));
    }

    private SwapChain chain(Call call) {
        return objects.find(call.get(0)) instanceof Replica.OwnChain own
                ? own.device().device.getSwapChain()
                : objects.get(call.get(0), Replica.ExtraChain.class).chain();
    }
}
