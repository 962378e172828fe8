package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.passes.HostVertices;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.render.bytecode.Assembler;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.Pipelines;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Does the work of {@code ProcessVertices} with the vertex stage that renderers run. */
public final class VertexProcessor {
    private static final int[] COLOR_BYTES = {2, 1, 0, 3};
    private static final Targets UNCLAMPED =
            new Targets(List.of(new Surface(1, SurfaceFormat.A32B32G32R32F, 1, 1).image()), null);

    private final Pipelines<Pipeline> pipelines = HostVertices.pipelines();
    private final StateBuilder states = State.builder();
    private final Map<Semantic, Blob> readers = new HashMap<>();

    /** Makes one that has compiled nothing. */
    public VertexProcessor() {}

    /**
     * Processes the vertices of a draw.
     *
     * @param points the vertices and the state
     * @param target the render target's pixels
     * @param parts what to write
     * @param copies whether texture coordinates are written that fixed function only passes on
     * @param destination the buffer to write to
     * @param firstWritten the first of its vertices that is written
     */
    public void process(
            Draw points,
            Rect target,
            List<VertexElement> parts,
            boolean copies,
            VertexBuffer destination,
            int firstWritten) {
        int stride = parts.stream()
                .mapToInt(part -> part.offset() + part.type().bytes())
                .max()
                .orElse(0);
        long start = Integer.toUnsignedLong(firstWritten) * stride;
        check(start + (long) points.vertexCount() * stride <= destination.size(), "the vertices do not fit the buffer");
        State state = points.state();
        Viewport viewport = state.viewport(target.width(), target.height());
        Map<VertexElement, HostVertices> stages = new LinkedHashMap<>();
        parts.stream()
                .filter(part -> copies || !isPassedOn(part, state))
                .forEach(part -> stages.put(part, stage(points, part, target)));
        ByteBuffer out = destination.lock((int) start, 0, 0);
        stages.forEach((part, stage) -> {
            Semantic semantic = semantic(part);
            for (int vertex = 0; vertex < points.vertexCount(); vertex++) {
                stage.run(vertex);
                float[] value = isFixed(semantic) ? stage.read(semantic, new float[4]) : stage.shade();
                put(
                        out,
                        vertex * stride + part.offset(),
                        part.type(),
                        isPosition(part) ? onScreen(value, viewport) : value);
            }
        });
        destination.unlock();
    }

    /** Returns the program of one part. Its pixel shader passes the part on, since linking keeps only what is read. */
    private HostVertices stage(Draw points, VertexElement part, Rect target) {
        if (part.type() != DeclType.D3DCOLOR
                && part.type() != DeclType.floats(part.type().components())) {
            throw D3dException.unsupported(
                    "processing vertices into " + part.type().d3dName());
        }
        Blob reader = readers.computeIfAbsent(
                isFixed(semantic(part)) ? Semantic.texcoord(0) : semantic(part),
                read -> Assembler.assemble("ps_3_0\ndcl_%s v0\nmov oC0, v0"
                        .formatted(read.toString().toLowerCase(Locale.ROOT))));
        Draw draw = points.withState(states.load(points.state())
                .pixelShader(reader)
                .targets(UNCLAMPED)
                .set(RenderState.ALPHABLENDENABLE, false)
                .build());
        Pipeline pipeline = pipelines.of(draw);
        if (!pipeline.program().vertex().samplers().isEmpty()) {
            throw D3dException.unsupported("processing vertices with a shader that samples a texture");
        }
        return new HostVertices(draw, pipeline, target);
    }

    /** Returns whether an output goes to the rasterizer, and not to the pixel stage. */
    private static boolean isFixed(Semantic output) {
        return output.equals(Semantic.POSITION) || output.equals(Semantic.POINT_SIZE);
    }

    private static boolean isPosition(VertexElement part) {
        return part.index() == 0 && (part.usage() == DeclUsage.POSITION || part.usage() == DeclUsage.POSITIONT);
    }

    private static boolean isPassedOn(VertexElement part, State state) {
        return part.usage() == DeclUsage.TEXCOORD
                && state.vertexShader() == null
                && part.index() < State.STAGES
                && state.get(part.index(), StageState.TEXCOORDINDEX) == part.index()
                && state.get(part.index(), StageState.TEXTURETRANSFORMFLAGS) == 0;
    }

    private static Semantic semantic(VertexElement part) {
        return isPosition(part)
                ? Semantic.POSITION
                : new Semantic(Semantic.Usage.valueOf(part.usage().name()), part.index());
    }

    private static float[] onScreen(float[] clip, Viewport viewport) {
        float rhw = 1 / clip[3];
        return new float[] {
            viewport.x() + (1 + clip[0] * rhw) * viewport.width() / 2,
            viewport.y() + (1 - clip[1] * rhw) * viewport.height() / 2,
            viewport.minZ() + clip[2] * rhw * (viewport.maxZ() - viewport.minZ()),
            rhw
        };
    }

    private static void put(ByteBuffer out, int at, DeclType type, float[] value) {
        for (int i = 0; i < type.components(); i++) {
            if (type == DeclType.D3DCOLOR) {
                out.put(at + COLOR_BYTES[i], (byte) Math.clamp(Math.round(value[i] * 0xFF), 0, 0xFF));
            } else {
                out.putFloat(at + Float.BYTES * i, value[i]);
            }
        }
    }
}
