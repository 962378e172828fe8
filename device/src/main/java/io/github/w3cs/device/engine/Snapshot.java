package io.github.w3cs.device.engine;

import io.github.w3cs.device.core.Shader;
import io.github.w3cs.device.core.StreamSource;
import io.github.w3cs.device.core.VertexDeclaration;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Viewport;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All of some {@link Settings} at one moment. It shares their tables, so thousands of state blocks cost little. */
record Snapshot(
        State values,
        Map<Integer, Light> lights,
        Set<Integer> lightsOn,
        Viewport viewport,
        Rect scissor,
        List<@Nullable MipChain> textures,
        List<StreamSource> streams,
        List<Integer> frequencies,
        @Nullable ShadowIndices indices,
        int fvf,
        @Nullable VertexDeclaration declaration,
        @Nullable Shader vertexShader,
        @Nullable Shader pixelShader,
        Map<Integer, Integer> locals) {}
