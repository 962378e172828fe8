package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.WHITE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static io.github.w3cs.devicetests.Shapes.QUAD;
import static io.github.w3cs.devicetests.Shapes.screenQuad;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.OlderStates;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Viewport;
import java.util.List;

class Direct3d8And9Test {
    private static final PresentParameters PARAMETERS = new PresentParameters(SIZE, SIZE).withFormat(Format.X8R8G8B8);

    private static Image flag(Image image) {
        image.write(image.bounds(), new int[] {RED, GREEN, BLUE, YELLOW});
        return image;
    }

    @OnBothExecutors
    void aTextureThatChangesBetweenTwoDrawsIsRightInBoth(Screen screen) {
        var device = new Device9(PARAMETERS, screen);
        MipTexture texture = device.createTexture(2, 2, 1, Usage.DYNAMIC, Format.X8R8G8B8, Pool.DEFAULT);
        flag(texture.level(0));
        device.setTexture(0, texture);
        device.setFvf(OldVertex.TLVERTEX);
        device.beginScene();
        device.drawPrimitiveUp(
                PrimitiveType.TRIANGLESTRIP, 2, screenQuad(new Rect(0, 0, 16, 16), 0, -1), OldVertex.BYTES);
        texture.level(0).lockRect(new Rect(1, 0, 2, 1), 0).bits().putInt(WHITE);
        texture.level(0).unlockRect();
        device.drawPrimitiveUp(
                PrimitiveType.TRIANGLESTRIP, 2, screenQuad(new Rect(16, 0, 32, 16), 0, -1), OldVertex.BYTES);
        device.endScene();
        device.present();
        texture.level(0).fill(null, BLACK);
        screen.showsQuarters(16, RED, GREEN, BLUE, YELLOW).shows(20, 4, RED).shows(28, 4, WHITE);
    }

    @OnBothExecutors
    void clearsObeyTheViewportAndScissorAndCopiesDoNot(Screen screen) {
        var device = new Device9(PARAMETERS, screen);
        device.setViewport(new Viewport(16, 16, 16, 16, 0, 1));
        device.setScissorRect(new Rect(0, 0, 30, 32));
        device.setRenderState(RenderState.SCISSORTESTENABLE, true);
        device.clear(List.of(new Rect(0, 20, 32, 22), new Rect(18, 0, 19, 32)), Clear.TARGET, WHITE, 1, 0);
        Image source = flag(device.createOffscreenPlainSurface(2, 2, Format.X8R8G8B8, Pool.DEFAULT));
        device.colorFill(source, new Rect(0, 0, 1, 1), WHITE);
        device.stretchRect(source, null, device.getBackBuffer(), new Rect(0, 0, 16, 16), TextureFilter.POINT);
        device.colorFill(device.getBackBuffer(), new Rect(31, 0, 32, 1), RED);
        device.updateSurface(
                flag(device.createOffscreenPlainSurface(2, 2, Format.X8R8G8B8, Pool.SYSTEMMEM)),
                null,
                device.getBackBuffer(),
                0,
                30);
        device.present();
        screen.showsQuarters(16, WHITE, GREEN, BLUE, YELLOW).shows(31, 0, RED).shows(1, 31, YELLOW);
        screen.shows(20, 20, WHITE)
                .shows(15, 20, BLACK)
                .shows(30, 20, BLACK)
                .shows(18, 31, WHITE)
                .shows(18, 15, BLACK);
    }

    @OnBothExecutors
    void version8KeepsItsBaseVertexAndSamplersElsewhere(Screen screen) {
        var device = new Device8(PARAMETERS, screen);
        VertexBuffer vertices = device.createVertexBuffer(7 * OldVertex.BYTES, 0, 0, Pool.MANAGED);
        vertices.lock(3 * OldVertex.BYTES, 0, 0).put(screenQuad(new Rect(0, 0, 4, 2), 0, -1));
        vertices.unlock();
        IndexBuffer indices = device.createIndexBuffer(12, 0, IndexFormat.INDEX16, Pool.MANAGED);
        indices.lock(0, 0, 0).asShortBuffer().put(QUAD);
        indices.unlock();
        MipTexture texture = device.createTexture(2, 2, 1, 0, Format.X8R8G8B8, Pool.DEFAULT);
        Image image = flag(device.createImageSurface(2, 2, Format.X8R8G8B8));
        device.copyRects(image, null, texture.level(0), 0, 0);
        device.copyRects(image, new Rect(1, 1, 2, 2), device.getBackBuffer(), 9, 9);
        device.setRenderTarget(device.getBackBuffer(), null);
        device.setIndices(indices, 3);
        StateBlock block = device.createStateBlock(StateBlock.Type.ALL);
        device.setIndices(null, 0);
        block.apply();
        device.setTexture(0, texture);
        device.setTextureStageState(0, OlderStates.MAGFILTER, TextureFilter.LINEAR.id());
        device.setTextureStageState(0, OlderStates.ADDRESSU, TextureAddress.CLAMP.id());
        device.setVertexShader(OldVertex.TLVERTEX);
        device.setStreamSource(0, vertices, OldVertex.BYTES);
        device.beginScene();
        device.drawIndexedPrimitive(PrimitiveType.TRIANGLELIST, 0, 2);
        device.endScene();
        device.present();
        screen.shows(0, 0, RED)
                .showsAbout(1, 0, 0xBF4000, 1)
                .shows(3, 1, YELLOW)
                .shows(9, 9, YELLOW);
        assertThat(device.getTextureStageState(0, OlderStates.MAGFILTER)).isEqualTo(TextureFilter.LINEAR.id());
        assertThat(device.getVertexShader()).isEqualTo(OldVertex.TLVERTEX);
    }
}
