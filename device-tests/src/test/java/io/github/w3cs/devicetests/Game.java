package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static io.github.w3cs.devicetests.Shapes.OPAQUE;
import static io.github.w3cs.devicetests.Shapes.screenQuad;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.RendererProvider;
import io.github.w3cs.render.Renderers;
import io.github.w3cs.render.bytecode.Assembler;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;

/** A Direct3D 9 device with shorthand for drawing rectangles, which counts what it asks of its own renderer. */
final class Game implements AutoCloseable {
    static final PresentParameters PARAMETERS = new PresentParameters(SIZE, SIZE);

    /** By size. They stay open, since a new one would compile every kernel again. */
    private static final Map<Integer, Renderer> RENDERERS = new HashMap<>();

    final Device9 device;
    final Image back;
    int renderedCommands;
    long coloredDraws;
    int readbacks;

    Game(FrameSink sink) {
        this(PARAMETERS, sink);
    }

    Game(PresentParameters parameters, FrameSink sink) {
        device = new Device9(parameters, sink);
        back = device.getBackBuffer();
        device.readBackWith(new RendererProvider() {
            @Override
            public String name() {
                return "counted";
            }

            @Override
            public Renderer open(int width, int height) {
                return counted(RENDERERS.computeIfAbsent(width, side -> Renderers.open("software", side, side)));
            }
        });
        device.setRenderState(RenderState.ZENABLE, false);
        device.setRenderState(RenderState.SRCBLEND, Blend.ONE);
        device.setRenderState(RenderState.DESTBLEND, Blend.ONE);
        device.setFvf(OldVertex.TLVERTEX);
        device.beginScene();
    }

    private Renderer counted(Renderer renderer) {
        return (Renderer) Proxy.newProxyInstance(
                Renderer.class.getClassLoader(), new Class<?>[] {Renderer.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("resume")) {
                        var part = (Frame) arguments[0];
                        renderedCommands += part.commands().size();
                        coloredDraws += part.draws().stream()
                                .filter(draw -> draw.state().get(RenderState.COLORWRITEENABLE) != 0)
                                .count();
                    }
                    readbacks += method.getName().equals("read") ? 1 : 0;
                    return method.getName().equals("close") ? null : method.invoke(renderer, arguments);
                });
    }

    MipTexture target(int side) {
        return target(side, Format.A8R8G8B8);
    }

    MipTexture target(int side, Format format) {
        return device.createTexture(side, side, 1, Usage.RENDERTARGET, format, Pool.DEFAULT);
    }

    Game into(Image target) {
        device.setRenderTarget(0, target);
        return this;
    }

    Game into(MipTexture target) {
        return into(target.level(0));
    }

    Game clear(int rgb) {
        device.clear(Clear.TARGET, OPAQUE | rgb, 1, 0);
        return this;
    }

    Game clearDepth() {
        device.clear(Clear.ZBUFFER, 0, 1, 0);
        return this;
    }

    Game set(RenderState state, boolean on) {
        device.setRenderState(state, on);
        return this;
    }

    Game shade(String pixelShader) {
        device.setPixelShader(pixelShader == null ? null : device.createPixelShader(Assembler.assemble(pixelShader)));
        return this;
    }

    Game paint(Rect rect, int rgb) {
        return paint(rect, 0, rgb);
    }

    Game paint(Rect rect, float z, int rgb) {
        return quad(null, rect, z, OPAQUE | rgb);
    }

    Game add(Rect rect, int rgb) {
        return set(RenderState.ALPHABLENDENABLE, true).paint(rect, rgb).set(RenderState.ALPHABLENDENABLE, false);
    }

    Game show(MipTexture texture, Rect rect) {
        return quad(texture, rect, 0, -1);
    }

    Game quad(MipTexture texture, Rect rect, float z, int argb) {
        device.setTexture(0, texture);
        device.drawPrimitiveUp(PrimitiveType.TRIANGLESTRIP, 2, screenQuad(rect, z, argb), OldVertex.BYTES);
        return this;
    }

    /** Draws red and green over blue and yellow, over all of the target. */
    Game flag() {
        int side = device.getRenderTarget().width();
        int half = side / 2;
        return clear(RED)
                .paint(new Rect(half, 0, side, half), GREEN)
                .paint(new Rect(0, half, half, side), BLUE)
                .paint(new Rect(half, half, side, side), YELLOW);
    }

    Game present() {
        device.endScene();
        try {
            device.present();
        } finally {
            device.beginScene();
        }
        return this;
    }

    /** Returns a copy of a target in memory. */
    Image download(Image target) {
        Image copy =
                device.createOffscreenPlainSurface(target.width(), target.height(), target.format(), Pool.SYSTEMMEM);
        device.getRenderTargetData(target, copy);
        return copy;
    }

    @Override
    public void close() {
        device.close();
    }
}
