package io.github.w3cs.binding;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.core.VertexDeclaration;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Replays the calls that bind vertices and draw them. */
final class DrawCalls {
    private static final PrimitiveType[] TYPES = PrimitiveType.values();
    private static final IndexFormat[] INDEX_FORMATS = IndexFormat.values();

    private final ComObjects objects;

    DrawCalls(ComObjects objects) {
        this.objects = objects;
    }

    void addTo(CallTable table) {
        table.onDevice(
                "8::SetStreamSource",
                (replica, call) -> replica.version8().setStreamSource(call.word(1), vertices(call), call.word(3)));
        table.onDevice(
                "9::SetStreamSource",
                (replica, call) ->
                        replica.version9().setStreamSource(call.word(1), vertices(call), call.word(3), call.word(4)));
        table.onDevice("8::SetIndices", (replica, call) -> replica.version8().setIndices(indices(call), call.word(2)));
        table.onDevice("9::SetIndices", (replica, call) -> replica.version9().setIndices(indices(call)));
        table.onDevice(
                "GetStreamSource",
                (replica, call) -> objects.put(
                        call.get(2),
                        replica.device.getStreamSource(call.word(1)).buffer()));
        table.onDevice("GetIndices", (replica, call) -> objects.put(call.get(1), replica.device.getIndices()));
        table.onDevice(
                "8::ProcessVertices",
                (replica, call) -> replica.version8()
                        .processVertices(
                                call.word(1),
                                call.word(2),
                                call.word(3),
                                objects.get(call.get(4), VertexBuffer.class),
                                call.word(5)));
        table.onDevice(
                "9::ProcessVertices",
                (replica, call) -> replica.version9()
                        .processVertices(
                                call.word(1),
                                call.word(2),
                                call.word(3),
                                objects.get(call.get(4), VertexBuffer.class),
                                objects.getOrNull(call.get(5), VertexDeclaration.class),
                                call.word(6)));
        onDraw(
                table,
                "DrawPrimitive",
                (replica, call) -> replica.device.drawPrimitive(type(call), call.word(2), call.word(3)));
        onDraw(
                table,
                "8::DrawIndexedPrimitive",
                (replica, call) -> replica.version8().drawIndexedPrimitive(type(call), call.word(4), call.word(5)));
        onDraw(
                table,
                "9::DrawIndexedPrimitive",
                (replica, call) ->
                        replica.version9().drawIndexedPrimitive(type(call), call.word(2), call.word(5), call.word(6)));
        onDraw(
                table,
                "DrawPrimitiveUP",
                (replica, call) -> replica.device.drawPrimitiveUp(
                        type(call), call.word(2), call.get(3).buffer(), call.word(4)));
        onDraw(
                table,
                "DrawIndexedPrimitiveUP",
                (replica, call) -> replica.device.drawIndexedPrimitiveUp(
                        type(call),
                        call.word(4),
                        call.get(5).buffer(),
                        call.get(6).named(INDEX_FORMATS),
                        call.get(7).buffer(),
                        call.word(8)));
    }

    private void onDraw(CallTable table, String name, BiConsumer<Replica, Call> draw) {
        table.onDevice(name, (replica, call) -> {
            check(replica.obstacles.isEmpty(), "it needs a target or a shader that was left out");
            draw.accept(replica, call);
        });
    }

    private @Nullable VertexBuffer vertices(Call call) {
        return objects.getOrNull(call.get(2), VertexBuffer.class);
    }

    private @Nullable IndexBuffer indices(Call call) {
        return objects.getOrNull(call.get(1), IndexBuffer.class);
    }

    private static PrimitiveType type(Call call) {
        return call.get(1).named(TYPES);
    }
}
