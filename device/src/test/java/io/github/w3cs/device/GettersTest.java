package io.github.w3cs.device;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.core.DeviceCaps;
import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.SwapChain;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.device.direct3d.VertexShader8;
import io.github.w3cs.device.legacy.DdPalette;
import io.github.w3cs.device.legacy.DdSurface;
import io.github.w3cs.device.legacy.Device3;
import io.github.w3cs.device.legacy.Device7;
import io.github.w3cs.device.legacy.DirectDraw;
import io.github.w3cs.device.legacy.LightState;
import io.github.w3cs.device.legacy.Viewport3;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.bytecode.Assembler;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What an emulator reads back for its guest. */
class GettersTest {
    private final PresentParameters parameters = new PresentParameters(8, 8);
    private final Device9 nine = new Device9(parameters, _ -> {});
    private final Device8 eight = new Device8(parameters, _ -> {});

    @Test
    void theCapsLieWhereTheStructuresHaveThem() {
        ByteBuffer caps = nine.getDeviceCaps();
        assertThat(caps.remaining()).isEqualTo(304);
        assertThat(IntStream.of(88, 160, 196, 204, 240).map(caps::getInt))
                .containsExactly(
                        DeviceCaps.MAX_TEXTURE_SIZE,
                        DeviceCaps.MAX_LIGHTS,
                        0xFFFE0300,
                        0xFFFF0300,
                        DeviceCaps.SIMULTANEOUS_TARGETS);
        assertThat(caps.getInt(32) & 0x200)
                .as("CLIPTLVERTS, as renderers clip in screen space")
                .isNotZero();
        assertThat(eight.getDeviceCaps().remaining()).isEqualTo(212);
        assertThat(eight.getDeviceCaps().getInt(204)).isEqualTo(0xFFFF0104);
    }

    @Test
    void theDeviceGivesBackWhatWasSet() {
        int[] colors = IntStream.range(0, 256).toArray();
        nine.setPaletteEntries(3, colors);
        nine.setCurrentTexturePalette(3);
        nine.setSoftwareVertexProcessing(true);
        nine.setNPatchMode(0.5f);
        assertThat(nine.getPaletteEntries(nine.getCurrentTexturePalette())).isEqualTo(colors);
        assertThat(nine.getSoftwareVertexProcessing()).isTrue();
        assertThat(nine.getNPatchMode()).isEqualTo(0.5f);
        assertThat(nine.getSwapChain().getPresentParameters()).isEqualTo(parameters);
        assertThat(List.of(nine.getNumberOfSwapChains(), nine.validateDevice())).containsOnly(1);
        assertThat(nine.createQuery(DeviceQuery.Type.OCCLUSION).getDataSize()).isEqualTo(4);
    }

    @Test
    void texturesGiveBackWhatWasSetAndTakeMemory() {
        MipTexture managed = nine.createTexture(4, 4, 0, 0, Format.L8, Pool.MANAGED);
        managed.setLod(9);
        managed.setAutoGenFilterType(TextureFilter.POINT);
        assertThat(managed.getLod()).isEqualTo(2);
        assertThat(managed.getAutoGenFilterType()).isEqualTo(TextureFilter.POINT);
        long free = nine.getAvailableTextureMem();
        MipTexture video = nine.createTexture(4, 4, 1, 0, Format.A8R8G8B8, Pool.DEFAULT);
        assertThat(nine.getAvailableTextureMem()).isEqualTo(free - 64);
        video.release();
        assertThat(nine.getAvailableTextureMem()).isEqualTo(free);
    }

    @Test
    void direct3d8GivesBackItsShaderAndBaseVertex() {
        int[] tokens = {0x20000000, 0x40020000, -1};
        VertexShader8 shader = eight.createVertexShader(tokens, null);
        eight.setVertexShader(shader);
        eight.setIndices(null, 7);
        assertThat(eight.getVertexShaderObject()).isSameAs(shader);
        assertThat(shader.getDeclaration()).isEqualTo(tokens);
        assertThat(shader.getFunction()).isNull();
        Blob code = Assembler.assemble("ps_1_1\nmov r0, v0");
        assertThat(eight.createPixelShader(code).bytecode()).isEqualTo(code);
        assertThat(eight.getBaseVertexIndex()).isEqualTo(7);
    }

    @Test
    void theDisplayHasNoAlphaAndOnlyManagedResourcesHaveAPriority() {
        assertThat(nine.getSwapChain().getDisplayMode()).isEqualTo(new SwapChain.DisplayMode(8, 8, Format.X8R8G8B8));
        for (Pool pool : List.of(Pool.MANAGED, Pool.DEFAULT)) {
            VertexBuffer buffer = nine.createVertexBuffer(4, 0, 0, pool);
            assertThat(buffer.setPriority(5)).isZero();
            assertThat(buffer.getPriority()).isEqualTo(pool == Pool.MANAGED ? 5 : 0);
        }
    }

    @Test
    void theOlderDevicesGiveBackWhatWasSet() {
        var draw = new DirectDraw(8, 8, Format.R5G6B5, _ -> {});
        DdSurface primary = draw.createPrimarySurface(0);
        DdSurface texture = draw.createTexture(2, 2, 1, Format.P8);
        DdPalette palette = draw.createPalette();
        texture.setPalette(palette);
        texture.setColorKey(new ColorKey(3));
        var seven = new Device7(primary);
        seven.setTexture(1, texture);
        assertThat(seven.getTexture(1)).isSameAs(texture);
        assertThat(texture.getPalette()).isSameAs(palette);
        assertThat(texture.getColorKey()).isEqualTo(new ColorKey(3));
        assertThat(draw.getDisplayMode().format()).isEqualTo(Format.R5G6B5);
        var three = new Device3(primary);
        Viewport3 viewport = three.createViewport();
        viewport.setBackground(three.createMaterial(Material.DEFAULT));
        three.setCurrentViewport(viewport);
        three.setLightState(LightState.AMBIENT, 9);
        assertThat(three.getCurrentViewport().getArea()).isEqualTo(new Rect(0, 0, 8, 8));
        assertThat(viewport.getBackground()).isOne();
        assertThat(three.getLightState(LightState.AMBIENT)).isEqualTo(9);
        assertThat(three.getRenderTarget()).isSameAs(primary);
    }
}
