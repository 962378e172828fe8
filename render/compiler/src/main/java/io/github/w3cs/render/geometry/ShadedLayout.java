package io.github.w3cs.render.geometry;

import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Semantic.Usage;
import io.github.w3cs.render.pipeline.RasterState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The floats of a shaded vertex, and what the raster state does to each of them. */
public final class ShadedLayout {
    /** The number of floats in the position. */
    public static final int POSITION = 4;

    /** How the vertices are rasterized. */
    public final RasterState raster;
    /** The position, the varyings, and the point size if there is one. */
    public final List<Input> fields = new ArrayList<>();

    /** How many floats a vertex has. */
    public final int stride;
    /** How many of them are varyings. */
    public final int varyings;

    final boolean hasPointSize;
    final int[] flat;
    final int[] wrapped;
    final int[] spriteU;
    final int[] spriteV;

    /** Lays out what a program's vertex shader gives. */
    public ShadedLayout(Program program, RasterState raster) {
        this.raster = raster;
        IntStream.range(0, POSITION).forEach(axis -> fields.add(new Input(Semantic.POSITION, axis)));
        fields.addAll(program.varyings());
        varyings = fields.size() - POSITION;
        hasPointSize = program.vertex().outputs().contains(Semantic.POINT_SIZE);
        if (hasPointSize) {
            fields.add(new Input(Semantic.POINT_SIZE, 0));
        }
        stride = fields.size();
        flat = places(input -> raster.flat() && input.semantic().usage() == Usage.COLOR);
        wrapped = places(raster.wrapped()::contains);
        spriteU = spriteCoordinate(0);
        spriteV = spriteCoordinate(1);
    }

    /** {@return whether {@link Expansion} would leave every primitive as it is} */
    public boolean isPlain() {
        return raster.fill() == FillMode.SOLID && flat.length == 0 && wrapped.length == 0;
    }

    private int[] spriteCoordinate(int component) {
        return places(input ->
                raster.pointSprite() && input.semantic().usage() == Usage.TEXCOORD && input.component() == component);
    }

    private int[] places(Predicate<Input> chosen) {
        return IntStream.range(POSITION, POSITION + varyings)
                .filter(place -> chosen.test(fields.get(place)))
                .toArray();
    }
}
