package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.DepthBuffer;
import io.github.w3cs.device.core.DeviceCaps;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.passes.Attachments;
import io.github.w3cs.device.passes.Drawing;
import io.github.w3cs.device.passes.DrawnSurface;
import io.github.w3cs.device.passes.Plane;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RendererProvider;
import io.github.w3cs.render.color.Srgb;
import io.github.w3cs.render.pipeline.Sampling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The targets of a device of Direct3D 8 or 9: it makes them, binds them, and draws, clears and presents. */
public final class RenderTargets implements Output {
    final VideoMemory memory;
    final Drawing drawing;

    private final Core core;
    private final Set<MipChain> managed = Collections.newSetFromMap(new WeakHashMap<>());
    private final BackBuffers swapChain;
    private final StateBuilder masked = State.builder();
    private final OpaqueBlending opaqueBlending = new OpaqueBlending();
    private final @Nullable Level[] colors = new Level[Targets.MAX_COLORS];
    private @Nullable Level automaticDepth;
    private @Nullable Level depth;
    private @Nullable Attachments attachments;
    private List<Level> oddSized = List.of(); // the render targets that do not fit the first
    private boolean hidesAlpha;

    /** Makes a swap chain, and a core that draws into it. */
    public RenderTargets(PresentParameters parameters, FrameSink sink) {
        memory = new VideoMemory(parameters.width(), parameters.height());
        drawing = new Drawing(memory.journal, memory.painter);
        swapChain = new BackBuffers(memory, parameters, sink, true);
        bindChain(parameters);
        core = new Core(this, depthBuffer());
    }

    /** {@return the state that draws into these targets} */
    public Core core() {
        return core;
    }

    /** {@return the swap chain that the device was made with} */
    public BackBuffers swapChain() {
        return swapChain;
    }

    /** Replaces the buffers of that swap chain, and draws into them. */
    public void resize(PresentParameters parameters) {
        swapChain.reset(parameters);
        memory.journal.resize(parameters.width(), parameters.height());
        bindChain(parameters);
        core.setDepthBuffer(depthBuffer());
    }

    /** {@return another swap chain} */
    public BackBuffers createSwapChain(PresentParameters parameters, FrameSink sink) {
        return core.own(new BackBuffers(memory, parameters, sink, false));
    }

    /** {@return a texture, whose content the device owns if its usage is to be drawn into} */
    public MipChain createTexture(
            int width, int height, Layers layers, int levels, int usage, Format format, Pool pool) {
        MipChain texture = MipChain.create(width, height, layers, levels, usage, format, pool);
        if ((usage & (Usage.RENDERTARGET | Usage.DEPTHSTENCIL)) != 0) {
            memory.attach(texture, 1);
        }
        if (pool == Pool.MANAGED) {
            managed.add(texture);
        }
        return core.own(texture);
    }

    /** {@return a render target, or with a depth format a depth surface, that is no level of a texture} */
    public Level createSurface(int width, int height, Format format, int samples, boolean lockable) {
        Level image = memory.createSurface(width, height, format, samples, lockable);
        core.own(image.container());
        return image;
    }

    /** {@return the render target of an index, or null} */
    public @Nullable Level color(int index) {
        return colors[checkIndex(index)];
    }

    /** Binds a render target, or for any index but 0 none. */
    public void setColor(int index, @Nullable Level target) {
        check(target != null || index != 0, "render target 0 cannot be unset");
        if (target != null) {
            target.container().checkUsableBy(memory);
            check(target.isRenderTarget(), "the surface is no render target");
        }
        attachments = Objects.equals(color(index), target) ? attachments : null;
        colors[index] = target;
    }

    /** {@return the depth surface, or null} */
    public @Nullable Level depth() {
        return depth;
    }

    /** Binds a depth surface, or none. */
    public void setDepth(@Nullable Level surface) {
        if (surface != null) {
            surface.container().checkUsableBy(memory);
            check(surface.format().isDepth(), "the surface is no depth surface");
        }
        attachments = Objects.equals(depth, surface) ? attachments : null;
        depth = surface;
        core.setDepthBuffer(depthBuffer());
    }

    @Override
    public boolean isBlendable() {
        return DeviceCaps.checkSurfaceFormat(Usage.QUERY_POSTPIXELSHADER_BLENDING, first().format());
    }

