package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.render.bytecode.Assembler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;

/** What Windows draws where its reference says nothing. */
class WindowsQuirksTest {
    @OnBothExecutors
    void aClearIsEncodedAsSrgbLikeADraw(Screen screen) {
        new Game(screen).set(RenderState.SRGBWRITEENABLE, true).clear(0x7F00FF).present();
        screen.shows(4, 4, 0xBB00FF);
    }

    @OnBothExecutors
    void aClearOfDepthReachesPastASmallerTarget(Screen screen) {
        var game = new Game(screen).clear(BLUE).clearDepth();
        game.into(game.target(8)).device.setViewport(new Viewport(0, 0, 16, 99, 0, 1));
        game.device.clear(Clear.ZBUFFER, 0, 0.25f, 0);
        game.into(game.back)
                .set(RenderState.ZENABLE, true)
                .paint(ALL, 0.5f, GREEN)
                .present();
        screen.showsQuarters(SIZE, BLUE, GREEN, BLUE, GREEN);
    }

    @OnBothExecutors
    void aBumpStageLeavesAlphaAlone(Screen screen) {
        var game = new Game(screen).clear(BLUE).set(RenderState.ALPHATESTENABLE, true);
        game.device.setRenderState(RenderState.ALPHAFUNC, CompareFunc.GREATER);
        game.device.setTextureStageState(0, StageState.COLOROP, TextureOp.BUMPENVMAP);
        game.device.setTextureStageState(0, StageState.ALPHAARG1, TextureArg.TEMP);
        game.paint(ALL, GREEN).present();
        screen.shows(4, 4, GREEN);
    }

    @OnBothExecutors
    void aConstantThatIsNoNumberCountsAsHuge(Screen screen) {
        var game = new Game(screen);
        byte[] code = Assembler.assemble("ps_2_0\ndef c0, 7, 0, 1, 0\nmin r0, c0, c0.z\nmov oC0, r0")
                .toByteArray();
        ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN).putFloat(12, Float.NaN);
        game.device.setPixelShader(game.device.createPixelShader(Blob.adopt(code)));
        game.paint(ALL, BLACK).present();
        screen.shows(4, 4, RED | BLUE);
    }

    @Test
    void normalsFollowTheInverseOfAMatrixThatProjects() {
        float[] projecting = {2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -1, 0, 0, 4, 2};
        float[] turn = Matrices.forNormals(projecting, new float[16]);
        assertThat(new float[] {turn[0], turn[5], turn[10]}).containsExactly(0.5f, 1, 1 / 3f);
    }

    @Test
    void aDeviceThatKeepsToItsCapsDoesNotBlendFullFloats() {
        var screen = new Screen("software");
        var game = new Game(screen);
        MipTexture floats = game.target(8, Format.A32B32G32R32F);
        game.into(floats)
                .clear(RED)
                .add(ALL, GREEN)
                .into(game.back)
                .show(floats, ALL)
                .present();
        screen.shows(4, 4, YELLOW);
        game.device.keepToCaps();
        game.into(floats).add(ALL, BLUE).into(game.back).show(floats, ALL).present();
        screen.shows(4, 4, BLUE);
    }
}
