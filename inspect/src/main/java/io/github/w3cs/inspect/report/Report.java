package io.github.w3cs.inspect.report;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.inspect.Cost;
import io.github.w3cs.inspect.Divergence;
import io.github.w3cs.inspect.Inspection;
import io.github.w3cs.inspect.Rejection;
import io.github.w3cs.inspect.Setting;
import io.github.w3cs.inspect.Touch;
import io.github.w3cs.inspect.describe.Commands;
import io.github.w3cs.inspect.describe.Shaders;
import io.github.w3cs.inspect.describe.Textures;
import io.github.w3cs.inspect.describe.Vertices;
import io.github.w3cs.inspect.replay.Projection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An inspection's answers as JSON. Images are numbered by their place in {@link Inspection#images}. */
public final class Report {
    private final Inspection inspection;
    private final Frame frame;
    private final @Nullable Cost cost;
    private final List<SurfaceImage> images;

    /** Reports on a frame, with its bytes if they are known. */
    public Report(Inspection inspection, @Nullable Cost cost) {
        this.inspection = inspection;
        this.frame = inspection.frame();
        this.cost = cost;
        images = inspection.images();
    }

    /**
     * {@return the image of a number}
     *
     * @throws IllegalArgumentException if there is none
     */
    public SurfaceImage image(int index) {
        if (index < 0 || index >= images.size()) {
            throw new IllegalArgumentException(
                    "there is no target " + index + ": this frame has 0 to " + (images.size() - 1));
        }
        return images.get(index);
    }

    /** {@return the frame's targets, passes, commands and textures} */
    public JsonObject frame() {
        JsonObject report = header();
        report.put("width", frame.width());
        report.put("height", frame.height());
        if (cost != null) {
            report.put("bytes", cost.total());
        }
        report.put("targets", array(images.stream().map(Report::target)));
        report.put("passes", passes());
        report.put(
                "commands",
                array(IntStream.rangeClosed(1, frame.commands().size())
                        .mapToObj(number -> entry(new JsonObject(), number))));
        report.put("textures", textures());
        return report;
    }

    /** {@return a command's arguments, state, textures and shaders} */
    public JsonObject command(int number) {
        Command command = inspection.command(number);
        JsonObject report = entry(header(), number);
        report.put("arguments", new JsonObject(Commands.arguments(command)));
        report.put("targets", numbersOf(Commands.written(frame, command)));
        report.put("state", array(inspection.state(number).stream().map(Report::setting)));
        JsonArray textures = new JsonArray();
        for (int sampler = 0; sampler < State.SAMPLERS && !(command instanceof Clear); sampler++) {
            Surface surface = command.state().surface(sampler);
            Texture texture = command.state().texture(sampler);
            JsonObject bound = surface != null ? surface(surface) : texture != null ? texture(texture) : null;
            if (bound != null) {
                bound.put("sampler", sampler);
                bound.put("samplerName", Textures.samplerName(sampler));
                textures.add(bound);
            }
        }
        report.put("textures", textures);
        if (command instanceof Draw draw) {
            report.put("vertexShader", Shaders.vertex(draw));
            report.put("pixelShader", Shaders.pixel(draw));
        }
        return report;
    }

    /** {@return the history of a pixel of the image of a number} */
    public JsonObject pixel(int image, int x, int y) {
        JsonObject report = header();
        report.put("target", image);
        report.put("x", x);
        report.put("y", y);
        report.put(
                "history", array(inspection.history(image(image), x, y).stream().map(this::touch)));
        return report;
    }

    /** {@return some of a draw's vertices as rows of text, with their places in clip space if those are known} */
    public static JsonObject vertices(Draw draw, @Nullable Projection projection, int first, int most) {
        JsonArray columns = new JsonArray(Vertices.columns(draw));
        JsonArray rows = new JsonArray();
        for (int vertex = Math.max(0, first); vertex < draw.vertexCount() && rows.size() < most; vertex++) {
            JsonArray row = new JsonArray(Vertices.row(draw, vertex));
            for (int i = 0; projection != null && i < Projection.COMPONENTS; i++) {
                row.add(Float.toString(projection.clip(vertex, i)));
            }
            rows.add(row);
        }
        if (projection != null) {
            columns.addAll(List.of("clip.x", "clip.y", "clip.z", "clip.w"));
        }
        return JsonObject.builder()
                .value("count", draw.vertexCount())
                .array("columns", columns)
                .array("rows", rows)
                .done();
    }

    /** {@return where the frames of a number part} */
    public static JsonObject divergence(int frame, Divergence divergence) {
        return JsonObject.builder()
                .value("frame", Integer.toUnsignedLong(frame))
                .value("command", divergence.command())
                .value("state", divergence.what())
                .value("a", divergence.first())
                .value("b", divergence.second())
                .done();
    }

    private JsonObject header() {
        return JsonObject.builder()
                .value("frame", Integer.toUnsignedLong(frame.number()))
                .done();
    }

    private JsonObject entry(JsonObject entry, int number) {
        Command command = inspection.command(number);
        entry.put("command", number);
        entry.put("kind", Commands.kind(command));
        entry.put("summary", Commands.summary(command));
        if (cost != null) {
            entry.put("bytes", tenths(cost.command(number)));
        }
        return entry;
    }

