package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.SwapChain;
import io.github.w3cs.device.core.SwapEffect;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.passes.Plane;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The buffers of a swap chain, and what its window shows. */
public final class BackBuffers extends Owned implements SwapChain {
    private final VideoMemory memory;
    private final FrameSink sink;
    private final boolean own;
    private final GammaRamp gamma = new GammaRamp();

    /** What the buffers that come round after the first hold, for as long as the program has not asked for one. */
    private final Deque<Plane> waiting = new ArrayDeque<>();

    /** All buffers of the ring once it has, and a spare one to turn them by. */
    private final List<Level> ring = new ArrayList<>();

    private PresentParameters parameters;
    private Level backBuffer;
    private Level window;
    private int presented;

    BackBuffers(VideoMemory memory, PresentParameters parameters, FrameSink sink, boolean own) {
        super(Pool.DEFAULT, Usage.RENDERTARGET);
        this.memory = memory;
        this.sink = sink;
        this.own = own;
        this.parameters = parameters;
        backBuffer = createBuffers();
        window = memory.createWindow(backBuffer.bounds(), parameters.format());
    }

    @Override
    public Level getBackBuffer() {
        return backBuffer;
    }

    @Override
    public Level getBackBuffer(int index) {
        check(index >= 0 && index < parameters.backBuffers(), "there is no such back buffer");
        if (index > 0 && ring.isEmpty()) {
            ring.add(backBuffer);
            while (ring.size() <= ringSize()) {
                ring.add(memory.createForChain(parameters, parameters.format(), false));
            }
            waiting.forEach(Plane::release);
            waiting.clear();
        }
        return index == 0 ? backBuffer : ring.get(index);
    }

    @Override
    public PresentParameters getPresentParameters() {
        return parameters;
    }

    @Override
    public void getFrontBufferData(Image image) {
        var destination = (Level) image;
        checkLive();
        check(destination.format() == Format.A8R8G8B8, "the front buffer is copied to A8R8G8B8");
        check(destination.container().pool() != Pool.DEFAULT, "the front buffer is copied to system memory");
        destination.area(window.bounds());
        destination.fillLater(window.target().download(window.target().plane));
    }

    @Override
    public boolean isHeldByDevice() {
        return own;
    }

    /** {@return the ramp through which its frames are shown} */
    public GammaRamp gamma() {
        return gamma;
    }

    /** Replaces the buffers. The numbers of the frames go on. */
    void reset(PresentParameters next) {
        onRelease();
        parameters = next;
        backBuffer = createBuffers();
        window = memory.createWindow(backBuffer.bounds(), next.format());
    }

    /** Shows a part of the back buffer in a part of the window, and hands the window to the sink as a frame. */
    void present(@Nullable Rect from, @Nullable Rect to, Cursor cursor) {
        checkLive();
        check(!backBuffer.isLocked(), "the back buffer is locked");
        Rect all = backBuffer.bounds();
        Rect texels = from == null || from.intersect(all).isEmpty() ? all : from.intersect(all);
        // The window's size is not known here. What fills it, or leaves it, is a picture of its own size.
        boolean fills = to == null || to.isEmpty() || !to.intersect(all).equals(to);
        Rect pixels = to == null || fills ? new Rect(0, 0, texels.width(), texels.height()) : to;
        Rect size = fills ? pixels : all;
        if (!window.bounds().equals(size)) {
            window.container().retire();
            window = memory.createWindow(size, parameters.format());
        }
        memory.journal.resumeFrame();
        Plane plane = backBuffer.target().plane;
        boolean stretches = texels.width() != pixels.width() || texels.height() != pixels.height();
        memory.painter.copy(
                plane,
                texels,
                window.target().plane,
                pixels,
                stretches ? TextureFilter.LINEAR : TextureFilter.POINT,
                false);
        List<Command> commands;
        try {
            boolean isWhole = texels.equals(all) && pixels.equals(all);
            commands = memory.present(isWhole ? plane : window.target().plane, own && isWhole);
        } finally {
            presented++;
            turn();
        }
        sink.accept(new Frame(
                presented, size.width(), size.height(), gamma.applyTo(commands, size, memory.painter), cursor));
    }

    @Override
    void onRelease() {
        Stream.concat(Stream.of(backBuffer, window), ring.stream())
                .forEach(image -> image.container().retire());
        ring.clear();
        waiting.forEach(Plane::release);
        waiting.clear();
    }

    /** Gives each buffer the content of the one after it. A ring of one keeps its pixels, as a window does. */
    private void turn() {
        Plane plane = backBuffer.target().plane;
        if (!waiting.isEmpty()) {
            waiting.add(plane.snapshot());
            Plane next = waiting.remove();
            plane.takeContent(next);
            next.release();
        } else if (!ring.isEmpty()) {
            memory.painter.copyCorner(plane, ring.getLast().target().plane);
            for (int i = 1; i < ring.size(); i++) {
                memory.painter.copyCorner(
                        ring.get(i).target().plane, ring.get(i - 1).target().plane);
            }
        }
    }

    private int ringSize() {
        return parameters.backBuffers() + (parameters.swapEffect() == SwapEffect.FLIP ? 1 : 0);
    }

    private Level createBuffers() {
        Level image = memory.createForChain(parameters, parameters.format(), own);
        image.target().plane.setDispensable(parameters.swapEffect() == SwapEffect.DISCARD);
        while (waiting.size() + 1 < ringSize()) {
            waiting.add(image.target().plane.snapshot());
        }
        return image;
    }
}
