package io.github.w3cs.bench;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.Buffer;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Texture;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** A scene's calls on the Java device, worked out beforehand so that only the device is timed. */
final class CallScript {
    private final Device9 device;
    private final Map<Integer, MipTexture> textures = new HashMap<>();
    private final Map<Integer, Buffer> buffers = new HashMap<>();
    private final Runnable[] loop;
    private final int frames;

    CallScript(List<Frame> scene, FrameSink sink) {
        device = new Device9(
                new PresentParameters(scene.getFirst().width(), scene.getFirst().height()), sink);
        frames = scene.size();
        SceneCalls calls = new SceneCalls(scene);
        calls.opening.forEach(call -> prepare(call).run());
        loop = calls.loop.stream().map(this::prepare).toArray(Runnable[]::new);
        play();
    }

    /** Makes the calls of every frame. */
    void play() {
        for (Runnable call : loop) {
            call.run();
        }
    }

    int frames() {
        return frames;
    }

    /** A resource is made at once, since later calls are bound to it. */
    private Runnable prepare(Call call) {
        return switch (call) {
            case Call.CreateTexture(int resource, Texture shape) -> {
                Format format = Format.valueOf(shape.format().name());
                textures.put(
                        resource,
                        device.createTexture(
                                shape.width(), shape.height(), shape.levels().size(), 0, format, Pool.MANAGED));
                yield () -> {};
            }
            case Call.CreateBuffer create -> {
                buffers.put(create.resource(), create(create));
                yield () -> {};
            }
            case Call.Upload(int resource, Texture content) ->
                with(Objects.requireNonNull(textures.get(resource)), texture -> upload(texture, content));
            case Call.Fill(int resource, int offset, int flags, Blob content) ->
                with(buffer(resource), buffer -> {
                    buffer.lock(offset, content.size(), flags).put(content.backingArray());
                    buffer.unlock();
                });
            case Call.SetState(State state, StateTable table, int entry) -> setState(state, table, entry);
            case Call.SetTexture(int stage, int resource) -> {
                MipTexture texture = textures.get(resource);
                yield () -> device.setTexture(stage, texture);
            }
            case Call.SetVertices(int resource, int offset, int stride, int fvf) ->
                with((VertexBuffer) buffer(resource), vertices -> {
                    device.setFvf(fvf);
                    device.setStreamSource(0, vertices, offset, stride);
                });
            case Call.ClearTargets(Clear clear) ->
                () -> device.clear(clear.flags(), clear.color(), clear.depth(), clear.stencil());
            case Call.DrawPrimitives draw
            when draw.indices() == 0 -> () -> device.drawPrimitive(draw.type(), 0, draw.count());
            case Call.DrawPrimitives draw ->
                with((IndexBuffer) buffer(draw.indices()), indices -> {
                    device.setIndices(indices);
                    device.drawIndexedPrimitive(draw.type(), -draw.minVertex(), draw.firstIndex(), draw.count());
                });
            case Call.BeginScene() -> device::beginScene;
            case Call.Present() ->
                () -> {
                    device.endScene();
                    device.present();
                };
        };
    }

    private Buffer buffer(int resource) {
        return Objects.requireNonNull(buffers.get(resource));
    }

    private Buffer create(Call.CreateBuffer call) {
        int usage = call.dynamic() ? Usage.DYNAMIC : 0;
        Pool pool = call.dynamic() ? Pool.DEFAULT : Pool.MANAGED;
        IndexFormat format = call.format();
        return format == null
                ? device.createVertexBuffer(call.bytes(), usage, 0, pool)
                : device.createIndexBuffer(call.bytes(), usage, format, pool);
    }

    private static void upload(MipTexture texture, Texture content) {
        for (int level = 0; level < content.levels().size(); level++) {
            LockedRect locked = texture.level(level).lockRect(null, 0);
            byte[] bytes = content.levels().get(level).backingArray();
            int rowBytes = content.format().rowBytes(content.width(level));
            for (int row = 0; row < bytes.length / rowBytes; row++) {
                locked.bits().put(row * locked.pitch(), bytes, row * rowBytes, rowBytes);
            }
            texture.level(level).unlockRect();
        }
    }

    private Runnable setState(State state, StateTable table, int entry) {
        int unit = table.kind().unit(table.slot(entry));
        int id = table.kind().id(table.slot(entry));
        int word = table.word(entry, 0);
        return switch (table.kind()) {
            case RENDER -> () -> device.setRenderState(id, word);
            case STAGE -> () -> device.setTextureStageState(unit, id, word);
            case SAMPLER ->
                with(
                        Objects.requireNonNull(D3dValue.find(SamplerState.values(), id)),
                        name -> device.setSamplerState(unit, name, word));
            case TRANSFORM, WORLD ->
                with(state.transform(id, new float[16]), matrix -> device.setTransform(id, matrix));
            case MATERIAL -> with(state.material(), device::setMaterial);
            case LIGHT -> with(state.light(id), light -> device.setLight(id, light));
            case LIGHT_ENABLE -> () -> device.lightEnable(id, word != 0);
            case VIEWPORT -> with(state.viewport(1, 1), device::setViewport);
            case SCISSOR -> with(state.scissor(1, 1), device::setScissorRect);
            default -> throw new IllegalArgumentException("the device benchmark takes fixed-function scenes only");
        };
    }

    private static <T> Runnable with(T argument, Consumer<T> call) {
        return () -> call.accept(argument);
    }
}
