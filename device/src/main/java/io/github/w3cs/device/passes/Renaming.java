package io.github.w3cs.device.passes;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes which surfaces are a frame's back buffer and its depth. */
final class Renaming {
    private final StateBuilder builder = State.builder();

    /** In the frames of another swap chain, the device's own back buffer and its depth are surfaces like any other. */
    List<Command> withoutBackSurfaces(List<Command> commands, Epoch epoch) {
        return rename(commands, epoch, surface -> surface.isBack() ? withId(surface, Painter.RENAMED_BACK) : surface);
    }

    /** Makes a surface the back buffer, with the depth that it is first drawn with, so that most frames name none. */
    List<Command> asBack(List<Command> commands, Surface color, Epoch epoch) {
        Surface depth = commands.stream()
                .map(command -> command.state().targets())
                .filter(targets -> targets != null && targets.colors().contains(color.image()))
                .flatMap(targets -> Stream.ofNullable(targets.depth()))
                .map(SurfaceImage::surface)
                .findFirst()
                .orElse(color);
        return rename(
                commands,
                epoch,
                surface -> surface.equals(color) || surface.equals(depth) ? withId(surface, 0) : surface);
    }

    private List<Command> rename(List<Command> commands, Epoch epoch, UnaryOperator<Surface> names) {
        UnaryOperator<SurfaceImage> images =
                image -> names.apply(image.surface()).image(image.face(), image.level());
        UnaryOperator<State> states = state -> builder.load(state)
                .targets(rename(state.targets(epoch.width(), epoch.height()), images))
                .build();
        List<Command> result = new ArrayList<>();
        for (Command command : commands) {
            result.add(
                    switch (command) {
                        case Draw draw -> draw.withState(states.apply(draw.state()));
                        case Clear c ->
                            new Clear(
                                    states.apply(c.state()),
                                    c.flags(),
                                    c.color(),
                                    c.depth(),
                                    c.stencil(),
                                    c.rectangles());
                        case Copy c ->
                            new Copy(images.apply(c.source()), c.from(), images.apply(c.target()), c.to(), c.filter());
                        case Load load -> new Load(names.apply(load.surface()), load.texture());
                        case Query query -> query;
                    });
        }
        return result;
    }

    /** Returns null for the default targets. Without depth the tests are off, and a scratch colour is not written. */
    private static @Nullable Targets rename(Targets targets, UnaryOperator<SurfaceImage> images) {
        SurfaceImage depth = targets.depth() == null ? null : images.apply(targets.depth());
        List<SurfaceImage> colors = targets.colors().stream().map(images).toList();
        Surface first = colors.getFirst().surface();
        boolean isDefault = depth == null
                ? first.isBack()
                : depth.surface().isBack() && (first.isBack() || first.id() == Painter.SCRATCH_IDS);
        return isDefault && colors.size() == 1 ? null : new Targets(colors, depth);
    }

    private static Surface withId(Surface surface, int id) {
        return new Surface(id, surface.format(), surface.width(), surface.height());
    }
}
