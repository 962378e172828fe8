package io.github.w3cs.render.webgpu;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.gpu.plan.DrawCall;
import io.github.w3cs.render.gpu.plan.GpuDevice;
import io.github.w3cs.render.gpu.plan.GpuPipeline;
import io.github.w3cs.render.gpu.plan.ResourceCache;
import io.github.w3cs.render.gpu.plan.TextureImage;
import io.github.w3cs.render.pipeline.DepthStencilState;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.PixelLayout;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** A WebGPU device. Each clear starts a new render pass, and the textures that draws bind are views. */
final class WebGpuDevice implements GpuDevice<WebGpuPipeline> {
    private static final int MAX_PIPELINES = 1024;
    private static final int MAX_GROUPS = 4096;
    private static final int GROUP_IDLE_FRAMES = 256;

    /** What a target of up to 8 bytes a pixel counts towards the limit, at most. */
    private static final int LEAST_PIXEL_BYTES = 8;

    private static final Clear NO_CLEAR = new Clear(State.DEFAULT, 0, 0, 0, 0);

    private final WebGpu gpu;
    private final Traits traits;
    private final ResourceCache<String> pipelines;
    private final ResourceCache<String> groups;
    private final Map<Buffer, Integer> buffers = new EnumMap<>(Buffer.class);
    private final Map<Surface, Stored> surfaces = new HashMap<>();
    private final Map<Integer, Integer> texturesOfViews = new HashMap<>();
    private final int maxPixelBytes;
    private final Pass pass = new Pass();
    private Clear passClear = NO_CLEAR;
    private Setup setup = new Setup(Targets.back(1, 1), false, Set.of());
    private int querySet;
    private int lastHandle;
    private int uniformGroup;

    /** The handles of a surface's texture, and of its views by whether they are sRGB. */
    private record Stored(int texture, Map<Boolean, Integer> views) {}

    WebGpuDevice(WebGpu gpu) {
        this.gpu = gpu;
        Set<Ability> abilities = EnumSet.of(
                Ability.ANISOTROPY,
                Ability.INSTANCING,
                Ability.FLOAT_TARGETS,
                Ability.MULTISAMPLED_HALVES,
                Ability.MULTISAMPLED_SRGB,
                Ability.SEPARATE_MASKS);
        Map.of(
                        Ability.DXT,
                        gpu.hasFeature("texture-compression-bc"),
                        Ability.FLOAT_FILTERING,
                        gpu.hasFeature("float32-filterable"),
                        Ability.FLOAT_BLENDING,
                        gpu.hasFeature("float32-blendable"),
                        Ability.QUERIES,
                        gpu.canWait())
                .forEach((ability, present) -> {
                    if (present) {
                        abilities.add(ability);
                    }
                });
        traits = new Traits(gpu.limit("maxTextureDimension2D"), gpu.limit("maxTextureDimension3D"), abilities);
        maxPixelBytes = gpu.limit("maxColorAttachmentBytesPerSample");
        Function<String, ResourceCache.Resource> create =
                descriptor -> new ResourceCache.Resource(replace(0, descriptor), 1);
        pipelines = new ResourceCache<>(MAX_PIPELINES, Integer.MAX_VALUE, create, gpu::release);
        groups = new ResourceCache<>(MAX_GROUPS, GROUP_IDLE_FRAMES, create, gpu::release);
    }

    @Override
    public Traits traits() {
        return traits;
    }

    @Override
    public void activate() {
        // A WebGPU device belongs to no thread.
    }

    @Override
    public void createSurface(Surface surface) {
        surfaces.computeIfAbsent(
                surface, _ -> new Stored(replace(0, SurfaceDescriptors.surface(surface)), new HashMap<>()));
    }

    @Override
    public void deleteSurface(Surface surface) {
        Stored stored = surfaces.remove(surface);
        if (stored != null) {
            stored.views().values().forEach(gpu::release);
            gpu.release(stored.texture());
        }
    }

    @Override
    public int textureOf(Surface surface, boolean srgb) {
        return stored(surface)
                .views()
                .computeIfAbsent(
                        srgb, _ -> replace(0, SurfaceDescriptors.sampledView(texture(surface), surface, srgb)));
    }

    @Override
    public int createQuery() {
        return replace(0, SurfaceDescriptors.querySet());
    }

    @Override
    public boolean anyPassed(int query) {
        return gpu.anyPassed(query);
    }

    @Override
    public void deleteQuery(int query) {
        gpu.release(query);
    }

    @Override
    public WebGpuPipeline compile(GpuPipeline pipeline) {
        int bytes = pipeline.targets().colors().stream()
                .mapToInt(format -> Math.max(
                        LEAST_PIXEL_BYTES,
                        format.sampleBytes() * (PixelLayout.of(format).kind() == PixelLayout.Kind.SHORT ? 2 : 1)))
                .sum();
        if (bytes > maxPixelBytes) {
            throw new RenderException(
                    Reason.LIMIT,
                    "the targets of a draw take " + bytes + " bytes a pixel: this renderer takes up to "
                            + maxPixelBytes);
        }
        return new WebGpuPipeline(pipeline, pipelines, groups);
    }

