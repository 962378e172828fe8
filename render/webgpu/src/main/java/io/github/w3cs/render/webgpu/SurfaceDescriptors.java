package io.github.w3cs.render.webgpu;

import static io.github.w3cs.render.webgpu.Json.handle;
import static io.github.w3cs.render.webgpu.Json.json;
import static io.github.w3cs.render.webgpu.Json.object;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.render.gpu.plan.GpuDevice;
import io.github.w3cs.render.gpu.plan.TextureImage;
import io.github.w3cs.render.ir.Instruction.Shape;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** The descriptors of textures and surfaces, and of the passes and copies that write them. */
final class SurfaceDescriptors {
    private static final int TEXTURE_COPY_SRC = 0x01;
    private static final int TEXTURE_COPY_DST = 0x02;
    private static final int TEXTURE_BINDING = 0x04;
    private static final int RENDER_ATTACHMENT = 0x10;

    private SurfaceDescriptors() {}

    static String texture(TextureImage image) {
        return json(
                "$",
                "createTexture",
                "size",
                List.of(image.width(), image.height(), image.layers(0)),
                "dimension",
                image.shape() == Shape.VOLUME ? "3d" : "2d",
                "mipLevelCount",
                image.levels().size(),
                "format",
                Names.of(image.storage()),
                "usage",
                TEXTURE_BINDING | TEXTURE_COPY_DST);
    }

    static String levelUpload(int texture, TextureImage image, int level) {
        int edge = image.storage().isCompressed() ? 4 : 1;
        int columns = (image.width(level) + edge - 1) / edge;
        int rows = (image.height(level) + edge - 1) / edge;
        int layers = image.layers(level);
        return json(
                "to", object("texture", handle(texture), "mipLevel", level),
                "layout", object("bytesPerRow", image.levels().get(level).size() / layers / rows, "rowsPerImage", rows),
                "size", List.of(columns * edge, rows * edge, layers));
    }

    static String surface(Surface surface) {
        int copies = surface.format().isDepth() ? 0 : TEXTURE_COPY_SRC | TEXTURE_COPY_DST;
        return json(
                "$", "createTexture",
                "size",
                        List.of(
                                surface.width(),
                                surface.height(),
                                surface.layers().count(0)),
                "mipLevelCount", surface.levels(),
                "sampleCount", samples(surface.samples()),
                "format", Names.of(surface.format(), false),
                "viewFormats", List.of(Names.of(surface.format(), true)),
                "usage", RENDER_ATTACHMENT | (surface.samples() == 1 ? TEXTURE_BINDING | copies : 0));
    }

    static int samples(int asked) {
        return asked == 1 ? 1 : GpuDevice.SAMPLES;
    }

    static String sampledView(int texture, Shape shape) {
        return json("$", "createView", "of", texture, "dimension", Names.of(shape));
    }

    static String sampledView(int texture, Surface surface, boolean srgb) {
        Shape shape = surface.layers().equals(Layers.CUBE) ? Shape.CUBE : Shape.FLAT;
        return surface.format().isDepth()
                ? json("$", "createView", "of", texture, "aspect", "depth-only")
                : json(
                        "$",
                        "createView",
                        "of",
                        texture,
                        "dimension",
                        Names.of(shape),
                        "format",
                        Names.of(surface.format(), srgb));
    }

    static String querySet() {
        return json("$", "createQuerySet", "type", "occlusion", "count", 1);
    }

    /** A pass that starts by clearing what the flags of a {@link Clear} name. */
    static String pass(GpuDevice.Setup setup, int querySet, Clear clear, ToIntFunction<Surface> textures) {
        Color fill = Color.ofArgb(clear.color());
        List<Map<String, Object>> colors = setup.targets().colors().stream()
                .map(image -> object(
                        "view", view(image, setup.srgb(), textures),
                        "loadOp", loadOp(clear, Clear.TARGET),
                        "storeOp", "store",
                        "clearValue", List.of(fill.red(), fill.green(), fill.blue(), fill.alpha())))
                .toList();
        Map<String, Object> pass = object("colorAttachments", colors);
        SurfaceImage depth = setup.targets().depth();
        if (depth != null) {
            pass.put(
                    "depthStencilAttachment",
                    object(
                            "view", view(depth, false, textures),
                            "depthLoadOp", loadOp(clear, Clear.ZBUFFER),
                            "depthStoreOp", "store",
                            "depthClearValue", clear.depth(),
                            "stencilLoadOp", loadOp(clear, Clear.STENCIL),
                            "stencilStoreOp", "store",
                            "stencilClearValue", clear.stencil()));
        }
        if (querySet != 0) {
            pass.put("occlusionQuerySet", handle(querySet));
        }
        return json(pass);
    }

    /** A pass that does nothing but resolve. */
    static String resolve(SurfaceImage source, SurfaceImage target, ToIntFunction<Surface> textures) {
        Object color = object(
                "view",
                view(source, false, textures),
                "resolveTarget",
                view(target, false, textures),
                "loadOp",
                "load",
                "storeOp",
                "store");
        return json("colorAttachments", List.of(color));
    }

    static String copy(SurfaceImage source, SurfaceImage target, ToIntFunction<Surface> textures) {
        return json(
                "from",
                corner(source, textures),
                "to",
                corner(target, textures),
                "size",
                List.of(source.width(), source.height()));
    }

    private static Object corner(SurfaceImage image, ToIntFunction<Surface> textures) {
        return object(
                "texture",
                handle(textures.applyAsInt(image.surface())),
                "mipLevel",
                image.level(),
                "origin",
                List.of(0, 0, image.face()));
    }

    private static Object view(SurfaceImage image, boolean srgb, ToIntFunction<Surface> textures) {
        return object(
                "$",
                "createView",
                "of",
                textures.applyAsInt(image.surface()),
                "dimension",
                "2d",
                "format",
                Names.of(image.surface().format(), srgb),
                "baseMipLevel",
                image.level(),
                "mipLevelCount",
                1,
                "baseArrayLayer",
                image.face(),
                "arrayLayerCount",
                1);
    }

    private static String loadOp(Clear clear, int flag) {
        return (clear.flags() & flag) == 0 ? "load" : "clear";
    }
}
