package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.LightType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Vector3;
import java.util.ArrayList;
import java.util.List;

/** How much the lit colour changes with the normal in camera space. */
final class Lighting {
    private final List<Light> lamps = new ArrayList<>();
    private final double material;
    private double sunlight;
    private boolean highlights;

    Lighting(State state) {
        material = brightest(state.material().diffuse());
        for (int index = 0; index < State.LIGHTS && state.isOn(RenderState.LIGHTING); index++) {
            if (state.isLightOn(index)) {
                Light light = state.light(index);
                highlights |= state.isOn(RenderState.SPECULARENABLE)
                        && !light.specular().equals(Color.ZERO);
                if (light.type() == LightType.DIRECTIONAL.id()) {
                    sunlight += brightest(light.diffuse());
                } else {
                    lamps.add(light);
                }
            }
        }
    }

    /** Whether there is a highlight. Whatever its power, it ends abruptly where a vertex turns from the light. */
    boolean hasHighlights() {
        return highlights;
    }

    /** The gain of the diffuse colour, for vertices that may bring a colour in place of the material's. */
    double gain(Placement placement, Geometry geometry, boolean colored) {
        double light = sunlight;
        for (Light lamp : lamps) {
            light += Cascade.product(brightest(lamp.diffuse()), strength(lamp, placement, geometry));
        }
        return Cascade.product(colored ? Math.max(material, 1) : material, light);
    }

    /** The most that a point or spot light is worth at any vertex. */
    private static double strength(Light lamp, Placement placement, Geometry geometry) {
        Vector3 terms = lamp.attenuation();
        if (!(terms.x() >= 0 && terms.y() >= 0 && terms.z() >= 0 && lamp.falloff() >= 0)) {
            return Double.POSITIVE_INFINITY;
        }
        double distance = placement.leastDistance(geometry.extent(), lamp.position());
        return 1 / (terms.x() + (terms.y() + terms.z() * distance) * distance);
    }

    private static double brightest(Color color) {
        return Math.max(Math.abs(color.red()), Math.max(Math.abs(color.green()), Math.abs(color.blue())));
    }
}
