package io.github.w3cs.render.gl;

import io.github.w3cs.render.gpu.plan.GpuSampler;
import io.github.w3cs.render.gpu.plan.TextureImage;
import io.github.w3cs.render.ir.Instruction.Shape;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Makes textures, and keeps one sampler object for each way of sampling. */
final class GlTextures {
    private final Gl gl;
    private final Map<GpuSampler, Integer> samplers = new HashMap<>();

    GlTextures(Gl gl) {
        this.gl = gl;
    }

    int create(TextureImage image) {
        int format = GlEnums.of(image.storage());
        int kind = GlEnums.of(image.shape());
        int texture = gl.createTexture();
        gl.bindTexture(kind, texture);
        if (image.shape() == Shape.VOLUME) {
            gl.texStorage3D(kind, image.levels().size(), format, image.width(), image.height(), image.depth());
        } else {
            gl.texStorage2D(kind, image.levels().size(), format, image.width(), image.height());
        }
        for (int level = 0; level < image.levels().size(); level++) {
            upload(image, level);
        }
        return texture;
    }

    private void upload(TextureImage image, int level) {
        int columns = image.width(level);
        int rows = image.height(level);
        int layers = image.layers(level);
        int type = switch (image.storage()) {
            case RGBA32F -> GlEnums.FLOAT;
            case RGBA16F -> GlEnums.HALF_FLOAT;
            default -> GlEnums.UNSIGNED_BYTE;
        };
        byte[] bytes = image.levels().get(level).backingArray();
        if (image.shape() == Shape.VOLUME) {
            gl.texSubImage3D(GlEnums.TEXTURE_3D, level, columns, rows, layers, GlEnums.RGBA, type, bytes);
            return;
        }
        int size = bytes.length / layers;
        for (int layer = 0; layer < layers; layer++) {
            int face = image.shape() == Shape.CUBE ? GlEnums.TEXTURE_CUBE_MAP_POSITIVE_X + layer : GlEnums.TEXTURE_2D;
            byte[] texels = layers == 1 ? bytes : Arrays.copyOfRange(bytes, layer * size, (layer + 1) * size);
            if (image.storage().isCompressed()) {
                gl.compressedTexSubImage2D(face, level, 0, 0, columns, rows, GlEnums.of(image.storage()), texels);
            } else {
                gl.texSubImage2D(face, level, 0, 0, columns, rows, GlEnums.RGBA, type, texels);
            }
        }
    }

    int sampler(GpuSampler wanted) {
        return samplers.computeIfAbsent(wanted, this::createSampler);
    }

    private int createSampler(GpuSampler wanted) {
        int sampler = gl.createSampler();
        gl.samplerParameteri(
                sampler, GlEnums.TEXTURE_WRAP_S, GlEnums.of(wanted.address().get(0)));
        gl.samplerParameteri(
                sampler, GlEnums.TEXTURE_WRAP_T, GlEnums.of(wanted.address().get(1)));
        gl.samplerParameteri(
                sampler, GlEnums.TEXTURE_WRAP_R, GlEnums.of(wanted.address().get(2)));
        gl.samplerParameteri(
                sampler, GlEnums.TEXTURE_MAG_FILTER, wanted.magLinear() ? GlEnums.LINEAR : GlEnums.NEAREST);
        gl.samplerParameteri(sampler, GlEnums.TEXTURE_MIN_FILTER, GlEnums.minFilter(wanted));
        if (wanted.minLod() > 0) {
            gl.samplerParameteri(sampler, GlEnums.TEXTURE_MIN_LOD, wanted.minLod());
        }
        if (wanted.anisotropy() > 1) {
            gl.samplerParameteri(sampler, GlEnums.TEXTURE_MAX_ANISOTROPY, wanted.anisotropy());
        }
        return sampler;
    }

    void close() {
        samplers.values().forEach(gl::deleteSampler);
    }
}
