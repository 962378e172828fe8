package io.github.w3cs.device.trace;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.device.core.DepthBuffer;
import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.frame.Rect;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Replays the calls that make, choose, clear and read render targets and depth surfaces, and those of queries. */
final class TargetCalls {
    private static final String TARGET = "target ";
    private static final String DEPTH = "depth";

    /** The program has had its answers, so a query lives only from its beginning to its end, and keeps no commands. */
    private static final class TracedQuery {
        private final Device9 device;
        private final DeviceQuery.Type type;
        private @Nullable DeviceQuery begun;

        TracedQuery(Device9 device, DeviceQuery.Type type) {
            this.device = device;
            this.type = type;
        }

        void issue(int flags) {
            boolean begins = (flags & DeviceQuery.END) == 0;
            DeviceQuery query = begun == null ? device.createQuery(type) : begun;
            begun = query;
            query.issue(begins ? DeviceQuery.BEGIN : DeviceQuery.END);
            if (!begins) {
                release();
            }
        }

        void release() {
            if (begun != null) {
                begun.release();
                begun = null;
            }
        }
    }

    private final ComObjects objects;

    TargetCalls(ComObjects objects) {
        this.objects = objects;
    }

    void addTo(CallTable table) {
        addSurfaces(table);
        addBindings(table);
        table.onDevice("Clear", TargetCalls::clear);
        table.onDevice("CreateQuery", (traced, call) -> {
            DeviceQuery.Type type = D3dValue.find(DeviceQuery.Type.values(), call.word(1));
            objects.put(
                    call.get(2),
                    type == null
                            ? new ComObjects.Missing("a query of time")
                            : new TracedQuery(traced.version9(), type));
        });
        table.on("Query::Issue", call -> {
            if (objects.find(call.get(0)) instanceof TracedQuery query) {
                query.issue(call.word(1));
            }
        });
        table.on("Query::Release", call -> {
            if (call.result.number() == 0 && objects.find(call.get(0)) instanceof TracedQuery query) {
                query.release();
            }
            objects.release(call);
        });
    }

    private void addSurfaces(CallTable table) {
        table.onDevice("CreateRenderTarget CreateRenderTargetEx", (traced, call) -> {
            boolean is8 = traced.device instanceof Device8;
            int samples = Structs.samples(call.word(4), is8 ? 0 : call.word(5));
            objects.create(
                    call.get(is8 ? 6 : 7),
                    ResourceCalls.imageBytes(call, 3) * samples,
                    () -> traced.device.createRenderTarget(
                            call.word(1), call.word(2), format(call), samples, call.word(is8 ? 5 : 6) != 0));
        });
        table.onDevice("CreateDepthStencilSurface CreateDepthStencilSurfaceEx", (traced, call) -> {
            boolean is8 = traced.device instanceof Device8;
            int samples = Structs.samples(call.word(4), is8 ? 0 : call.word(5));
            objects.create(
                    call.get(is8 ? 5 : 7),
                    ResourceCalls.imageBytes(call, 3) * samples,
                    () -> traced.device.createDepthStencilSurface(call.word(1), call.word(2), format(call), samples));
        });
        table.onDevice(
                "GetRenderTargetData",
                (traced, call) -> objects.fill(
                        call.get(2),
                        copy -> traced.version9().getRenderTargetData(objects.get(call.get(1), Image.class), copy)));
    }

    private void addBindings(CallTable table) {
        table.onDevice(
                "8::GetRenderTarget",
                (traced, call) -> name(traced, TARGET + 0, call, traced.device.getRenderTarget()));
        table.onDevice(
                "9::GetRenderTarget",
                (traced, call) -> name(
                        traced, TARGET + call.word(1), call, traced.version9().getRenderTarget(call.word(1))));
        table.onDevice(
                "GetDepthStencilSurface",
                (traced, call) -> name(traced, DEPTH, call, traced.device.getDepthStencilSurface()));
        table.onDevice(
                "9::SetDepthStencilSurface",
                (traced, call) -> traced.bind(DEPTH, () -> traced.version9().setDepthStencilSurface(surface(call, 1))));
        table.onDevice("9::SetRenderTarget", (traced, call) -> {
            int index = call.word(1);
            traced.version9().getRenderTarget(index); // refuses an index that no later call could put right
            traced.bind(TARGET + index, () -> traced.version9().setRenderTarget(index, surface(call, 2)));
        });
        table.onDevice("8::SetRenderTarget", (traced, call) -> {
            Runnable both = () ->
                    traced.bind(DEPTH, () -> traced.version8().setRenderTarget(surface(call, 1), surface(call, 2)));
            if (call.get(1).number() == 0) {
                both.run();
            } else {
                traced.bind(TARGET + 0, both);
            }
        });
    }

    /** Names what is bound. If that was refused, the trace has a name for it already. */
    private void name(TracedDevice traced, String binding, Call call, @Nullable Image bound) {
        if (!traced.obstacles.contains(binding)) {
            objects.put(call.last(), bound);
        }
    }

    private static void clear(TracedDevice traced, Call call) {
        List<Rect> rects = IntStream.range(0, call.get(2).size())
                .mapToObj(i -> Structs.rect(call.get(2).get(i)))
                .toList();
        Image depth = traced.obstacles.contains(DEPTH) ? null : traced.device.getDepthStencilSurface();
        int flags = call.word(3)
                & (depth == null ? DepthBuffer.NONE : depth.format().depthBuffer()).clearFlags();
        // A pointer to no rectangles clears nothing.
        if (!traced.obstacles.contains(TARGET + 0) && (call.get(2).isNull() || !rects.isEmpty())) {
            traced.device.clear(rects, flags, call.word(4), call.get(5).real(), call.word(6));
        }
    }

    private @Nullable Image surface(Call call, int argument) {
        return objects.getOrNull(call.get(argument), Image.class);
    }

    private static Format format(Call call) {
        return call.get(3).named(Format.values());
    }
}
