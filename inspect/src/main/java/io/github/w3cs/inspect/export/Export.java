package io.github.w3cs.inspect.export;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.inspect.describe.Commands;
import io.github.w3cs.inspect.describe.Image;
import io.github.w3cs.inspect.describe.Shaders;
import io.github.w3cs.inspect.describe.Vertices;
import io.github.w3cs.inspect.replay.Replay;
import io.github.w3cs.render.Renderer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the files of a frame or of one command: PNG pictures, a glTF scene, and text. */
public final class Export {
    /** Takes the files. */
    public interface Sink {
        /** Takes a file, whose name has no folder. */
        void write(String name, byte[] content) throws IOException;
    }

    private final Replay replay;
    private final Frame frame;
    private final Sink sink;
    private final Map<Texture, String> textures = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final Set<Object> stages = new HashSet<>();

    /** Exports from a replay. */
    public Export(Replay replay, Sink sink) {
        this.replay = replay;
        this.frame = replay.frame();
        this.sink = sink;
    }

    /** Writes every target as the frame leaves it, and all textures, shaders and meshes. */
    public void frame() throws IOException {
        write("frame", 1, frame.commands().size(), Commands.images(frame));
    }

    /** Writes what the command of this number writes and uses. */
    public void command(int number) throws IOException {
        Command command = frame.commands().get(number - 1);
        write("command-" + number, number, number, Commands.written(frame, command));
        if (command instanceof Draw draw) {
            text("command-" + number + ".csv", Vertices.csv(draw));
        }
    }

    private void write(String stem, int first, int last, List<SurfaceImage> images) throws IOException {
        Renderer renderer = replay.runUntil(last);
        for (SurfaceImage image : images) {
            target(stem, image, renderer.read(image.surface()));
        }
        var scene = new Gltf();
        for (int number = first; number <= last; number++) {
            Command command = frame.commands().get(number - 1);
            for (int sampler = 0; sampler < command.state().boundStages(); sampler++) {
                texture(command.state().texture(sampler));
            }
            if (command instanceof Draw draw) {
                stage("vertex", number, draw.state().vertexShader(), () -> Shaders.vertex(draw));
                stage("pixel", number, draw.state().pixelShader(), () -> Shaders.pixel(draw));
                Texture texture = draw.state().texture(0);
                scene.add("command " + number, draw, texture == null ? null : textures.get(texture));
            }
        }
        if (!scene.isEmpty()) {
            text(stem + ".gltf", scene.toJson());
        }
    }

    private void target(String stem, SurfaceImage image, Texture content) throws IOException {
        Surface surface = image.surface();
        String name = stem
                + (surface.isBack()
                        ? ""
                        : ".surface-" + Integer.toUnsignedString(surface.id())
                                + part(image.level(), image.face(), surface.layers()));
        var decoded = new Image(content, image.level(), image.face());
        if (!surface.format().isDepth()) {
            png(name, decoded, surface.isBack() ? Image.Channels.RGB : Image.Channels.RGBA);
            return;
        }
        png(name + ".depth", decoded, Image.Channels.DEPTH);
        if (surface.format().hasStencil()) {
            png(name + ".stencil", decoded, Image.Channels.STENCIL);
        }
    }

    private void texture(@Nullable Texture texture) throws IOException {
        if (texture == null || textures.containsKey(texture)) {
            return;
        }
        for (int layer = 0; layer < texture.layers().count(0); layer++) {
            String name = "texture-" + Integer.toUnsignedString(texture.id()) + part(0, layer, texture.layers());
            textures.putIfAbsent(texture, png(name, new Image(texture, 0, layer), Image.Channels.RGBA));
        }
    }

    private static String part(int level, int layer, Layers layers) {
        return (layers.equals(Layers.FLAT) ? "" : (layers.equals(Layers.CUBE) ? ".face-" : ".slice-") + layer)
                + (level == 0 ? "" : ".level-" + level);
    }

    /** A stage is written once, under the number of the first command that has it. */
    private void stage(String stage, int number, @Nullable Blob shader, Supplier<String> text) throws IOException {
        if (stages.add(shader != null ? shader : text.get())) {
            text(stage + "-shader-" + number + (shader != null ? ".asm" : ".txt"), text.get());
        }
    }

    /** Returns the file's name, which has a suffix where a frame has several versions of one texture. */
    private String png(String stem, Image image, Image.Channels channels) throws IOException {
        String name = stem + ".png";
        for (int version = 2; !names.add(name); version++) {
            name = stem + ".version-" + version + ".png";
        }
        sink.write(name, image.show(channels).toPng(channels == Image.Channels.RGBA));
        return name;
    }

    private void text(String name, String text) throws IOException {
        sink.write(name, text.getBytes(StandardCharsets.UTF_8));
    }
}
