package io.github.w3cs.render.pass;

import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.QueryResult;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.pipeline.Letterbox;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A renderer whose executor only has to clear, draw, transfer and read plain images. The executor makes a surface when
 * work first names it. Its own target is the back buffer and depth of its size.
 */
public abstract class PassRenderer implements Renderer {
    /** Four times what a stream may send, which leaves room for scratch surfaces. */
    static final long MAX_SURFACE_BYTES = 1L << 30;

    private final Capabilities capabilities;
    private final List<SampleCounter> queries = new ArrayList<>();
    private final List<Command> room = new ArrayList<>();
    private Targets own;

    /** Where the last frame lay in the target. */
    private Letterbox box;

    // Of the current frame; see Script.
    private Set<SurfaceImage> started = Set.of();
    private Set<Surface> named = Set.of();
    private Set<Surface> used = new HashSet<>();

    /** What the frame before used, and the executor keeps in case this one does. */
    private Set<Surface> spare = new HashSet<>();

    private boolean closed;

    /**
     * Makes a renderer with a target of this size.
     *
     * @throws RenderException if the capabilities do not allow that size
     */
    protected PassRenderer(Capabilities capabilities, int width, int height) {
        capabilities.requireTarget(width, height);
        this.capabilities = capabilities;
        own = Targets.back(width, height);
        box = Script.unscaled(own);
    }

    /** Is called before each run of other calls. */
    protected void activate() {}

    /**
     * Starts some work. What it refuses, it should refuse before it changes any image.
     *
     * @param newFrame whether the counters of earlier work are no longer wanted
     */
    protected abstract void run(List<Work> work, boolean newFrame);

    /** Waits until all work has completed and been counted. */
    protected abstract void await();

    /**
     * Waits, and copies the rows of a surface that has one image. Bytes come as ARGB words, and {@code A32B32G32R32F}
     * as the bits of its floats. With {@link Feature#MULTISAMPLED_DEPTH_READS}, depth and stencil come as the first two
     * of four floats. No other surface is asked for.
     */
    protected abstract void readPixels(Surface surface, int[] words);

    /** Frees a surface, if the executor has made it. */
    protected abstract void release(Surface surface);

    /** Frees all that the executor has. */
    protected abstract void dispose();

    @Override
    public final Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public final int width() {
        return own.width();
    }

    @Override
    public final int height() {
        return own.height();
    }

    @Override
    public final void execute(Frame frame) {
        enter();
        Set<Surface> surfaces = frame.surfaces();
        Letterbox fitted = Letterbox.fit(frame.width(), frame.height(), width(), height());
        Set<SurfaceImage> kept = new HashSet<>(surfaces.isEmpty() && fitted.equals(box) ? own.images() : List.of());
        kept.retainAll(started);
        var script = new Script(kept, Set.of(), room);
        List<SampleCounter> counters = new FrameScript(script, capabilities).add(frame, surfaces, own, fitted);
        commit(script, true);
        queries.addAll(counters);
        box = fitted;
    }

    @Override
    public final void resume(Frame part) {
        enter();
        if (part.width() != width() || part.height() != height()) {
            throw new IllegalArgumentException("a part of " + part.width() + "x" + part.height()
                    + " pixels needs a renderer of that size, not of " + width() + "x" + height());
        }
        Script script = continuation();
        List<SampleCounter> counters =
                new FrameScript(script, capabilities).add(part, part.surfaces(), own, Script.unscaled(own));
        commit(script, false);
        queries.addAll(counters);
    }

    @Override
    public final void finish() {
        enter();
        await();
    }

    @Override
    public final void read(Picture picture) {
        picture.requireSize(width(), height());
        readPixels(startedTarget(), picture.pixels());
    }

    @Override
    public final Texture read(Surface surface) {
        enter();
        capabilities.require(surface);
        Script script = continuation();
        script.name(Set.of(surface));
        commit(script, false);
        return Readback.texture(surface, this::read);
    }

    private int[] read(SurfaceImage image) {
        Script script = continuation();
        var readback = new Readback(new Copies(script, capabilities), image);
        commit(script, false);
        return readback.pixels(this::readPixels);
    }

    @Override
    public final List<QueryResult> queryResults() {
        capabilities.require(Feature.QUERIES);
        finish();
        long most = capabilities.has(Feature.EXACT_OCCLUSION) ? Long.MAX_VALUE : 1;
        return queries.stream()
                .map(counter -> new QueryResult(counter.query, Math.min(counter.samples, most)))
                .toList();
    }

    @Override
    public final void reset() {
        enter();
        commit(new Script(Set.of(), Set.of(), room), true);
    }

    @Override
    public final void close() {
        if (!closed) {
            enter();
            closed = true;
            dispose();
        }
    }

    /** Starts afresh with a target of another size. */
    protected final void replaceTarget(int width, int height) {
        capabilities.requireTarget(width, height);
        own = Targets.back(width, height);
        box = Script.unscaled(own);
        reset();
    }

    /** {@return the colour of the target, which the executor then has} */
    protected final Surface startedTarget() {
        enter();
        SurfaceImage color = own.colors().get(0);
        if (!started.contains(color)) {
            Script script = continuation();
            script.start(color);
            commit(script, false);
        }
        return color.surface();
    }

    private Script continuation() {
        return new Script(started, named, room);
    }

    /** Runs a script. A refusal leaves the current frame as it was. */
    private void commit(Script script, boolean newFrame) {
        Set<Surface> needed = new HashSet<>(script.used);
        needed.addAll(newFrame ? Set.of() : used);
        if (needed.stream().mapToLong(Surface::bytes).sum() > MAX_SURFACE_BYTES) {
            throw new RenderException(
                    Reason.LIMIT, "a frame's surfaces would take more than " + (MAX_SURFACE_BYTES >> 20) + " MiB");
        }
        if (newFrame) {
            spare.stream()
                    .filter(surface -> !used.contains(surface) && !needed.contains(surface))
                    .forEach(this::release);
            own.images().forEach(image -> needed.add(image.surface()));
        }
        try {
            run(script.finish(), newFrame);
        } catch (RenderException refused) {
            script.used.stream()
                    .filter(surface -> !used.contains(surface) && !spare.contains(surface))
                    .forEach(this::release);
            throw refused;
        }
        if (newFrame) {
            spare = used;
            queries.clear();
        }
        used = needed;
        started = script.started;
        named = script.named;
    }

    private void enter() {
        if (closed) {
            throw new IllegalStateException("the renderer is closed");
        }
        activate();
    }
}
