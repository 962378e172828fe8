package io.github.w3cs.bench;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Texture;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fixed-function scene as the calls that a game would make. Geometry that several frames draw is in static buffers; the
 * rest is written to dynamic buffers, with a lock for each draw.
 */
final class SceneCalls {
    private static final int RING_BYTES = 4 << 20;

    /** Makes the resources, and draws each frame once. */
    final List<Call> opening;

    /** Draws each frame, starting from the state and the textures that the last one leaves. */
    final List<Call> loop;

    private final Map<Blob, Integer> framesDrawnIn = new HashMap<>();
    private final Map<Content, Integer> buffers = new HashMap<>();
    private final Map<Integer, Integer> textures = new HashMap<>();
    private final Map<Integer, Texture> texels = new HashMap<>();
    private final Map<Integer, Integer> ringEnds = new HashMap<>();
    private final List<Call> calls = new ArrayList<>();
    private State state = State.DEFAULT;
    private int resources;

    /** What a buffer holds. A ring has no one blob, and vertices have no format. */
    private record Content(@Nullable Blob blob, @Nullable IndexFormat format) {}

    private record Place(int buffer, int offset) {}

    SceneCalls(List<Frame> scene) {
        for (Frame frame : scene) {
            frame.draws().stream()
                    .flatMap(draw -> Stream.concat(
                            Stream.of(draw.vertices()),
                            Stream.ofNullable(draw.indices()).map(Indices::blob)))
                    .distinct()
                    .forEach(blob -> framesDrawnIn.merge(blob, 1, Integer::sum));
        }
        opening = pass(scene);
        loop = pass(scene);
    }

    private List<Call> pass(List<Frame> scene) {
        calls.clear();
        ringEnds.clear();
        scene.forEach(this::add);
        return List.copyOf(calls);
    }

    private void add(Frame frame) {
        calls.add(new Call.BeginScene());
        for (Command command : frame.commands()) {
            setState(command.state());
            bindTextures(command.state());
            state = command.state();
            switch (command) {
                case Clear clear -> calls.add(new Call.ClearTargets(clear));
                case Draw draw -> draw(draw);
                default -> throw new UnsupportedOperationException("surfaces and queries are not supported");
            }
        }
        calls.add(new Call.Present());
    }

    private void setState(State next) {
        for (StateKind kind : StateKind.values()) {
            StateTable before = state.table(kind);
            StateTable after = next.table(kind);
            for (int entry = 0; !before.equals(after) && entry < after.size(); entry++) {
                int old = before.find(after.slot(entry));
                if (old < 0 || !after.sameEntry(entry, before, old)) {
                    calls.add(new Call.SetState(next, after, entry));
                }
            }
        }
    }

    private void bindTextures(State next) {
        for (int stage = 0; stage < Math.max(state.boundStages(), next.boundStages()); stage++) {
            Texture wanted = next.texture(stage);
            calls.add(new Call.SetTexture(stage, wanted == null ? 0 : upload(wanted)));
        }
    }

    private int upload(Texture wanted) {
        int texture = textures.getOrDefault(wanted.id(), 0);
        Texture held = texels.get(texture);
        if (held == null || !held.hasShapeOf(wanted)) {
            texture = ++resources;
            textures.put(wanted.id(), texture);
            calls.add(new Call.CreateTexture(texture, wanted));
        }
        if (!wanted.equals(texels.put(texture, wanted))) {
            calls.add(new Call.Upload(texture, wanted));
        }
        return texture;
    }

    private void draw(Draw draw) {
        Place vertices = place(draw.vertices(), null);
        int stride = draw.layout().stride();
        calls.add(new Call.SetVertices(
                vertices.buffer, vertices.offset, stride, draw.layout().fvf()));
        Indices order = draw.indices();
        Place indices = order == null ? new Place(0, 0) : place(order.blob(), order.format());
        calls.add(new Call.DrawPrimitives(
                draw.primitive(),
                draw.primitiveCount(),
                indices.buffer,
                order == null ? 0 : indices.offset / order.format().bytes(),
                draw.minVertex(),
                draw.vertices().size() / stride));
    }

    private Place place(Blob blob, @Nullable IndexFormat format) {
        boolean isStatic = blob.size() > 0 && framesDrawnIn.getOrDefault(blob, 0) > 1;
        int buffer = buffers.computeIfAbsent(new Content(isStatic ? blob : null, format), _ -> {
            calls.add(new Call.CreateBuffer(++resources, isStatic ? blob.size() : RING_BYTES, !isStatic, format));
            if (isStatic) {
                calls.add(new Call.Fill(resources, 0, 0, blob));
            }
            return resources;
        });
        if (isStatic) {
            return new Place(buffer, 0);
        }
        int end = ringEnds.getOrDefault(buffer, 0);
        int start = end + blob.size() > RING_BYTES ? 0 : end;
        ringEnds.put(buffer, start + blob.size());
        calls.add(new Call.Fill(buffer, start, start == 0 ? Lock.DISCARD : Lock.NOOVERWRITE, blob));
        return new Place(buffer, start);
    }
}