    @Override
    public Rect bounds() {
        return first().bounds();
    }

    /** Clears the parts of rectangles, or for none of everything, that are inside the viewport, and the scissor if that is on. */
    public void clear(List<Rect> rects, int flags, int argb, float z, int stencil) {
        check(
                depth != null || (flags & (Clear.ZBUFFER | Clear.STENCIL)) == 0,
                "the device does not have a depth surface to clear");
        int aspects = flags
                & depthBuffer().clearFlags()
                & (isDepthAlone() ? ~Clear.TARGET : -1); // programs clear a stencil that their format lacks
        if (aspects == 0) {
            return;
        }
        Attachments attached = attachments();
        State state = core.settings().values();
        int written =
                state.isOn(RenderState.SRGBWRITEENABLE) && first().format().hasChannels() ? toSrgb(argb) : argb;
        var whole = new Clear(state, aspects, written, z, stencil);
        for (Level odd : (aspects & Clear.TARGET) == 0 ? List.<Level>of() : oddSized) {
            parts(whole, rects, odd.bounds(), (part, _) -> memory.painter.fill(odd.target().plane, part, written));
        }
        parts(whole, rects, attached.bounds(), (part, isWhole) -> memory.painter.clear(attached, whole, part, isWhole));
        Level tested = depth;
        if (tested != null) { // a viewport that overhangs the target reaches on into a larger depth surface
            parts(whole, rects, tested.bounds(), (part, _) -> {
                if (!part.intersect(attached.bounds()).equals(part)) {
                    memory.painter.clear(tested.container().drawn().depth(), whole, part);
                }
            });
        }
    }

    private static int toSrgb(int argb) {
        int encoded = argb & 0xFF000000;
        for (int shift = 0; shift < 24; shift += Byte.SIZE) {
            encoded |= Math.round(0xFF * Srgb.encode((argb >> shift & 0xFF) / 255f)) << shift;
        }
        return encoded;
    }

    /** Hands over what a clear reaches of each rectangle, or for none of all, and whether that is all it could. */
    private static void parts(Clear whole, List<Rect> rects, Rect target, BiConsumer<Rect, Boolean> action) {
        for (Rect area : whole.areas(target.width(), target.height())) {
            for (Rect rect : rects.isEmpty() ? List.of(target) : rects) {
                Rect part = rect.intersect(area);
                if (!part.isEmpty()) {
                    action.accept(part, part.equals(area));
                }
            }
        }
    }

    @Override
    public void add(Draw draw) {
        if (Instancing.of(draw.state()) == Instancing.DATA) {
            drawing.setInstances(draw);
            return;
        }
        Attachments attached = attachments();
        if (first().format() == Format.NULL) {
            draw = draw.withState(masked.load(draw.state())
                    .set(RenderState.COLORWRITEENABLE, 0)
                    .build());
        }
        Draw lowered = hidesAlpha ? opaqueBlending.lower(draw) : draw;
        int samplers = core.settings().drawnSamplers();
        try {
            Map<Sampling, DrawnSurface> sampled = samplers == 0 ? Map.of() : sampled(draw, samplers);
            if (!sampled.isEmpty() && !testsDepth(draw.state()) && isSampled(depth, sampled)) {
                attached = attached.withoutDepth();
            }
            if (oddSized.isEmpty()) {
                drawing.draw(lowered, attached, sampled);
            } else {
                drawing.drawAcrossSizes(lowered, attached, planes(_ -> true), sampled);
            }
        } catch (RenderException e) {
            throw VideoMemory.refusal(e);
        }
    }

    /** Ends the frame of a swap chain, which shows a part of the back buffer in a part of the window; null means all. */
    public void present(BackBuffers chain, @Nullable Rect from, @Nullable Rect to, Cursor cursor) {
        chain.getBackBuffer().container().checkUsableBy(memory);
        chain.present(from, to, cursor);
    }

    /** Renders with another kind of renderer than the software one. */
    public void renderWith(RendererProvider provider) {
        memory.journal.renderWith(provider);
    }

    /** {@return the memory that the commands since the last frame hold} */
    public long unfinishedBytes() {
        return memory.journal.unfinishedBytes();
    }

    /** Takes all MANAGED textures off the device. */
    public void evictManaged() {
        managed.forEach(MipChain::evict);
    }

