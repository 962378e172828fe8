package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.WHITE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.device.core.SwapEffect;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Viewport;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Several back buffers, partial presents and resets. */
class SwapChainTest {
    private final Screen screen = new Screen("software");

    @Test
    void backBuffersComeRoundInTheirOrder() {
        var game = new Game(
                new PresentParameters(SIZE, SIZE, Format.A8R8G8B8, 3, 1, SwapEffect.DISCARD, false, null), screen);
        List<Integer> colors = List.of(RED, GREEN, BLUE);
        for (int i = 0; i < colors.size(); i++) {
            game.into(game.device.getBackBuffer(i)).paint(ALL, colors.get(i));
        }
        for (int frame = 0; frame < 4; frame++) {
            game.present();
            screen.shows(4, 4, colors.get(frame % 3));
        }
    }

    @Test
    void aPartialPresentLeavesTheRestOfTheWindow() {
        var game = new Game(screen).paint(ALL, WHITE).present().flag();
        game.device.present(game.device.getSwapChain(), new Rect(16, 16, 32, 32), new Rect(0, 0, 16, 16));
        screen.showsQuarters(SIZE, YELLOW, WHITE, WHITE, WHITE);
        game.device.present(game.device.getSwapChain(), new Rect(16, 0, 32, 16), null);
        screen.showsQuarters(SIZE, GREEN, GREEN, GREEN, GREEN);
        assertThat(screen.frames().getLast().width()).isEqualTo(16);
    }

    @Test
    void theResetOf9ExKeepsStateResourcesAndTheDepthRange() {
        var game = new Game(new PresentParameters(8, 8), screen);
        MipTexture texture = game.device.createTexture(1, 1, 1, Usage.DYNAMIC, Format.X8R8G8B8, Pool.DEFAULT);
        texture.level(0).fill(null, GREEN);
        game.device.setViewport(new Viewport(1, 1, 2, 2, 0.25f, 0.5f));
        game.device.resize(Game.PARAMETERS);
        game.show(texture, ALL).present();
        screen.shows(30, 30, GREEN);
        assertThat(game.device.getViewport()).isEqualTo(new Viewport(0, 0, SIZE, SIZE, 0.25f, 0.5f));
    }

    @Test
    void stateBlocksOutliveAReset() {
        var device = new Device8(Game.PARAMETERS, screen);
        device.setRenderState(RenderState.ALPHAREF, 9);
        StateBlock block = device.createStateBlock(StateBlock.Type.ALL);
        device.reset(Game.PARAMETERS);
        assertThat(device.getRenderState(RenderState.ALPHAREF)).isZero();
        block.apply();
        assertThat(device.getRenderState(RenderState.ALPHAREF)).isEqualTo(9);
    }
}
