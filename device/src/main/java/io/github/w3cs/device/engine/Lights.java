package io.github.w3cs.device.engine;

import io.github.w3cs.d3d.LightType;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** A program's lights, which may have any index, and the eight of them that a frame has room for. */
public final class Lights {
    private static final int FREE = -1;

    private final StateBuilder state;
    private final Map<Integer, Light> lights = new HashMap<>();
    private final Set<Integer> enabled = new LinkedHashSet<>();
    private final long[] places = new long[State.LIGHTS]; // the unsigned index of the light in each place

    Lights(StateBuilder state) {
        this.state = state;
        Arrays.fill(places, FREE);
    }

    /** {@return a light that has been set or switched} */
    public Light get(int index) {
        Light light = lights.get(index);
        if (light == null) {
            throw D3dException.invalid("light " + Integer.toUnsignedString(index) + " has not been set");
        }
        return light;
    }

    /** {@return whether a light is on} */
    public boolean isOn(int index) {
        return enabled.contains(index);
    }

    Map<Integer, Light> all() {
        return Map.copyOf(lights);
    }

    Set<Integer> allOn() {
        return Set.copyOf(enabled);
    }

    void set(int index, Light light) {
        lights.put(index, light);
        int place = placeOf(Integer.toUnsignedLong(index));
        if (place >= 0) {
            shine(place, light);
        }
    }

    void enable(int index, boolean on) {
        lights.putIfAbsent(index, Light.DEFAULT);
        if (on && enabled.add(index)) {
            admit(index);
        } else if (!on && enabled.remove(index)) {
            int place = placeOf(Integer.toUnsignedLong(index));
            if (place >= 0) {
                places[place] = FREE;
                state.enableLight(place, false);
                if (enabled.size() >= State.LIGHTS) {
                    enabled.forEach(this::admit);
                }
            }
        }
    }

    /** Gives a light a place if one is free: its own index where possible, so that streams read like the source. */
    private void admit(int index) {
        long name = Integer.toUnsignedLong(index);
        int place = name < State.LIGHTS && places[index] == FREE ? index : placeOf(FREE);
        if (place >= 0 && placeOf(name) < 0) {
            places[place] = name;
            shine(place, get(index));
        }
    }

    private void shine(int place, Light light) {
        boolean known = light.type() >= LightType.POINT.id() && light.type() <= LightType.DIRECTIONAL.id();
        state.light(place, known ? light : Light.DEFAULT).enableLight(place, known);
    }

    private int placeOf(long name) {
        for (int place = 0; place < places.length; place++) {
            if (places[place] == name) {
                return place;
            }
        }
        return -1;
    }
}
