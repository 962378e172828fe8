package io.github.w3cs.bench;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.Buffer;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A scene as the calls that a game would make, worked out beforehand so that only the device is timed. Geometry that
 * several frames draw is in static buffers; the rest is written to dynamic buffers, with a lock for each draw.
 */
final class CallScript {
    private static final int RING_BYTES = 4 << 20;

    private final Device9 device;
    private final List<Runnable[]> frames = new ArrayList<>();
    private final Map<Blob, Integer> framesDrawnIn = new HashMap<>();
    private final Map<Blob, VertexBuffer> staticVertices = new HashMap<>();
    private final Map<Indices, IndexBuffer> staticIndices = new HashMap<>();
    private final Map<Integer, MipTexture> textures = new HashMap<>();
    private final Map<MipTexture, Texture> contents = new HashMap<>();
    private final VertexBuffer vertexRing;
    private final Map<IndexFormat, IndexBuffer> indexRings = new HashMap<>();
    private final Map<Buffer, Integer> ringEnds = new HashMap<>();
    private final List<Runnable> calls = new ArrayList<>();
    private State state = State.DEFAULT;

    CallScript(List<Frame> scene, FrameSink sink) {
        device = new Device9(
                new PresentParameters(scene.getFirst().width(), scene.getFirst().height()), sink);
        vertexRing = device.createVertexBuffer(RING_BYTES, Usage.DYNAMIC, 0, Pool.DEFAULT);
        for (IndexFormat format : IndexFormat.values()) {
            indexRings.put(format, device.createIndexBuffer(RING_BYTES, Usage.DYNAMIC, format, Pool.DEFAULT));
        }
        for (Frame frame : scene) {
            frame.draws().stream()
                    .flatMap(draw -> Stream.concat(
                            Stream.of(draw.vertices()),
                            Stream.ofNullable(draw.indices()).map(Indices::blob)))
                    .distinct()
                    .forEach(blob -> framesDrawnIn.merge(blob, 1, Integer::sum));
        }
        // The second pass is kept: it starts from the state and the textures that the last frame leaves.
        for (int pass = 0; pass < 2; pass++) {
            frames.clear();
            scene.forEach(this::add);
            play();
        }
    }

    /** Makes the calls of every frame. */
    void play() {
        for (Runnable[] frame : frames) {
            for (Runnable call : frame) {
                call.run();
            }
        }
    }

    int frames() {
        return frames.size();
    }

    private void add(Frame frame) {
        calls.add(device::beginScene);
        for (Command command : frame.commands()) {
            StateCalls.add(device, state, command.state(), calls);
            bindTextures(command.state());
            state = command.state();
            switch (command) {
                case Clear clear ->
                    calls.add(() -> device.clear(clear.flags(), clear.color(), clear.depth(), clear.stencil()));
                case Draw draw -> draw(draw);
                default -> throw new UnsupportedOperationException("surfaces and queries are not supported");
            }
        }
        calls.add(device::endScene);
        calls.add(device::present);
        frames.add(calls.toArray(Runnable[]::new));
        calls.clear();
    }

    private void bindTextures(State next) {
        for (int stage = 0; stage < Math.max(state.boundStages(), next.boundStages()); stage++) {
            Texture wanted = next.texture(stage);
            MipTexture texture = wanted == null ? null : upload(wanted);
            int at = stage;
            calls.add(() -> device.setTexture(at, texture));
        }
    }

    private MipTexture upload(Texture wanted) {
        MipTexture known = textures.get(wanted.id());
        Texture held = contents.get(known);
        MipTexture texture = known != null && held != null && held.hasShapeOf(wanted)
                ? known
                : device.createTexture(
                        wanted.width(),
                        wanted.height(),
                        wanted.levels().size(),
                        0,
                        Format.valueOf(wanted.format().name()),
                        Pool.MANAGED);
        textures.put(wanted.id(), texture);
        if (!wanted.equals(contents.put(texture, wanted))) {
            calls.add(() -> {
                for (int level = 0; level < wanted.levels().size(); level++) {
                    LockedRect locked = texture.level(level).lockRect(null, 0);
                    byte[] bytes = wanted.levels().get(level).backingArray();
                    int rowBytes = wanted.format().rowBytes(wanted.width(level));
                    for (int row = 0; row < bytes.length / rowBytes; row++) {
                        locked.bits().put(row * locked.pitch(), bytes, row * rowBytes, rowBytes);
                    }
                    texture.level(level).unlockRect();
                }
            });
        }
        return texture;
    }

    private void draw(Draw draw) {
        Blob content = draw.vertices();
        VertexBuffer vertices = isStatic(content)
                ? staticVertices.computeIfAbsent(
                        content,
                        _ -> fill(device.createVertexBuffer(content.size(), 0, 0, Pool.MANAGED), content, 0, 0))
                : vertexRing;
        int offset = isStatic(content) ? 0 : append(vertexRing, content);
        calls.add(() -> device.setFvf(draw.layout().fvf()));
        calls.add(
                () -> device.setStreamSource(0, vertices, offset, draw.layout().stride()));
        int primitives = draw.primitiveCount();
        Indices order = draw.indices();
        if (order == null) {
            calls.add(() -> device.drawPrimitive(draw.primitive(), 0, primitives));
            return;
        }
        IndexBuffer indices = isStatic(order.blob())
                ? staticIndices.computeIfAbsent(
                        order,
                        _ -> fill(
                                device.createIndexBuffer(order.blob().size(), 0, order.format(), Pool.MANAGED),
                                order.blob(),
                                0,
                                0))
                : Objects.requireNonNull(indexRings.get(order.format()));
        int start = isStatic(order.blob())
                ? 0
                : append(indices, order.blob()) / order.format().bytes();
        calls.add(() -> device.setIndices(indices));
        calls.add(() -> device.drawIndexedPrimitive(draw.primitive(), -draw.minVertex(), start, primitives));
    }

    private boolean isStatic(Blob content) {
        return content.size() > 0 && framesDrawnIn.getOrDefault(content, 0) > 1;
    }

    private int append(Buffer ring, Blob content) {
        int end = ringEnds.getOrDefault(ring, 0);
        int start = end + content.size() > RING_BYTES ? 0 : end;
        ringEnds.put(ring, start + content.size());
        calls.add(() -> fill(ring, content, start, start == 0 ? Lock.DISCARD : Lock.NOOVERWRITE));
        return start;
    }

    private static <B extends Buffer> B fill(B buffer, Blob content, int offset, int flags) {
        buffer.lock(offset, content.size(), flags).put(content.backingArray());
        buffer.unlock();
        return buffer;
    }
}
