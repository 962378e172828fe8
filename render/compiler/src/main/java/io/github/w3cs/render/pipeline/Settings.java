package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.frame.State;
import java.util.Objects;

/** Reads states that hold a member of an enumeration. A number that names no member acts as the state's default. */
final class Settings {
    private Settings() {}

    static <V extends D3dValue> V get(State state, RenderState setting, V[] members) {
        return member(members, state.get(setting), setting.defaultValue(0));
    }

    static <V extends D3dValue> V get(State state, int sampler, SamplerState setting, V[] members) {
        return member(members, state.get(sampler, setting), setting.defaultValue(sampler));
    }

    static <V extends D3dValue> V member(V[] members, int id, int defaultId) {
        V member = D3dValue.find(members, id);
        return member != null ? member : Objects.requireNonNull(D3dValue.find(members, defaultId));
    }
}
