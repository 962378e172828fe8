package io.github.w3cs.viewer.inspector;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.inspect.Cost;
import io.github.w3cs.inspect.Inspection;
import io.github.w3cs.inspect.describe.Commands;
import io.github.w3cs.inspect.describe.Image;
import io.github.w3cs.inspect.describe.Vertices;
import io.github.w3cs.inspect.export.Gltf;
import io.github.w3cs.inspect.replay.Meshes;
import io.github.w3cs.inspect.replay.Projection;
import io.github.w3cs.inspect.replay.Projector;
import io.github.w3cs.inspect.report.Report;
import io.github.w3cs.inspect.report.Search;
import io.github.w3cs.render.gpu.GpuRenderer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One frame of one stream, and the answers about it. docs/inspector.md says what the page shows of them. */
final class OpenFrame {
    /** The most rows of vertices in an answer. */
    private static final int ROWS = 200;

    final Frame frame;
    private final GpuRenderer renderer;
    private final Inspection inspection;
    private final Report report;
    private final Projector projector;

    /** For the picture and for a texture, what gives the value under the pointer. */
    private final Map<String, BiFunction<Integer, Integer, String>> readers = new HashMap<>();

    /** Opens a frame on a renderer that others use too, after the frames that show through it. */
    OpenFrame(List<Frame> earlier, Frame frame, @Nullable Cost cost, GpuRenderer renderer) {
        this.frame = frame;
        this.renderer = renderer;
        fitRenderer();
        renderer.reset();
        earlier.forEach(renderer::execute);
        inspection = Inspection.open(frame, renderer);
        report = new Report(inspection, cost);
        projector = new Projector(frame, renderer.capabilities());
    }

    Answer answer(JsonObject question) {
        fitRenderer();
        int number = question.getInt("command");
        return switch (question.getString("about")) {
            case "frame" -> new Answer(report.frame());
            case "command" -> new Answer(report.command(number));
            case "search" -> new Answer(new JsonObject(), new Search(question.getString("query")).in(frame));
            case "pixel" ->
                new Answer(report.pixel(question.getInt("target"), question.getInt("x"), question.getInt("y")));
            case "picture" -> picture(report.image(question.getInt("target")), number, question.getString("view"));
            case "texture" -> texture(number, question);
            case "value" ->
                new Answer(new JsonObject())
                        .with(
                                "text",
                                readers.getOrDefault(question.getString("of"), (_, _) -> "")
                                        .apply(question.getInt("x"), question.getInt("y")));
            case "outline" -> outline(draw(number));
            case "vertices" -> vertices(draw(number), question.getInt("first"));
            case "mesh" -> mesh(draw(number));
            case "files" -> files(number);
            default -> throw new IllegalArgumentException("there is no question about " + question.getString("about"));
        };
    }

    private void fitRenderer() {
        if (renderer.width() != frame.width() || renderer.height() != frame.height()) {
            renderer.resize(frame.width(), frame.height());
        }
    }

    private Draw draw(int number) {
        if (inspection.command(number) instanceof Draw draw) {
            return draw;
        }
        throw new IllegalArgumentException("command " + number + " is not a draw");
    }

    private Answer picture(SurfaceImage target, int until, String view) {
        if (view.equals("overdraw")) {
            int[] counts = inspection.overdraw(target, until);
            readers.put(
                    "picture",
                    (x, y) -> x < 0 || x >= target.width() || y < 0 || y >= target.height()
                            ? ""
                            : counts[y * target.width() + x] + " fragments");
            return Answer.of(HeatMap.of(counts, target.width(), target.height()))
                    .with("scale", HeatMap.COLOURS.stream().map(Commands::hex).toList());
        }
        Surface surface = target.surface();
        Image image = surface.isBack() && !surface.format().isDepth()
                ? new Image(inspection.picture(until))
                : new Image(inspection.content(surface, until), target.level(), target.face());
        return show("picture", image, view);
    }

    private Answer texture(int number, JsonObject question) {
        State state = inspection.command(number).state();
        int sampler = question.getInt("sampler");
        Surface surface = state.surface(sampler);
        Texture texture = surface != null ? inspection.content(surface, number - 1) : state.texture(sampler);
        if (texture == null) {
            throw new IllegalArgumentException("command " + number + " has no texture " + sampler);
        }
        return show(
                "texture",
                new Image(texture, question.getInt("level"), question.getInt("layer")),
                question.getString("view"));
    }

    private Answer show(String reader, Image image, String view) {
        Image.Channels channels = Image.Channels.valueOf(view.toUpperCase(Locale.ROOT));
        readers.put(reader, (x, y) -> image.texel(x, y, channels));
        float[] range = image.range(channels);
        return Answer.of(image.show(channels)).with("black", range[0]).with("white", range[1]);
    }

    private Answer outline(Draw draw) {
        Projection projection = projector.project(draw);
        if (projection == null) {
            return Answer.of(new float[0]).with("window", List.of(0, 0, 0, 0));
        }
        Rect window = projection.window();
        return Answer.of(projection.polygons())
                .with("window", List.of(window.left(), window.top(), window.width(), window.height()));
    }

    private Answer vertices(Draw draw, int first) {
        return new Answer(Report.vertices(draw, projector.project(draw), first, ROWS));
    }

    private static Answer mesh(Draw draw) {
        VertexElement position = Meshes.position(draw);
        return Answer.of(Meshes.read(draw, position, 3), Meshes.corners(draw))
                .with("corners", draw.primitive().corners())
                .with("onScreen", position.usage() == DeclUsage.POSITIONT);
    }

    private Answer files(int number) {
        var scene = new Gltf();
        scene.add("command " + number, draw(number), null);
        return new Answer(new JsonObject())
                .with("gltf", scene.isEmpty() ? "" : scene.toJson())
                .with("csv", Vertices.csv(draw(number)));
    }
}
