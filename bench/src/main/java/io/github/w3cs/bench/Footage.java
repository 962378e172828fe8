package io.github.w3cs.bench;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Difference;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** A scene's true pictures, as a file of raw BGRA that video encoders read and that every codec is compared with. */
final class Footage implements Closeable {
    private final Arena arena = Arena.ofConfined();
    private final Path file;
    private final int frames;
    private final Picture picture;
    private final MemorySegment pixels;
    private final MemorySegment film;

    Footage(List<Frame> scene, Renderer renderer, Path file) throws IOException {
        this.file = file;
        frames = scene.size();
        picture = new Picture(scene.getFirst().width(), scene.getFirst().height());
        pixels = MemorySegment.ofArray(picture.pixels());
        try (FileChannel channel = FileChannel.open(file, CREATE, TRUNCATE_EXISTING, READ, WRITE)) {
            film = channel.map(FileChannel.MapMode.READ_WRITE, 0, frames * pixels.byteSize(), arena);
        }
        for (int frame = 0; frame < frames; frame++) {
            slice(frame)
                    .copyFrom(MemorySegment.ofArray(
                            renderer.render(scene.get(frame)).pixels()));
        }
    }

    Path file() {
        return file;
    }

    int frames() {
        return frames;
    }

    int width() {
        return picture.width();
    }

    int height() {
        return picture.height();
    }

    /** Returns the PSNR of the mean squared error after the warm-up. The pictures are asked for in order. */
    double psnrOf(IntFunction<Picture> shown) {
        double error = 0;
        for (int frame = Scenes.WARM_UP_FRAMES; frame < frames; frame++) {
            pixels.copyFrom(slice(frame));
            error += Math.pow(
                    10, -Difference.between(picture, shown.apply(frame)).psnr() / 10);
        }
        return -10 * Math.log10(error / (frames - Scenes.WARM_UP_FRAMES));
    }

    private MemorySegment slice(int frame) {
        return film.asSlice(frame * pixels.byteSize(), pixels.byteSize());
    }

    @Override
    public void close() throws IOException {
        arena.close();
        Files.delete(file);
    }
}
