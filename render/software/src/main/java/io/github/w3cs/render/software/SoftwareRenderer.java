package io.github.w3cs.render.software;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipelines;
import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.raster.Target;
import io.github.w3cs.render.software.texture.TextureCache;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** Turns frames into jobs for the crew. A frame is complete when {@link #execute} returns. */
final class SoftwareRenderer implements Renderer {
    private static final Capabilities CAPABILITIES = new Capabilities(
            EnumSet.of(
                    Feature.LARGE_POINTS,
                    Feature.COORDINATE_WRAP,
                    Feature.ANISOTROPY,
                    Feature.SRGB,
                    Feature.PACKED_VERTICES,
                    Feature.LAYERED_TEXTURES),
            EnumSet.range(TextureFormat.A8R8G8B8, TextureFormat.A32B32G32R32F),
            4096,
            8192);
    private static final int SPARE_JOBS = 128;
    private static final long TEXTURE_BUDGET = 256 << 20;

    private final Kernels kernels;
    private final Target target;
    private final Crew crew;
    private final Pipelines<CompiledPipeline> pipelines;
    private final TextureCache textures = new TextureCache(TEXTURE_BUDGET);
    private final List<Job> jobs = new ArrayList<>();
    private final List<DrawJob> drawJobs = new ArrayList<>();
    private Letterbox box;
    private boolean closed;

    SoftwareRenderer(int width, int height, int threads, Kernels kernels) {
        CAPABILITIES.requireTarget(width, height);
        this.kernels = kernels;
        target = new Target(width, height);
        box = Letterbox.fit(width, height, width, height);
        pipelines = new Pipelines<>(CAPABILITIES, pipeline -> CompiledPipeline.of(pipeline, kernels));
        crew = new Crew(threads);
    }

    @Override
    public Capabilities capabilities() {
        return CAPABILITIES;
    }

    @Override
    public int width() {
        return target.width;
    }

    @Override
    public int height() {
        return target.height;
    }

    @Override
    public void execute(Frame frame) {
        requireOpen();
        kernels.fuseHotKernels();
        textures.nextFrame();
        Letterbox fitted = Letterbox.fit(frame.width(), frame.height(), width(), height());
        // Every command is checked before any runs, so a refused frame leaves the target as it was.
        plan(frame, fitted);
        if (!fitted.equals(box)) {
            box = fitted;
            target.reset();
        }
        crew.run(jobs, target);
    }

    private void plan(Frame frame, Letterbox fitted) {
        jobs.clear();
        int draws = 0;
        for (Command command : frame.commands()) {
            switch (command) {
                case Clear clear -> {
                    for (Rect area : clear.areas(frame.width(), frame.height())) {
                        jobs.add(new ClearJob(clear, target, fitted.map(area)));
                    }
                }
                case Draw draw -> {
                    if (draws == drawJobs.size()) {
                        drawJobs.add(new DrawJob(draw, pipelines.of(draw), fitted, target, textures));
                    } else {
                        drawJobs.get(draws).set(draw, pipelines.of(draw), fitted, target, textures);
                    }
                    jobs.add(drawJobs.get(draws++));
                }
                default -> throw new UnsupportedOperationException("surfaces and queries are not supported");
            }
        }
        // A spare job still holds its last draw, so only a few are kept.
        if (drawJobs.size() > draws + SPARE_JOBS) {
            drawJobs.subList(draws + SPARE_JOBS, drawJobs.size()).clear();
        }
    }

    @Override
    public void finish() {
        requireOpen();
    }

    @Override
    public void read(Picture picture) {
        requireOpen();
        picture.requireSize(width(), height());
        crew.read(target, picture.pixels());
    }

    @Override
    public void reset() {
        requireOpen();
        target.reset();
    }

    @Override
    public void close() {
        closed = true;
        crew.close();
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the renderer is closed");
        }
    }
}
