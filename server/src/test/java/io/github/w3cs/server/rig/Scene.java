package io.github.w3cs.server.rig;

import com.github.luben.zstd.Zstd;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

/** A short demo scene, and how the software executor draws it. */
public final class Scene {
    public static final List<Frame> FRAMES = new DemoScene(3, 12, 4, 640, 360).toList();

    private Scene() {}

    public static Picture picture(Frame frame) {
        try (Renderer renderer = Renderers.open("software", frame.width(), frame.height())) {
            return renderer.render(frame);
        }
    }

    public static byte[] stream(List<Frame> frames, EncoderOptions options) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (FrameWriter writer = new FrameWriter(file, Codec.preferred(), options)) {
            for (Frame frame : frames) {
                writer.write(frame);
            }
        }
        return file.toByteArray();
    }

    public static byte[] zstandard(byte[] file) {
        return Zstd.compress(file);
    }
}
