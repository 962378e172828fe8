package io.github.w3cs.device.legacy;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.LightType;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Vector3;
import io.github.w3cs.frame.Viewport;
import java.util.ArrayList;
import java.util.List;

/** {@code IDirect3DViewport3}: a part of the target, the volume that it shows, its lights and its background. */
public final class Viewport3 {
    private final Device3 device;
    private final List<Light> lights = new ArrayList<>();
    private Rect area;
    private ClipVolume volume = ClipVolume.UNIT;
    private int background;

    Viewport3(Device3 device, Rect area) {
        this.device = device;
        this.area = area;
    }

    /** Sets its pixels, which must be inside the target, and what they show. */
    public void setViewport2(Rect pixels, ClipVolume shown) {
        area = device.getRenderTarget().image().area(pixels);
        volume = shown;
        device.viewportChanged();
    }

    /** {@return its pixels} */
    public Rect getArea() {
        return area;
    }

    /** {@return what they show} */
    public ClipVolume getVolume() {
        return volume;
    }

    /** {@return the handle of the background's material, or 0} */
    public int getBackground() {
        return background;
    }

    /** Sets the material whose diffuse colour {@link #clear} uses. */
    public void setBackground(int materialHandle) {
        device.getMaterial(materialHandle);
        background = materialHandle;
    }

    /** Clears rectangles to the background and the far plane. With no rectangle it clears nothing. */
    public void clear(List<Rect> rects, int flags) {
        Color color =
                background == 0 ? Color.ZERO : device.getMaterial(background).diffuse();
        int argb = 0;
        for (float part : new float[] {color.alpha(), color.red(), color.green(), color.blue()}) {
            argb = argb << Byte.SIZE | Math.clamp(Math.round(part * 255), 0, 255);
        }
        clear2(rects, flags, argb, 1, 0);
    }

    /** Clears the parts of rectangles that are in the viewport. With no rectangle it clears nothing. */
    public void clear2(List<Rect> rects, int flags, int argb, float depth, int stencil) {
        device.getRenderTarget().clear(rects, area, flags, argb, depth, stencil);
    }

    /**
     * Adds one of at most eight lights. Its attenuation is that of {@code D3DLIGHT2}: a polynomial, not its reciprocal,
     * in a distance that is 1 at the light and 0 at its range.
     *
     * @return the light's index
     */
    public int addLight(Light light) {
        check(lights.size() < State.LIGHTS, "a viewport has at most 8 lights");
        lights.add(modern(light));
        device.viewportChanged();
        return lights.size() - 1;
    }

    /** Replaces a light. */
    public void setLight(int index, Light light) {
        lights.set(checkLight(index), modern(light));
        device.viewportChanged();
    }

    /** Removes a light. Those after it move down. */
    public void deleteLight(int index) {
        lights.remove(checkLight(index));
        device.viewportChanged();
    }

    void install(Device7 modern) {
        modern.setViewport(new Viewport(area.left(), area.top(), area.width(), area.height(), 0, 1));
        for (int index = 0; index < State.LIGHTS; index++) {
            if (index < lights.size()) {
                modern.setLight(index, lights.get(index));
            }
            modern.lightEnable(index, index < lights.size());
        }
    }

    private int checkLight(int index) {
        check(index >= 0 && index < lights.size(), "the viewport has no such light");
        return index;
    }

    /** Exact for constant attenuation. Otherwise the curves meet at the light and at half its range. */
    private static Light modern(Light light) {
        check(D3dValue.find(LightType.values(), light.type()) != null, "there is no such type of light");
        Vector3 terms = light.attenuation();
        float least = 1f / 256;
        float atLight = 1 / Math.max(least, terms.x() + terms.y() + terms.z());
        float atHalf = 1 / Math.max(least, terms.x() + terms.y() / 2 + terms.z() / 4);
        float quadratic = atHalf <= atLight ? 0 : 4 * (atHalf - atLight) / (light.range() * light.range());
        return new Light(
                light.type(),
                light.diffuse(),
                light.specular(),
                Color.ZERO,
                light.position(),
                light.direction(),
                light.range(),
                light.falloff(),
                new Vector3(atLight, 0, quadratic),
                light.theta(),
                light.phi());
    }
}
