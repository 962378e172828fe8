package io.github.w3cs.render.webgpu;

import static io.github.w3cs.render.webgpu.Json.handle;
import static io.github.w3cs.render.webgpu.Json.json;
import static io.github.w3cs.render.webgpu.Json.object;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.render.gpu.plan.DrawCall;
import io.github.w3cs.render.gpu.plan.GpuDevice;
import io.github.w3cs.render.gpu.plan.GpuPipeline;
import io.github.w3cs.render.gpu.plan.GpuProgram;
import io.github.w3cs.render.gpu.plan.GpuSampler;
import io.github.w3cs.render.gpu.plan.TextureImage;
import io.github.w3cs.render.pipeline.BlendState;
import io.github.w3cs.render.pipeline.DepthStencilState;
import io.github.w3cs.render.pipeline.TargetFormats;
import io.github.w3cs.render.pipeline.VertexAttribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The descriptors of buffers, bind groups and pipelines. */
final class Descriptors {

    private static final int VERTEX_STAGE = 1;
    private static final int FRAGMENT_STAGE = 2;

    private static final int BUFFER_COPY_DST = 0x08;
    private static final int INDEX_BUFFER = 0x10;
    private static final int VERTEX_BUFFER = 0x20;
    private static final int UNIFORM_BUFFER = 0x40;
    private static final int LAST_LOD = 32;
    /** Rounds to level 0, but is above 0 so that a minified texture still takes its own filter. */
    private static final double FIRST_LEVEL_ONLY = 0.25;

    private Descriptors() {}

    static String buffer(GpuDevice.Buffer kind, int size) {
        int usage = switch (kind) {
            case VERTICES -> VERTEX_BUFFER;
            case INDICES -> INDEX_BUFFER;
            case UNIFORMS -> UNIFORM_BUFFER;
        };
        return json("$", "createBuffer", "size", size, "usage", usage | BUFFER_COPY_DST);
    }

    static String uniformGroup(int buffer) {
        Object range = object("buffer", handle(buffer), "size", DrawCall.MAX_UNIFORM_BYTES);
        return json(
                "$",
                "createBindGroup",
                "layout",
                uniformLayout(),
                "entries",
                List.of(object("binding", 0, "resource", range)));
    }

    static String textureGroup(GpuPipeline pipeline, List<Integer> textures) {
        List<Object> entries = new ArrayList<>();
        pipeline.program().units().keySet().forEach(unit -> {
            entries.add(object("binding", 2 * unit, "resource", handle(textures.get(unit))));
            entries.add(object(
                    "binding",
                    2 * unit + 1,
                    "resource",
                    sampler(pipeline.samplers().get(unit))));
        });
        return json("$", "createBindGroup", "layout", textureLayout(pipeline), "entries", entries);
    }

    static String pipeline(GpuPipeline pipeline, int stride, int instanceStride) {
        GpuProgram program = pipeline.program();
        Object module = object("$", "createShaderModule", "code", new Wgsl(program).module());
        List<Object> buffers = new ArrayList<>(List.of(vertexBuffer(pipeline, stride, false)));
        if (instanceStride != 0) {
            buffers.add(vertexBuffer(pipeline, instanceStride, true));
        }
        TargetFormats targets = pipeline.targets();
        List<Object> colors = IntStream.range(0, targets.colors().size())
                .mapToObj(i -> target(pipeline, i))
                .toList();
        Map<String, Object> descriptor = object(
                "$",
                "createRenderPipeline",
                "layout",
                object(
                        "$",
                        "createPipelineLayout",
                        "bindGroupLayouts",
                        List.of(uniformLayout(), textureLayout(pipeline))),
                "vertex",
                object("module", module, "buffers", buffers),
                "primitive",
                object("frontFace", "cw", "cullMode", Names.of(pipeline.cull())),
                "multisample",
                object(
                        "count",
                        SurfaceDescriptors.samples(targets.samples()),
                        "alphaToCoverageEnabled",
                        pipeline.blend().alphaToCoverage()),
                "fragment",
                object("module", module, "targets", colors));
        if (targets.depth() != null) {
            descriptor.put("depthStencil", depthStencil(pipeline.depthStencil()));
        }
        return json(descriptor);
    }

