package io.github.w3cs.binding;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.device.core.DepthBuffer;
import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.frame.Rect;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Replays the calls that make, choose, clear and read render targets and depth surfaces, and those of queries. */
final class TargetCalls {
    private static final String TARGET = "target ";
    private static final String DEPTH = "depth";

    private final ComObjects objects;

    TargetCalls(ComObjects objects) {
        this.objects = objects;
    }

    void addTo(CallTable table) {
        addSurfaces(table);
        addBindings(table);
        table.onDevice("Clear", TargetCalls::clear);
        table.onDevice("CreateQuery", (replica, call) -> {
            DeviceQuery.Type type = D3dValue.find(DeviceQuery.Type.values(), call.word(1));
            objects.put(
                    call.get(2),
                    type == null
                            ? new ComObjects.Missing("a query of time")
                            : new QueryReplica(replica.version9(), type, objects.isLive));
        });
        table.on("Query::Issue", call -> {
            if (objects.find(call.get(0)) instanceof QueryReplica query) {
                query.issue(call.word(1));
            }
        });
    }

    private void addSurfaces(CallTable table) {
        table.onDevice("CreateRenderTarget CreateRenderTargetEx", (replica, call) -> {
            boolean is8 = replica.device instanceof Device8;
            int samples = Structs.samples(call.word(4), is8 ? 0 : call.word(5));
            objects.create(
                    call.get(is8 ? 6 : 7),
                    ResourceCalls.imageBytes(call, 3) * samples,
                    () -> replica.device.createRenderTarget(
                            call.word(1), call.word(2), format(call), samples, call.word(is8 ? 5 : 6) != 0));
        });
        table.onDevice("CreateDepthStencilSurface CreateDepthStencilSurfaceEx", (replica, call) -> {
            boolean is8 = replica.device instanceof Device8;
            int samples = Structs.samples(call.word(4), is8 ? 0 : call.word(5));
            objects.create(
                    call.get(is8 ? 5 : 7),
                    ResourceCalls.imageBytes(call, 3) * samples,
                    () -> replica.device.createDepthStencilSurface(call.word(1), call.word(2), format(call), samples));
        });
        table.onDevice(
                "GetRenderTargetData",
                (replica, call) -> objects.fill(
                        call.get(2),
                        copy -> replica.version9().getRenderTargetData(objects.get(call.get(1), Image.class), copy)));
    }

    private void addBindings(CallTable table) {
        table.onDevice(
                "8::GetRenderTarget",
                (replica, call) -> name(replica, TARGET + 0, call, replica.device.getRenderTarget()));
        table.onDevice(
                "9::GetRenderTarget",
                (replica, call) -> name(
                        replica, TARGET + call.word(1), call, replica.version9().getRenderTarget(call.word(1))));
        table.onDevice(
                "GetDepthStencilSurface",
                (replica, call) -> name(replica, DEPTH, call, replica.device.getDepthStencilSurface()));
        table.onDevice(
                "9::SetDepthStencilSurface",
                (replica, call) ->
                        replica.bind(DEPTH, () -> replica.version9().setDepthStencilSurface(surface(call, 1))));
        table.onDevice("9::SetRenderTarget", (replica, call) -> {
            int index = call.word(1);
            replica.version9().getRenderTarget(index); // refuses an index that no later call could put right
            replica.bind(TARGET + index, () -> replica.version9().setRenderTarget(index, surface(call, 2)));
        });
        table.onDevice("8::SetRenderTarget", (replica, call) -> {
            Runnable both = () ->
                    replica.bind(DEPTH, () -> replica.version8().setRenderTarget(surface(call, 1), surface(call, 2)));
            if (call.get(1).number() == 0) {
                both.run();
            } else {
                replica.bind(TARGET + 0, both);
            }
        });
    }

    /** Names what is bound. If that was refused, the trace has a name for it already. */
    private void name(Replica replica, String binding, Call call, @Nullable Image bound) {
        if (!replica.obstacles.contains(binding)) {
            objects.put(call.last(), bound);
        }
    }

    private static void clear(Replica replica, Call call) {
        List<Rect> rects = IntStream.range(0, call.get(2).size())
                .mapToObj(i -> Structs.rect(call.get(2).get(i)))
                .toList();
        Image depth = replica.obstacles.contains(DEPTH) ? null : replica.device.getDepthStencilSurface();
        int flags = call.word(3)
                & (depth == null ? DepthBuffer.NONE : depth.format().depthBuffer()).clearFlags();
        // A pointer to no rectangles clears nothing.
        if (!replica.obstacles.contains(TARGET + 0) && (call.get(2).isNull() || !rects.isEmpty())) {
            replica.device.clear(rects, flags, call.word(4), call.get(5).real(), call.word(6));
        }
    }

    private @Nullable Image surface(Call call, int argument) {
        return objects.getOrNull(call.get(argument), Image.class);
    }

    private static Format format(Call call) {
        return Format.of(call.word(3));
    }
}
