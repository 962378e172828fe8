package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static io.github.w3cs.devicetests.Shapes.QUAD;
import static io.github.w3cs.devicetests.Shapes.facingQuad;
import static io.github.w3cs.devicetests.Shapes.pack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.device.core.Streams;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.core.VertexDeclaration.Element;
import io.github.w3cs.device.direct3d.BufferDevice;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.device.engine.Palette;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.bytecode.Assembler;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShaderCallsTest {
    private static final PresentParameters PARAMETERS = new PresentParameters(SIZE, SIZE);

    private static VertexBuffer buffer(BufferDevice device, ByteBuffer content) {
        VertexBuffer buffer = device.createVertexBuffer(content.remaining(), 0, 0, Pool.MANAGED);
        buffer.lock(0, 0, 0).put(content);
        buffer.unlock();
        return buffer;
    }

    @OnBothExecutors
    void instancesOfTwoStreamsRunThroughBothShaders(Screen screen) {
        var device = new Device9(PARAMETERS, screen);
        IndexBuffer indices = device.createIndexBuffer(12, 0, IndexFormat.INDEX16, Pool.MANAGED);
        indices.lock(0, 0, 0).asShortBuffer().put(QUAD);
        indices.unlock();
        device.setIndices(indices);
        device.setStreamSource(0, buffer(device, facingQuad(0.25f)), 0, OldVertex.BYTES);
        device.setStreamSource(
                1, buffer(device, pack(-0.5f, 0.5f, RED, 0.5f, 0.5f, GREEN, 0.5f, -0.5f, YELLOW)), 0, 12);
        device.setStreamSourceFreq(0, Streams.INDEXEDDATA | 3);
        device.setStreamSourceFreq(1, Streams.INSTANCEDATA | 1);
        device.setVertexDeclaration(device.createVertexDeclaration(List.of(
                Element.of(0, 0, DeclType.FLOAT3, DeclUsage.POSITION, 0),
                Element.of(1, 0, DeclType.FLOAT2, DeclUsage.TEXCOORD, 3),
                Element.of(1, 8, DeclType.D3DCOLOR, DeclUsage.COLOR, 0))));
        device.setVertexShader(
                device.createVertexShader(
                        Assembler.assemble(
                                "vs_2_0\ndcl_position v0\ndcl_texcoord3 v1\ndcl_color v2\nmov r0, v1\nmad oPos, r0, c7, v0\nmov oD0, v2")));
        device.setPixelShader(
                device.createPixelShader(Assembler.assemble("ps_2_0\ndcl v0\nadd r0, v0, c2\nmov oC0, r0")));
        device.setVertexShaderConstantF(7, 1, 1, 0, 0);
        device.setPixelShaderConstantF(2, 0, 0, 1, 0);
        device.beginScene();
        device.drawIndexedPrimitive(PrimitiveType.TRIANGLELIST, 0, 0, 2);

        device.endScene();
        device.present();
        screen.showsQuarters(SIZE, RED | BLUE, GREEN | BLUE, BLACK, YELLOW | BLUE);
        assertThat(screen.frames().getFirst().draws())
                .extracting(draw -> Instancing.of(draw.state()), Draw::vertexCount)
                .containsExactly(tuple(Instancing.DATA, 3), tuple(Instancing.MESH, 4));

        device.clear(Clear.TARGET | Clear.ZBUFFER, 0, 1, 0);
        device.setStreamSourceFreq(1, Streams.INSTANCEDATA | 2);
        device.drawIndexedPrimitive(PrimitiveType.TRIANGLELIST, 0, 0, 2);
        device.present();
        screen.showsQuarters(SIZE, RED | BLUE, GREEN | BLUE, BLACK, BLACK);
    }

    @OnBothExecutors
    void version8ReadsRegistersAndConstantsFromItsDeclaration(Screen screen) {
        var device = new Device8(PARAMETERS, screen);
        int one = Float.floatToIntBits(1);
        int[] tokens = {0x20000000, 0x40020000, 0x50050000, 0x82000004, one, 0, 0, one, -1};
        device.setVertexShader(device.createVertexShader(
                tokens, Assembler.assemble("vs_1_1\nmov oPos, v0\nmov r0, c5\nadd oD0, r0, c4")));
        device.setVertexShaderConstant(5, 0, 1, 0, 0);
        device.setPixelShaderConstant(0, 1, 2, 3, 4);
        device.setClipPlane(2, 1, 0, 0, 0);
        device.setRenderState(RenderState.CLIPPLANEENABLE, 1 << 2);
        device.beginScene();
        device.drawPrimitiveUp(PrimitiveType.TRIANGLESTRIP, 2, facingQuad(1), OldVertex.BYTES);
        device.endScene();
        device.present();
        screen.showsQuarters(SIZE, BLACK, YELLOW, BLACK, YELLOW);
        assertThat(device.getVertexShaderConstant(4, 2)).containsExactly(1, 0, 0, 1, 0, 1, 0, 0);
        assertThat(device.getPixelShaderConstant(0, 1)).containsExactly(1, 2, 3, 4);
        assertThat(device.getClipPlane(2)).containsExactly(1, 0, 0, 0);
    }

    @Test
    void streamsThatAddUpToAFlexibleFormatNeedNoCapability() {
        List<Frame> frames = new ArrayList<>();
        var device = new Device9(PARAMETERS, frames::add);
        device.setStreamSource(0, buffer(device, pack(1f, 2f, 3f, 4f, 5f, 6f)), 0, 12);
        device.setStreamSource(3, buffer(device, pack(RED)), 0, 0);
        device.setVertexDeclaration(device.createVertexDeclaration(List.of(
                Element.of(3, 0, DeclType.D3DCOLOR, DeclUsage.COLOR, 0),
                Element.of(5, 0, DeclType.SHORT2, DeclUsage.TANGENT, 0),
                Element.of(0, 0, DeclType.FLOAT3, DeclUsage.POSITION, 0))));
        device.beginScene();
        device.drawPrimitive(PrimitiveType.LINELIST, 0, 1);
        device.drawPrimitive(PrimitiveType.LINELIST, 0, 1);
        device.endScene();
        device.present();
        List<Draw> draws = frames.getFirst().draws();
        assertThat(draws.getFirst().layout()).isEqualTo(VertexLayout.of(Fvf.XYZ | Fvf.DIFFUSE));
        assertThat(draws.getFirst().vertices())
                .isSameAs(draws.getLast().vertices())
                .isEqualTo(Blob.adopt(pack(1f, 2f, 3f, RED, 4f, 5f, 6f, RED).array()));
        device.setFvf(Fvf.XYZ);
        assertThat(device.getVertexDeclaration().elements())
                .containsExactly(Element.of(0, 0, DeclType.FLOAT3, DeclUsage.POSITION, 0));
    }

    @Test
    void blocksHoldShadersAndConstantsOfTheirOwnStage() {
        var device = new Device9(PARAMETERS, frame -> {});
        StateBlock pixels = device.createStateBlock(StateBlock.Type.PIXELSTATE);
        Blob vertexCode = Assembler.assemble("vs_1_1\nmov oPos, c0");
        device.setVertexShader(device.createVertexShader(vertexCode));
        device.setPixelShader(device.createPixelShader(Assembler.assemble("ps_1_1\nmov r0, c0")));
        device.setVertexShaderConstantF(255, 1, 2, 3, 4);
        device.setVertexShaderConstantI(1, 1, 2, 3, 4);
        device.setVertexShaderConstantB(2, 1);
        device.setPixelShaderConstantF(0, 1, 2, 3, 4);
        device.setPixelShaderConstantI(1, 1, 2, 3, 4);
        device.setPixelShaderConstantB(2, 1);
        assertThat(device.getPixelShaderConstantB(1, 2)).containsExactly(0, 1);
        pixels.apply();
        assertThat(device.getVertexShader().bytecode()).isEqualTo(vertexCode);
        assertThat(device.getVertexShaderConstantF(255, 1)).containsExactly(1, 2, 3, 4);
        assertThat(device.getVertexShaderConstantI(1, 1)).containsExactly(1, 2, 3, 4);
        assertThat(device.getVertexShaderConstantB(2, 1)).containsExactly(1);
        assertThat(device.getPixelShader()).isNull();
        assertThat(device.getPixelShaderConstantF(0, 1)).containsOnly(0);
        assertThat(device.getPixelShaderConstantI(1, 1)).containsOnly(0);
        assertThat(device.getStreamSourceFreq(1)).isOne();
        assertThatThrownBy(() -> device.setPixelShaderConstantF(224, 0, 0, 0, 0))
                .hasMessageContaining("not so many registers");
        assertThatThrownBy(() -> device.createPixelShader(vertexCode)).hasMessageContaining("other stage");
        assertThatThrownBy(() -> device.createPixelShader(Blob.EMPTY)).isInstanceOf(D3dException.class);
    }

    @Test
    void cubesAndVolumesAreUpdatedLayerByLayer() {
        var device = new Device9(PARAMETERS, frame -> {});
        MipTexture source = device.createCubeTexture(2, 0, 0, Format.A8R8G8B8, Pool.SYSTEMMEM);
        MipTexture cube = device.createCubeTexture(1, 1, 0, Format.A8R8G8B8, Pool.DEFAULT);
        source.layer(1, 5).fill(null, RED);
        device.updateTexture(source, cube);
        assertThat(((MipChain) cube).version(Palette.BLACK).levels().getFirst().intAt(20))
                .isEqualTo(RED);
        Texture volume = ((MipChain) device.createVolumeTexture(2, 2, 4, 0, 0, Format.R32F, Pool.MANAGED))
                .version(Palette.BLACK);
        assertThat(volume.format()).isEqualTo(TextureFormat.R32F);
        assertThat(volume.levels()).extracting(Blob::size).containsExactly(64, 8, 4);
    }
}