    private static Object vertexBuffer(GpuPipeline pipeline, int stride, boolean perInstance) {
        List<Object> attributes = new ArrayList<>();
        for (int location = 0; location < pipeline.attributes().size(); location++) {
            VertexAttribute attribute = pipeline.attributes().get(location);
            if (attribute.perInstance() == perInstance) {
                attributes.add(object(
                        "shaderLocation",
                        location,
                        "offset",
                        attribute.offset(),
                        "format",
                        Names.of(attribute.format())));
            }
        }
        return object("arrayStride", stride, "stepMode", perInstance ? "instance" : "vertex", "attributes", attributes);
    }

    private static Object depthStencil(DepthStencilState tests) {
        Map<String, Object> state = object(
                "format",
                Names.of(TextureImage.Storage.DEPTH_STENCIL),
                "depthWriteEnabled",
                tests.depthWrite(),
                "depthCompare",
                Names.of(tests.depthTest()));
        DepthStencilState.Stencil stencil = tests.stencil();
        if (stencil != null) {
            state.putAll(object(
                    "stencilFront",
                    face(stencil.clockwise()),
                    "stencilBack",
                    face(stencil.counterClockwise()),
                    "stencilReadMask",
                    stencil.readMask(),
                    "stencilWriteMask",
                    stencil.writeMask()));
        }
        return state;
    }

    private static Object face(DepthStencilState.Face face) {
        return object(
                "compare",
                Names.of(face.test()),
                "failOp",
                Names.of(face.fail()),
                "depthFailOp",
                Names.of(face.depthFail()),
                "passOp",
                Names.of(face.pass()));
    }

    private static Object target(GpuPipeline pipeline, int index) {
        BlendState blend = pipeline.blend();
        Map<String, Object> target = object(
                "format",
                Names.of(pipeline.targets().colors().get(index), blend.srgb()),
                "writeMask",
                blend.writeMasks().get(index));
        if (blend.enabled()) {
            target.put("blend", object("color", equation(blend.color()), "alpha", equation(blend.alpha())));
        }
        return target;
    }

    private static Object equation(BlendState.Equation equation) {
        return object(
                "operation",
                Names.of(equation.op()),
                "srcFactor",
                Names.of(equation.source()),
                "dstFactor",
                Names.of(equation.destination()));
    }

    /** WebGPU filters anisotropically only when every filter is linear. */
    private static Object sampler(GpuSampler sampler) {
        boolean anisotropic = sampler.anisotropy() > 1;
        return object(
                "$", "createSampler",
                "addressModeU", Names.of(sampler.address().get(0)),
                "addressModeV", Names.of(sampler.address().get(1)),
                "addressModeW", Names.of(sampler.address().get(2)),
                "magFilter", filter(anisotropic || sampler.magLinear()),
                "minFilter", filter(anisotropic || sampler.minLinear()),
                "mipmapFilter", filter(anisotropic || sampler.mip() == TextureFilter.LINEAR),
                "lodMinClamp", sampler.minLod(),
                "lodMaxClamp", sampler.mip() != TextureFilter.NONE ? LAST_LOD : anisotropic ? 0 : FIRST_LEVEL_ONLY,
                "maxAnisotropy", sampler.anisotropy());
    }

    private static Object uniformLayout() {
        Object entry = object(
                "binding", 0, "visibility", VERTEX_STAGE | FRAGMENT_STAGE, "buffer", object("hasDynamicOffset", true));
        return object("$", "createBindGroupLayout", "entries", List.of(entry));
    }

    private static Object textureLayout(GpuPipeline pipeline) {
        GpuProgram program = pipeline.program();
        List<Object> entries = new ArrayList<>();
        program.units().forEach((unit, shape) -> {
            int stage = program.shaders().vertex().samplers().contains(unit) ? VERTEX_STAGE : FRAGMENT_STAGE;
            // Depth can be bound only where nothing is filtered.
            boolean filters = pipeline.samplers().get(unit).filters();
            Object texture =
                    object("viewDimension", Names.of(shape), "sampleType", filters ? "float" : "unfilterable-float");
            entries.add(object("binding", 2 * unit, "visibility", stage, "texture", texture));
            entries.add(object(
                    "binding",
                    2 * unit + 1,
                    "visibility",
                    stage,
                    "sampler",
                    object("type", filters ? "filtering" : "non-filtering")));
        });
        return object("$", "createBindGroupLayout", "entries", entries);
    }

    private static String filter(boolean linear) {
        return linear ? "linear" : "nearest";
    }
}
