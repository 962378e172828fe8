package io.github.w3cs.render.pass;

import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.pipeline.Letterbox;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One step of what an executor runs. Every image that it reads has been written before. */
public sealed interface Work {
    /**
     * Clears and draws with one set of targets, none of which they sample.
     *
     * @param targets what they write to, in place of what their states say; a pass with a clear has one colour target
     * @param box where their pixels lie in the targets
     * @param commands the clears and draws, in order
     * @param counter what takes the samples that pass, if a query counts them; the commands are then all draws
     * @param source if not null, what samplers read in place of the surface in the states, which cannot name the back
     *     buffer or depth
     * @param instancesByMesh what {@link #instances} gives, by identity; empty without {@link
     *     io.github.w3cs.render.Feature#INSTANCING}
     */
    record Pass(
            Targets targets,
            Letterbox box,
            List<Command> commands,
            @Nullable SampleCounter counter,
            @Nullable Surface source,
            Map<Draw, Draw> instancesByMesh)
            implements Work {
        /** {@return the draw whose vertices are the instances of one of the draws, or null if it has none} */
        public @Nullable Draw instances(Draw draw) {
            return instancesByMesh.isEmpty() ? null : instancesByMesh.get(draw);
        }

        /** {@return the surface that a sampler of one of the draws reads, or null} */
        public @Nullable Surface sampled(Draw draw, int sampler) {
            return source != null ? source : draw.state().surface(sampler);
        }
    }

    /**
     * Copies pixels to the same place in an image that keeps them alike. Colour is copied whole, and its target has
     * one sample, which takes the mean of the source's. Depth comes only to an executor with {@link
     * io.github.w3cs.render.Feature#MULTISAMPLED_DEPTH_READS}, and is copied sample by sample.
     *
     * @param source the image to read
     * @param target the image to write
     * @param area the pixels
     */
    record Transfer(SurfaceImage source, SurfaceImage target, Rect area) implements Work {}
}
