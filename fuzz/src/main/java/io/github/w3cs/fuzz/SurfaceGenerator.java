package io.github.w3cs.fuzz;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses among a few surfaces, so that bindings and commands often meet on one. */
final class SurfaceGenerator {
    private static final int SIDE = 4;
    private static final List<Surface> WRITTEN = List.of(
            new Surface(1, SurfaceFormat.A8R8G8B8, SIDE, SIDE),
            new Surface(2, SurfaceFormat.A16B16G16R16F, SIDE, SIDE, Layers.CUBE, 3, 1),
            new Surface(3, SurfaceFormat.R5G6B5, SIDE, SIDE));
    private static final Surface DEPTH = new Surface(1, SurfaceFormat.D24S8, SIDE, SIDE);
    private static final Surface SAMPLED = new Surface(-1, SurfaceFormat.R32F, 3, 5);
    private static final Surface MULTISAMPLED = new Surface(4, SurfaceFormat.X8R8G8B8, 2, 2, Layers.FLAT, 1, 4);

    private final Choices input;

    SurfaceGenerator(Choices input) {
        this.input = input;
    }

    /** Changes the targets or a sampled surface, in a way that goes with whatever this has bound before. */
    StateBuilder bind(StateBuilder state) {
        List<SurfaceImage> colors = WRITTEN.stream()
                .skip(input.below(WRITTEN.size()))
                .map(Surface::image)
                .toList();
        return switch (input.below(5)) {
            case 0 -> state.targets(new Targets(colors, input.oneIn(2) ? null : DEPTH.image()));
            case 1 -> state.targets(input.oneIn(2) ? Targets.of(MULTISAMPLED, null) : null);
            default -> state.surface(input.oneOf(List.of(0, 1, State.SAMPLERS - 1)), input.oneIn(3) ? null : SAMPLED);
        };
    }

    /** {@return a copy, a load or an event} */
    Command command() {
        Surface target = input.oneOf(WRITTEN);
        return switch (input.below(4)) {
            case 0 -> new Query(Query.Kind.EVENT, input.word());
            case 1 -> load(input.oneIn(4) ? DEPTH : target);
            default ->
                Copy.whole(
                        (input.oneIn(2) ? MULTISAMPLED : SAMPLED).image(),
                        target.image(input.below(target.layers().count(0)), input.below(target.levels())),
                        input.oneIn(2) ? TextureFilter.LINEAR : TextureFilter.POINT);
        };
    }

    private Load load(Surface surface) {
        TextureFormat format = surface.format().content();
        List<Blob> levels = IntStream.range(0, surface.levels())
                .mapToObj(level -> Blob.adopt(input.noise((int) surface.layers().bytes(format, SIDE, SIDE, level))))
                .toList();
        return new Load(surface, new Texture(surface.id(), format, SIDE, SIDE, surface.layers(), levels));
    }
}