    /** Frees the renderer, if one was opened. */
    public void close() {
        memory.journal.close();
    }

    /** Programs leave textures bound that no stage or shader reads, and those must not count as used. */
    private Map<Sampling, DrawnSurface> sampled(Draw draw, int samplers) {
        Map<Integer, Surface> bound = new HashMap<>();
        for (int rest = samplers; rest != 0; rest &= rest - 1) {
            int sampler = Integer.numberOfTrailingZeros(rest);
            bound.put(sampler, texture(sampler).isDrawn() ? texture(sampler).drawn().surface : Drawing.STAND_IN);
        }
        Map<Sampling, DrawnSurface> used = new LinkedHashMap<>();
        for (Sampling sampling : drawing.samplers(draw, bound)) {
            if (bound.containsKey(sampling.sampler())) {
                MipChain texture = texture(sampling.sampler());
                String obstacle = texture.obstacle();
                if (obstacle != null) {
                    throw D3dException.unavailable(obstacle);
                }

                check(texture.drawn().memory.equals(memory), "the surface is another device's");
                if (texture.isAutomatic() && sampling.mip() != TextureFilter.NONE) {
                    texture.drawn().refreshMips();
                }
                boolean tested = depth != null && depth.container().equals(texture) && testsDepth(draw.state());
                used.put(sampling, texture.drawn().forSampling(tested));
            }
        }
        return used;
    }

    private static boolean testsDepth(State state) {
        return state.isOn(RenderState.ZENABLE) || state.isOn(RenderState.STENCILENABLE);
    }

    private boolean isSampled(@Nullable Level image, Map<Sampling, DrawnSurface> sampled) {
        return image != null
                && sampled.keySet().stream()
                        .anyMatch(each -> texture(each.sampler()).equals(image.container()));
    }

    private MipChain texture(int sampler) {
        return Objects.requireNonNull(core.settings().texture(sampler));
    }

    private Attachments attachments() {
        if (attachments == null) {
            oddSized = Stream.of(colors)
                    .<Level>flatMap(Stream::ofNullable)
                    .filter(color -> color.format() != Format.NULL && !fitsFirst(color))
                    .toList();
            attachments = new Attachments(
                    isDepthAlone() ? List.of(standInForNull()) : planes(this::fitsFirst),
                    depth == null ? null : depth.container().drawn().depth());
            hidesAlpha = first().target().hidesAlpha();
        }
        return attachments;
    }

    private boolean isDepthAlone() {
        return depth != null && Stream.of(colors).allMatch(color -> color == null || color.format() == Format.NULL);
    }

    /** A NULL target of any size lets draws reach all of the depth surface. */
    private Plane standInForNull() {
        Level like = Objects.requireNonNull(depth);
        return memory.painter.blank(like.bounds(), like.samples());
    }

    private boolean fitsFirst(Level color) {
        return color.bounds().equals(bounds()) && color.samples() == first().samples();
    }

    /** Returns some of the render targets by index. One that is bound twice counts the first time. */
    private List<@Nullable Plane> planes(Predicate<Level> wanted) {
        List<@Nullable Plane> planes = new ArrayList<>();
        for (Level color : colors) {
            boolean counts = color != null
                    && (planes.isEmpty() || color.format() != Format.NULL)
                    && wanted.test(color)
                    && !planes.contains(color.target().plane);
            planes.add(color != null && counts ? color.target().plane : null);
        }
        while (planes.getLast() == null) {
            planes.removeLast();
        }
        return planes;
    }

    private void bindChain(PresentParameters parameters) {
        if (automaticDepth != null) {
            automaticDepth.container().retire();
        }
        Format format = parameters.depthFormat();
        automaticDepth = format == null ? null : memory.createForChain(parameters, format, true);
        depth = automaticDepth;
        Arrays.fill(colors, null);
        colors[0] = swapChain.getBackBuffer();
        attachments = null;
    }

    private Level first() {
        return Objects.requireNonNull(colors[0]);
    }

    private DepthBuffer depthBuffer() {
        return depth == null ? DepthBuffer.NONE : depth.format().depthBuffer();
    }

    private static int checkIndex(int index) {
        check(index >= 0 && index < Targets.MAX_COLORS, "there are 4 render targets");
        return index;
    }
}
