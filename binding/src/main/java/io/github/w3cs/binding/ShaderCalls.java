package io.github.w3cs.binding;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Shader;
import io.github.w3cs.device.core.VertexDeclaration;
import io.github.w3cs.device.direct3d.VertexShader8;
import io.github.w3cs.frame.Blob;
import java.util.ArrayList;
import java.util.List;

/** Replays the calls that make and choose vertex formats and shaders, and set their constants. */
final class ShaderCalls {
    private static final String FORMAT = "vertex format";
    private static final String VERTEX_SHADER = "vertex shader";
    private static final String PIXEL_SHADER = "pixel shader";
    private static final int END_STREAM = 0xFF;

    private final ComObjects objects;

    ShaderCalls(ComObjects objects) {
        this.objects = objects;
    }

    void addTo(CallTable table) {
        addVersion9(table);
        addVersion8(table);
        table.onDevice(
                "SetClipPlane",
                (replica, call) ->
                        replica.device.setClipPlane(call.word(1), call.get(2).reals()));
    }

    private void addVersion9(CallTable table) {
        table.onDevice(
                "SetFVF",
                (replica, call) -> replica.bind(FORMAT, () -> replica.version9().setFvf(call.word(1))));
        table.onDevice(
                "CreateVertexDeclaration",
                (replica, call) -> objects.create(
                        call.get(2), 0, () -> replica.version9().createVertexDeclaration(elements(call.get(1)))));
        table.onDevice(
                "SetVertexDeclaration",
                (replica, call) -> replica.bind(
                        FORMAT,
                        () -> replica.version9()
                                .setVertexDeclaration(objects.getOrNull(call.get(1), VertexDeclaration.class))));
        table.onDevice(
                "GetVertexDeclaration",
                (replica, call) -> objects.put(call.get(1), replica.version9().getVertexDeclaration()));
        table.onDevice(
                "SetStreamSourceFreq",
                (replica, call) -> replica.version9().setStreamSourceFreq(call.word(1), call.word(2)));
        table.onDevice(
                "9::CreateVertexShader",
                (replica, call) ->
                        objects.create(call.get(2), 0, () -> replica.version9().createVertexShader(code(call.get(1)))));
        table.onDevice(
                "9::CreatePixelShader",
                (replica, call) ->
                        objects.create(call.get(2), 0, () -> replica.device.createPixelShader(code(call.get(1)))));
        table.onDevice(
                "9::SetVertexShader",
                (replica, call) -> replica.bind(
                        VERTEX_SHADER,
                        () -> replica.version9().setVertexShader(objects.getOrNull(call.get(1), Shader.class))));
        table.onDevice(
                "9::SetPixelShader",
                (replica, call) -> replica.bind(
                        PIXEL_SHADER,
                        () -> replica.device.setPixelShader(objects.getOrNull(call.get(1), Shader.class))));
        table.onDevice(
                "9::GetVertexShader",
                (replica, call) -> objects.put(call.get(1), replica.version9().getVertexShader()));
        table.onDevice(
                "9::GetPixelShader", (replica, call) -> objects.put(call.get(1), replica.device.getPixelShader()));
        table.onDevice(
                "SetVertexShaderConstantF",
                (replica, call) -> replica.version9()
                        .setVertexShaderConstantF(call.word(1), call.get(2).reals()));
        table.onDevice(
                "SetVertexShaderConstantI",
                (replica, call) -> replica.version9()
                        .setVertexShaderConstantI(call.word(1), call.get(2).words()));
        table.onDevice(
                "SetVertexShaderConstantB",
                (replica, call) -> replica.version9()
                        .setVertexShaderConstantB(call.word(1), call.get(2).words()));
        table.onDevice(
                "SetPixelShaderConstantF",
                (replica, call) -> replica.version9()
                        .setPixelShaderConstantF(call.word(1), call.get(2).reals()));
        table.onDevice(
                "SetPixelShaderConstantI",
                (replica, call) -> replica.version9()
                        .setPixelShaderConstantI(call.word(1), call.get(2).words()));
        table.onDevice(
                "SetPixelShaderConstantB",
                (replica, call) -> replica.version9()
                        .setPixelShaderConstantB(call.word(1), call.get(2).words()));
    }

    private void addVersion8(CallTable table) {
        ComObjects.Handle vertex = ComObjects.Handle.VERTEX_SHADER;
        ComObjects.Handle pixel = ComObjects.Handle.PIXEL_SHADER;
        table.onDevice(
                "8::CreateVertexShader",
                (replica, call) -> objects.create(
                        vertex.address(call.get(3).target()),
                        0,
                        () -> replica.version8()
                                .createVertexShader(
                                        call.get(1).words(), call.get(2).isNull() ? null : code(call.get(2)))));
        table.onDevice(
                "8::CreatePixelShader",
                (replica, call) -> objects.create(
                        pixel.address(call.get(2).target()),
                        0,
                        () -> replica.device.createPixelShader(code(call.get(1)))));
        table.onDevice(
                "8::SetVertexShader",
                (replica, call) -> replica.bind(VERTEX_SHADER, () -> {
                    if (objects.has(vertex.address(call.get(1)))) {
                        replica.version8()
                                .setVertexShader(objects.get(vertex.address(call.get(1)), VertexShader8.class));
                    } else {
                        replica.version8().setVertexShader(call.word(1));
                    }
                }));
        table.onDevice(
                "8::SetPixelShader",
                (replica, call) -> replica.bind(
                        PIXEL_SHADER,
                        () -> replica.device.setPixelShader(
                                call.word(1) == 0 ? null : objects.get(pixel.address(call.get(1)), Shader.class))));
        table.onDevice("DeleteVertexShader", (replica, call) -> objects.release(vertex.address(call.get(1))));
        table.onDevice("DeletePixelShader", (replica, call) -> objects.release(pixel.address(call.get(1))));
        table.onDevice(
                "SetVertexShaderConstant",
                (replica, call) -> replica.version8()
                        .setVertexShaderConstant(call.word(1), call.get(2).reals()));
        table.onDevice(
                "SetPixelShaderConstant",
                (replica, call) -> replica.version8()
                        .setPixelShaderConstant(call.word(1), call.get(2).reals()));
    }

    private static Blob code(Value function) {
        return Blob.adopt(function.bytes());
    }

    private static List<VertexDeclaration.Element> elements(Value array) {
        List<VertexDeclaration.Element> elements = new ArrayList<>();
        for (int i = 0; i < array.size() && array.get(i).get(0).word() != END_STREAM; i++) {
            Value e = array.get(i);
            if (e.get(3).word() != 0) {
                throw D3dException.unsupported("tessellation");
            }
            elements.add(VertexDeclaration.Element.of(
                    e.get(0).word(),
                    e.get(1).word(),
                    e.get(2).named(DeclType.values()),
                    e.get(4).named(DeclUsage.values()),
                    e.get(5).word()));
        }
        return elements;
    }
}