    @Override
    public int createTexture(TextureImage image) {
        int texture = replace(0, SurfaceDescriptors.texture(image));
        for (int level = 0; level < image.levels().size(); level++) {
            gpu.writeTexture(
                    SurfaceDescriptors.levelUpload(texture, image, level),
                    image.levels().get(level).backingArray());
        }
        int view = replace(0, SurfaceDescriptors.sampledView(texture, image.shape()));
        texturesOfViews.put(view, texture);
        return view;
    }

    @Override
    public void deleteTexture(int view) {
        gpu.release(view);
        gpu.release(Objects.requireNonNull(texturesOfViews.remove(view)));
    }

    @Override
    public void allocate(Buffer buffer, int size) {
        buffers.put(buffer, replace(handle(buffer), Descriptors.buffer(buffer, size)));
        if (buffer == Buffer.UNIFORMS) {
            uniformGroup = replace(uniformGroup, Descriptors.uniformGroup(handle(buffer)));
        }
    }

    @Override
    public void write(Buffer buffer, int offset, byte[] bytes, int length) {
        gpu.writeBuffer(handle(buffer), offset, bytes, length);
    }

    @Override
    public void beginPass(Setup newSetup, int query) {
        setup = newSetup;
        querySet = query;
    }

    @Override
    public void clear(int flags, int argb, float depth, int stencil) {
        endPass();
        passClear = new Clear(State.DEFAULT, flags, argb, depth, stencil);
    }

    @Override
    public void draw(WebGpuPipeline pipeline, DrawCall call) {

        pass.add(Pass.Command.PIPELINE, pipeline.pipeline(call.stride(), call.instanceStride()));
        pass.add(Pass.Command.UNIFORMS, uniformGroup, call.uniformOffset());
        pass.add(Pass.Command.TEXTURES, pipeline.textureGroup(call));
        pass.add(Pass.Command.VERTICES, handle(Buffer.VERTICES), call.vertexOffset());
        if (call.instanceStride() != 0) {
            pass.add(Pass.Command.INSTANCES, handle(Buffer.VERTICES), call.instanceOffset());
        }
        pass.add(Pass.Command.INDICES, handle(Buffer.INDICES));
        DrawArea area = call.area();
        pass.add(Pass.Command.SCISSOR, area.left(), area.top(), area.right() - area.left(), area.bottom() - area.top());
        pass.add(
                Pass.Command.VIEWPORT,
                setup.targets().width(),
                setup.targets().height(),
                call.minDepth(),
                call.maxDepth());
        DepthStencilState.Stencil stencil = pipeline.state.depthStencil().stencil();
        pass.add(Pass.Command.STENCIL_REFERENCE, stencil == null ? 0 : stencil.reference());
        Color constant = pipeline.blendConstant;
        pass.add(Pass.Command.BLEND_CONSTANT, constant.red(), constant.green(), constant.blue(), constant.alpha());
        pass.add(
                Pass.Command.DRAW, call.indexCount(), call.instances(), (double) call.indexOffset() / Integer.BYTES, 0);
    }

    @Override
    public void endPass() {
        if (!pass.isEmpty() || passClear.flags() != 0 || querySet != 0) {
            gpu.renderPass(SurfaceDescriptors.pass(setup, querySet, passClear, this::texture), pass.take());
        }
        passClear = NO_CLEAR;
    }

    @Override
    public void transfer(SurfaceImage source, SurfaceImage target) {
        if (source.surface().samples() == 1) {
            gpu.copyTexture(SurfaceDescriptors.copy(source, target, this::texture));
        } else {
            gpu.renderPass(SurfaceDescriptors.resolve(source, target, this::texture), new double[0]);
        }
    }

    @Override
    public void submit() {
        pipelines.endFrame();
        groups.endFrame();
        check();
    }

    @Override
    public void finish() {
        if (querySet == 0) {
            endPass(); // a query counts only one pass, so that cannot go in parts
        }
        gpu.finish();
        check();
    }

    @Override
    public void read(Surface surface, int[] words) {
        gpu.read(texture(surface), words);
        check();
    }

    @Override
    public void present(Surface surface) {
        gpu.present(texture(surface));
    }

    @Override
    public void close() {
        gpu.close();
    }

    private Stored stored(Surface surface) {
        return Objects.requireNonNull(surfaces.get(surface));
    }

    private int texture(Surface surface) {
        return stored(surface).texture();
    }

    private int handle(Buffer buffer) {
        return buffers.getOrDefault(buffer, 0);
    }

    /** {@return the handle of a new object, after releasing an old one unless that is 0} */
    private int replace(int old, String descriptor) {
        if (old != 0) {
            gpu.release(old);
        }
        gpu.create(++lastHandle, descriptor);
        return lastHandle;
    }

    /** WebGPU reports errors later, so in a page the frame that fails may come after the one at fault. */
    private void check() {
        String error = gpu.error();
        if (error != null) {
            throw new RenderException(Reason.DEVICE_LOST, "WebGPU: " + error);
        }
    }
}
