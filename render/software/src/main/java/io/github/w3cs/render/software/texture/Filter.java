package io.github.w3cs.render.software.texture;

import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import java.util.List;

/** Fetches the four texels that {@link Addressing} found for each lane, and mixes them into the result. */
sealed interface Filter permits NearestFilter, PackedFilter, FloatFilter {
    enum Pass {
        /** Sets the result, with the whole weight. */
        ONLY,
        /** Sets the result, with each lane's {@code WEIGHT}. */
        FIRST,
        /** Adds to the result, with each lane's {@code WEIGHT}. */
        LATER
    }

    int resultRegisters();

    /** Returns red, green, blue and alpha from the registers of a result. */
    List<Lane> channels(RoutineBuilder routine, int[] results);

    void apply(TexelImage image, Registers registers, int lanes, Pass pass);
}
