package io.github.w3cs.render.software;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.SurfaceSupport;
import io.github.w3cs.render.cost.WorkBudget;
import io.github.w3cs.render.pass.PassRenderer;
import io.github.w3cs.render.pass.SampleCounter;
import io.github.w3cs.render.pass.Work;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipelines;
import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.raster.Pixels;
import io.github.w3cs.render.software.raster.Target;
import io.github.w3cs.render.software.texture.TextureCache;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Turns work into jobs for the crew. A frame is complete when {@link #execute} returns. */
final class SoftwareRenderer extends PassRenderer {
    private static final Set<SurfaceFormat> FORMATS = EnumSet.allOf(SurfaceFormat.class);
    private static final Capabilities CAPABILITIES = new Capabilities(
            EnumSet.allOf(Feature.class),
            EnumSet.allOf(TextureFormat.class),
            8192,
            8192,
            new SurfaceSupport(FORMATS, FORMATS, FORMATS));
    private static final int SPARE_JOBS = 128;
    private static final int JOB_VERTICES = 1 << 14;
    private static final long TEXTURE_BUDGET = 256 << 20;

    private final Kernels kernels;
    private final Crew crew;
    private final Pipelines<CompiledPipeline> pipelines;
    private final TextureCache textures =
            new TextureCache(TEXTURE_BUDGET, Runtime.getRuntime().maxMemory() / 4);
    private final WorkBudget budget = new WorkBudget();
    private final Surfaces surfaces = new Surfaces();
    private final List<DrawJob> drawJobs = new ArrayList<>();
    private final List<Job> jobs = new ArrayList<>();
    private int draws;

    /** Jobs of a pass whose textures fit the memory together, and what frees those. */
    private record Batch(int first, int end, Runnable after) {}

    SoftwareRenderer(int width, int height, int threads, Kernels kernels) {
        super(CAPABILITIES, width, height);
        this.kernels = kernels;
        pipelines = new Pipelines<>(CAPABILITIES, pipeline -> CompiledPipeline.of(pipeline, kernels));
        crew = new Crew(threads);
    }

    @Override
    protected void run(List<Work> work, boolean newFrame) {
        if (newFrame) {
            kernels.fuseHotKernels();
        }
        crew.begin();
        budget.begin(work);
        textures.nextFrame();
        jobs.clear();
        draws = 0;
        // Every command is checked before any runs, so a refused frame leaves the target as it was.
        List<Runnable> steps = work.stream()
                .map(step -> switch (step) {
                    case Work.Pass pass -> plan(pass);
                    case Work.Transfer transfer -> plan(transfer);
                })
                .toList();
        // A spare job still holds its last draw, so only a few are kept.
        if (newFrame && !work.isEmpty() && drawJobs.size() > draws + SPARE_JOBS) {
            drawJobs.subList(draws + SPARE_JOBS, drawJobs.size()).clear();
        }
        budget.check();
        steps.forEach(Runnable::run);
    }

    private Runnable plan(Work.Pass pass) {
        List<SurfaceImage> written = pass.targets().images();
        SampleCounter counter = pass.counter();
        var target = new Target(written.stream().map(surfaces::pixels).toList(), counter != null);
        Letterbox box = pass.box();
        Set<Surface> sampled = new HashSet<>();
        DrawJob.Images images = (draw, sampler) -> {
            Surface surface = pass.sampled(draw, sampler);
            if (surface == null) {
                return textures.get(Objects.requireNonNull(draw.state().texture(sampler)));
            }
            sampled.add(surface);
            return surfaces.sampled(surface);
        };
        int first = jobs.size();
        List<Batch> batches = new ArrayList<>();
        for (Command command : pass.commands()) {
            if (command instanceof Draw draw) {
                addJobs(pass, draw, target, images);
                if (textures.isBatchFull()) {
                    batches.add(new Batch(first, jobs.size(), textures.endBatch()));
                    first = jobs.size();
                }
            } else if (command instanceof Clear clear) {
                for (Rect part : clear.areas(box.sourceWidth(), box.sourceHeight())) {
                    Rect area = box.map(part);
                    jobs.add(new AreaJob(
                            target.tiles,
                            area,
                            tile -> target.images.forEach(image -> image.clear(tile, area, clear))));
                }
            }
        }
        batches.add(new Batch(first, jobs.size(), textures.endBatch()));
        Surfaces.Rows band = rowsOf(pass);
        return () -> {
            sampled.forEach(surface -> surfaces.refresh(surface, crew));
            written.forEach(image -> surfaces.noteChange(image, band));
            long passed = 0;
            for (Batch batch : batches) {
                passed += crew.run(jobs.subList(batch.first(), batch.end()), target.tiles);
                batch.after().run();
            }
            if (counter != null) {
                counter.add(passed);
            }
        };
    }

    /** Returns the rows that a pass may write, so that sampling its targets need not copy the others again. */
    private static Surfaces.Rows rowsOf(Work.Pass pass) {
        var area = new DrawArea();
        Surfaces.Rows band = Surfaces.Rows.NONE;
        for (Command command : pass.commands()) {
            area.set(command.state(), pass.box());
            band = band.and(area.top(), area.bottom());
            if (band.top() <= 0 && band.bottom() >= pass.targets().height()) {
                break;
            }
        }
        return band;
    }

    /** A job takes a few instances, so that threads share a crowd and no job's vertices grow large. */
    private void addJobs(Work.Pass pass, Draw draw, Target target, DrawJob.Images images) {
        Draw instances = pass.instances(draw);
        CompiledPipeline pipeline = pipelines.of(draw, instances);
        budget.add(pass, draw, pipeline.source());
        int count = instances == null ? 1 : instances.vertexCount();
        int each = Math.max(1, JOB_VERTICES / Math.max(1, Math.max(draw.vertexCount(), draw.primitiveCount())));
        for (int first = 0; first < count && draw.primitiveCount() > 0; first += each) {
            if (draws == drawJobs.size()) {
                drawJobs.add(new DrawJob(draw, pipeline, pass.box(), target, images));
            } else {
                drawJobs.get(draws).set(draw, pipeline, pass.box(), target, images);
            }
            drawJobs.get(draws).instances.set(instances, first, Math.min(each, count - first));
            jobs.add(drawJobs.get(draws++));
        }
    }

    private Runnable plan(Work.Transfer transfer) {
        Pixels source = surfaces.pixels(transfer.source());
        Pixels target = surfaces.pixels(transfer.target());
        Job copy = new AreaJob(target.tiles, transfer.area(), tile -> target.copy(tile, transfer.area(), source));
        return () -> {
            surfaces.noteChange(
                    transfer.target(),
                    new Surfaces.Rows(transfer.area().top(), transfer.area().bottom()));
            crew.run(List.of(copy), target.tiles);
        };
    }

    @Override
    protected void await() {
        // Work has completed when it has been run.
    }

    @Override
    protected void readPixels(Surface surface, int[] words) {
        Pixels pixels = surfaces.pixels(surface.image());
        crew.eachTile(
                pixels.tiles,
                pixels.layout.isBytes()
                        ? (_, tile) -> pixels.read(tile, 0, words)
                        : (_, tile) -> pixels.readFloats(tile, words));
    }

    @Override
    protected void release(Surface surface) {
        surfaces.release(surface);
    }

    @Override
    protected void dispose() {
        crew.close();
    }
}
