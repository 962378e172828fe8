package io.github.w3cs.render.webgpu;

import io.github.w3cs.frame.Color;
import io.github.w3cs.render.gpu.plan.DrawCall;
import io.github.w3cs.render.gpu.plan.GpuPipeline;
import io.github.w3cs.render.gpu.plan.ResourceCache;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A pipeline with the WebGPU objects that it last needed. */
final class WebGpuPipeline {
    private static final int REMEMBERED_GROUPS = 1024;

    final GpuPipeline state;
    final Color blendConstant;

    private final ResourceCache<String> pipelines;
    private final ResourceCache<String> groups;
    private final Map<Integer, ResourceCache.Entry<String>> byStride = new HashMap<>();
    private final Map<List<Integer>, ResourceCache.Entry<String>> byTextures = new HashMap<>();

    WebGpuPipeline(GpuPipeline state, ResourceCache<String> pipelines, ResourceCache<String> groups) {
        this.state = state;
        this.pipelines = pipelines;
        this.groups = groups;
        blendConstant = Color.ofArgb(state.blend().factor());
    }

    int pipeline(int stride, int instanceStride) {
        return byStride.compute(
                        instanceStride << Short.SIZE | stride,
                        (_, known) -> known == null
                                ? pipelines.get(Descriptors.pipeline(state, stride, instanceStride))
                                : known.renewed())
                .handle();
    }

    /** A texture's handle is never used again, so a group that is found here names only live textures. */
    int textureGroup(DrawCall call) {
        List<Integer> textures = new ArrayList<>(state.samplers().size());
        for (int unit = 0; unit < state.samplers().size(); unit++) {
            textures.add(call.texture(unit));
        }
        if (byTextures.size() == REMEMBERED_GROUPS) {
            byTextures.clear();
        }
        return byTextures
                .compute(
                        textures,
                        (key, known) ->
                                known == null ? groups.get(Descriptors.textureGroup(state, key)) : known.renewed())
                .handle();
    }
}
