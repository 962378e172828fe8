package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static io.github.w3cs.devicetests.Shapes.pack;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.frame.Rect;

/** The rest of Direct3D 9's pipeline, from calls through a stream to pixels. */
class PipelineFeaturesTest {
    private static MipTexture texture(Game game, Format format, int side, Number... words) {
        MipTexture texture = game.device.createTexture(side, side, 1, 0, format, Pool.MANAGED);
        texture.level(0).lockRect(null, 0).bits().put(pack(words).limit(side * side * format.blockBytes()));
        texture.level(0).unlockRect();
        return texture;
    }

    private static MipTexture flag(Game game) {
        return texture(game, Format.X8R8G8B8, 2, RED, GREEN, BLUE, YELLOW);
    }

    @OnBothExecutors
    void aPointSpriteCarriesItsTexture(Screen screen) {
        var game = new Game(screen).set(RenderState.POINTSPRITEENABLE, true);
        game.device.setRenderStateFloat(RenderState.POINTSIZE, 16);
        game.device.setTexture(0, flag(game));
        game.device.setFvf(Fvf.XYZRHW);
        game.device.drawPrimitiveUp(PrimitiveType.POINTLIST, 1, pack(7.5f, 7.5f, 0f, 1f), 16);
        game.present();
        screen.showsQuarters(16, RED, GREEN, BLUE, YELLOW).shows(17, 4, BLACK);
    }

    @OnBothExecutors
    void srgbIsWrittenToATargetAndReadFromIt(Screen screen) {
        var game = new Game(screen);
        MipTexture target = game.target(4);
        game.into(target).set(RenderState.SRGBWRITEENABLE, true).paint(ALL, 0x808080);
        game.into(game.back).set(RenderState.SRGBWRITEENABLE, false).show(target, ALL);
        game.device.setSamplerState(0, SamplerState.SRGBTEXTURE, 1);
        game.show(target, new Rect(0, 0, 8, 8)).present();
        screen.showsAbout(20, 20, 0xBCBCBC, 1).showsAbout(4, 4, 0x808080, 1);
    }

    @OnBothExecutors
    void alphaIsBlendedApartIntoATarget(Screen screen) {
        var game = new Game(screen).set(RenderState.SEPARATEALPHABLENDENABLE, true);
        MipTexture target = game.target(4);
        game.device.setRenderState(RenderState.SRCBLENDALPHA, Blend.DESTALPHA);
        game.device.setRenderState(RenderState.DESTBLENDALPHA, Blend.ZERO);
        game.device.colorFill(target.level(0), null, 0x40000000 | RED);
        game.into(target).add(ALL, GREEN).into(game.back).show(target, ALL);
        game.device.setTextureStageState(
                0, StageState.COLORARG1, TextureArg.TEXTURE.id() | TextureArg.ALPHAREPLICATE.id());
        game.show(target, new Rect(0, 0, 8, 8)).present();
        screen.shows(20, 20, YELLOW).shows(4, 4, 0x404040);
    }

    @OnBothExecutors
    void aBumpMapMovesTheNextStagesTexels(Screen screen) {
        var game = new Game(screen);
        game.device.setTexture(1, flag(game));
        game.device.setTextureStageState(0, StageState.COLOROP, TextureOp.BUMPENVMAP);
        game.device.setTextureStageState(0, StageState.BUMPENVMAT00, Float.floatToIntBits(0.5f));
        game.device.setTextureStageState(1, StageState.COLOROP, TextureOp.SELECTARG1);
        game.device.setTextureStageState(1, StageState.TEXCOORDINDEX, 0);
        game.show(texture(game, Format.V8U8, 1, 0x7F), ALL).present();
        screen.showsQuarters(SIZE, GREEN, RED, YELLOW, BLUE);
    }

    @OnBothExecutors
    void anisotropyKeepsDetailAcrossASquashedTexture(Screen screen) {
        var game = new Game(screen);
        MipTexture stripes = game.device.createTexture(32, 32, 0, Usage.AUTOGENMIPMAP, Format.L8, Pool.MANAGED);
        for (int x = 0; x < 32; x += 4) {
            stripes.level(0).fill(new Rect(x, 0, x + 2, 32), 0xFF);
        }
        game.device.setSamplerState(0, SamplerState.MIPFILTER, TextureFilter.LINEAR);
        game.device.setSamplerState(0, SamplerState.MAGFILTER, TextureFilter.LINEAR);
        game.device.setSamplerState(0, SamplerState.MINFILTER, TextureFilter.ANISOTROPIC);
        game.show(stripes, new Rect(0, 0, 32, 4));
        game.device.setSamplerState(0, SamplerState.MAXANISOTROPY, 16);
        game.show(stripes, new Rect(0, 8, 32, 12)).present();
        screen.showsAbout(8, 2, 0x808080, 2);
        assertThat(screen.rgb(8, 10) & BLUE).isGreaterThan(0xA0);
    }
}
