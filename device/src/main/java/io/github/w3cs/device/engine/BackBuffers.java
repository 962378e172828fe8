package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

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
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The buffers of a swap chain, as planes of one surface. */
public final class BackBuffers extends Owned implements SwapChain {
    private final VideoMemory memory;
    private final FrameSink sink;
    private final boolean own;

    /** The content of the other buffers, of which the last is the front buffer. */
    private final Deque<Plane> others = new ArrayDeque<>();

    private SwapEffect effect;
    private Level backBuffer;
    private int presented;

    BackBuffers(VideoMemory memory, PresentParameters parameters, FrameSink sink, boolean own) {
        super(Pool.DEFAULT, Usage.RENDERTARGET);
        this.memory = memory;
        this.sink = sink;
        this.own = own;
        effect = parameters.swapEffect();
        backBuffer = createBuffers(parameters);
    }

    @Override
    public Level getBackBuffer() {
        return backBuffer;
    }

    @Override
    public void getFrontBufferData(Image image) {
        var destination = (Level) image;
        checkLive();
        check(destination.format() == Format.A8R8G8B8, "the front buffer is copied to A8R8G8B8");
        check(destination.container().pool() != Pool.DEFAULT, "the front buffer is copied to system memory");
        destination.area(backBuffer.bounds());
        destination.fillLater(backBuffer.target().download(others.getLast()));
    }

    @Override
    public boolean isHeldByDevice() {
        return own;
    }

    /** Replaces the buffers. The numbers of the frames go on. */
    void reset(PresentParameters parameters) {
        Level old = backBuffer;
        backBuffer = createBuffers(parameters);
        effect = parameters.swapEffect();
        old.container().retire();
    }

    /** Hands what the back buffer shows to the sink as a frame. */
    void present(Cursor cursor) {
        checkLive();
        check(!backBuffer.isLocked(), "the back buffer is locked");
        Plane plane = backBuffer.target().plane;
        List<Command> commands;
        try {
            commands = memory.present(plane, own);
        } finally {
            presented++;
            others.add(plane.snapshot());
            Plane next = others.remove();
            if (effect == SwapEffect.FLIP) {
                plane.takeContent(next);
            } else if (effect == SwapEffect.DISCARD) {
                plane.discard();
            }
            next.release();
        }
        sink.accept(new Frame(presented, backBuffer.width(), backBuffer.height(), commands, cursor));
    }

    @Override
    void onRelease() {
        backBuffer.container().retire();
        others.forEach(Plane::release);
    }

    private Level createBuffers(PresentParameters parameters) {
        Level image = memory.createForChain(parameters, parameters.format(), own);
        others.forEach(Plane::release);
        others.clear();
        for (int i = parameters.swapEffect() == SwapEffect.FLIP ? parameters.backBuffers() : 1; i > 0; i--) {
            others.add(image.target().plane.snapshot());
        }
        return image;
    }
}
