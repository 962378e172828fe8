package io.github.w3cs.binding;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.DeviceCaps;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.Shader;
import io.github.w3cs.device.core.SwapChain;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.core.VertexDeclaration;
import io.github.w3cs.device.direct3d.BufferDevice;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Targets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Our device for one of the program's, and what a replay must remember beside it.  */
final class Replica {
    /** The swap chain that a device is made with. */
    record OwnChain(Replica device) {}

    /** Another swap chain. */
    record ExtraChain(Replica device, SwapChain chain) {}

    final BufferDevice device;
    /** What is bound and cannot be drawn with. Draws are left out until it is replaced. */
    final Set<String> obstacles = new HashSet<>();

    private final List<SwapChain> extraChains = new ArrayList<>();

    /** Whether it is of Direct3D 9Ex, whose resets keep the state and the resources. */
    final boolean isEx;

    Replica(BufferDevice device, boolean isEx) {
        this.device = device;
        this.isEx = isEx;
    }

    Device8 version8() {
        if (device instanceof Device8 eight) {
            return eight;
        }
        throw D3dException.invalid("the device is not of Direct3D 8");
    }

    Device9 version9() {
        if (device instanceof Device9 nine) {
            return nine;
        }
        throw D3dException.invalid("the device is not of Direct3D 9");
    }

    /** Changes a binding. If that is refused, draws are left out until it is changed again. */
    void bind(String what, Runnable change) {
        obstacles.add(what);
        change.run();
        obstacles.remove(what);
    }

    /** Returns whether the device holds a reference to something. */
    boolean binds(Object resource) {
        return switch (resource) {
            case MipTexture texture -> bindsTexture(texture);
            case VertexBuffer _ ->
                IntStream.range(0, DeviceCaps.MAX_STREAMS)
                        .anyMatch(stream ->
                                resource.equals(device.getStreamSource(stream).buffer()));
            case IndexBuffer _ -> resource.equals(device.getIndices());
            case Shader _
            when device instanceof Device9 nine ->
                resource.equals(nine.getVertexShader()) || resource.equals(nine.getPixelShader());
            case VertexDeclaration _
            when device instanceof Device9 nine -> nine.getFvf() == 0 && resource.equals(nine.getVertexDeclaration());
            default -> false;
        };
    }

    private boolean bindsTexture(MipTexture resource) {
        Stream<@Nullable Image> targets = device instanceof Device9 nine
                ? IntStream.range(0, Targets.MAX_COLORS).mapToObj(nine::getRenderTarget)
                : Stream.of(device.getRenderTarget());
        int samplers = device instanceof Device9 ? State.FIRST_VERTEX_SAMPLER : State.STAGES;
        return Stream.concat(targets, Stream.ofNullable(device.getDepthStencilSurface()))
                        .anyMatch(image -> image != null && image.container().equals(resource))
                || IntStream.range(0, samplers).anyMatch(sampler -> resource.equals(device.getTexture(sampler)));
    }

    ExtraChain addChain(PresentParameters parameters, FrameSink sink) {
        SwapChain chain = device.createAdditionalSwapChain(parameters, sink);
        extraChains.add(chain);
        return new ExtraChain(this, chain);
    }

    void reset(PresentParameters parameters) {
        extraChains.forEach(SwapChain::release);
        extraChains.clear();
        device.reset(parameters);
        obstacles.clear();
    }
}