    /** A pass is a run of commands that write the same images. A query writes none, and stays in the pass that it is in. */
    private JsonArray passes() {
        JsonArray passes = new JsonArray();
        List<SurfaceImage> current = List.of();
        for (int number = 1; number <= frame.commands().size(); number++) {
            List<SurfaceImage> written = Commands.written(frame, inspection.command(number));
            if (passes.isEmpty() || (!written.isEmpty() && !written.equals(current))) {
                current = written.isEmpty() ? images.subList(0, 2) : written;
                passes.add(JsonObject.builder()
                        .value("first", number)
                        .array("targets", numbersOf(current))
                        .done());
            }
            passes.getObject(passes.size() - 1).put("last", number);
        }
        return passes;
    }

    private JsonArray numbersOf(List<SurfaceImage> some) {
        return array(some.stream().map(images::indexOf));
    }

    private JsonArray textures() {
        Map<Texture, JsonObject> textures = new LinkedHashMap<>();
        for (int number = 1; number <= frame.commands().size(); number++) {
            Command command = inspection.command(number);
            for (int sampler = 0; sampler < command.state().boundStages() && !(command instanceof Clear); sampler++) {
                Texture texture = command.state().texture(sampler);
                if (texture != null) {
                    JsonObject row = textures.computeIfAbsent(texture, this::texture);
                    row.putIfAbsent("command", number);
                    row.putIfAbsent("sampler", sampler);
                    row.put("uses", row.getInt("uses") + 1);
                }
            }
        }
        return new JsonArray(textures.values());
    }

    private JsonObject texture(Texture texture) {
        JsonObject row = sampled(
                Textures.name(texture),
                Textures.shape(texture),
                texture.width(),
                texture.height(),
                texture.levels().size(),
                texture.layers());
        row.put("contentBytes", texture.bytes());
        if (cost != null) {
            row.put("bytes", tenths(cost.texture(texture)));
        }
        return row;
    }

    private static JsonObject surface(Surface surface) {
        return sampled(
                "surface " + Integer.toUnsignedString(surface.id()),
                surface.width() + "x" + surface.height() + " "
                        + surface.format().d3dName(),
                surface.width(),
                surface.height(),
                surface.levels(),
                surface.layers());
    }

    private static JsonObject sampled(String name, String shape, int width, int height, int levels, Layers layers) {
        return JsonObject.builder()
                .value("name", name)
                .value("shape", shape)
                .value("width", width)
                .value("height", height)
                .value("levels", levels)
                .value("layers", layers.count(0))
                .value("cube", layers.equals(Layers.CUBE))
                .done();
    }

    private static JsonObject target(SurfaceImage image) {
        SurfaceFormat format = image.surface().format();
        return JsonObject.builder()
                .value("name", image.toString())
                .value(
                        "label",
                        (image.surface().isBack()
                                        ? "Back " + (format.isDepth() ? "depth" : "buffer")
                                        : (format.isDepth() ? "Depth " : "Surface ")
                                                + Integer.toUnsignedString(
                                                        image.surface().id()))
                                + (image.surface().layers().equals(Layers.CUBE) ? ", face " + image.face() : "")
                                + (image.level() > 0 ? ", level " + image.level() : ""))
                .value("format", format.d3dName())
                .value("width", image.width())
                .value("height", image.height())
                .value("depth", format.isDepth())
                .value("stencil", format.hasStencil())
                .done();
    }

    private static JsonObject setting(Setting setting) {
        return JsonObject.builder()
                .value("group", setting.group())
                .value("name", setting.name())
                .value("value", setting.value())
                .value("default", setting.standard())
                .value("previous", setting.previous())
                .done();
    }

    private JsonObject touch(Touch touch) {
        JsonObject entry = entry(new JsonObject(), touch.command());
        entry.put("before", Commands.hex(touch.before()));
        entry.put("after", Commands.hex(touch.after()));
        verdict(entry, touch.rejection());
        entry.put("fragments", array(touch.fragments().stream().map(Report::fragment)));
        return entry;
    }

    private static JsonObject fragment(Touch.Fragment fragment) {
        JsonObject entry = new JsonObject();
        if (fragment.primitive() != Touch.Fragment.ALL) {
            entry.put("primitive", fragment.primitive());
        }
        if (Float.isFinite(fragment.depth())) {
            entry.put("depth", fragment.depth());
        }
        fragment.output().ifPresent(color -> entry.put("output", Commands.hex(color)));
        entry.put("after", Commands.hex(fragment.after()));
        verdict(entry, fragment.rejection());
        return entry;
    }

    private static void verdict(JsonObject entry, @Nullable Rejection rejection) {
        entry.put("passed", rejection == null);
        if (rejection != null) {
            entry.put("rejectedBy", rejection.description());
        }
    }

    private static JsonArray array(Stream<?> values) {
        return new JsonArray(values.toList());
    }

    private static double tenths(double bytes) {
        return Math.round(10 * bytes) / 10.0;
    }
}
