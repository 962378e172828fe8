package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.SurfaceSupport;
import io.github.w3cs.render.gpu.plan.GpuDevice.Ability;
import io.github.w3cs.render.gpu.plan.GpuDevice.Traits;
import io.github.w3cs.render.pipeline.PixelLayout;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** What follows from a device's traits. */
final class GpuCapabilities {
    private GpuCapabilities() {}

    static Capabilities of(Traits device) {
        Set<Feature> features = EnumSet.of(
                Feature.LARGE_POINTS,
                Feature.COORDINATE_WRAP,
                Feature.SRGB,
                Feature.PACKED_VERTICES,
                Feature.LAYERED_TEXTURES,
                Feature.SURFACES,
                Feature.DEPTH_TEXTURES,
                Feature.ALPHA_TO_COVERAGE);
        Map.of(
                        Ability.ANISOTROPY,
                        Feature.ANISOTROPY,
                        Ability.SEPARATE_MASKS,
                        Feature.MULTIPLE_TARGETS,
                        Ability.INSTANCING,
                        Feature.INSTANCING,
                        Ability.QUERIES,
                        Feature.QUERIES)
                .forEach((ability, feature) -> {
                    if (device.has(ability)) {
                        features.add(feature);
                    }
                });

        return new Capabilities(
                features, EnumSet.allOf(TextureFormat.class), device.maxSize(), device.maxSize(), surfaces(device));
    }

    private static SurfaceSupport surfaces(Traits device) {
        // Every wide format is loaded and read through 32-bit floats.
        boolean wide = device.has(Ability.FLOAT_TARGETS);
        Set<SurfaceFormat> formats = EnumSet.noneOf(SurfaceFormat.class);
        Set<SurfaceFormat> blendable = EnumSet.noneOf(SurfaceFormat.class);
        Set<SurfaceFormat> multisampled = EnumSet.noneOf(SurfaceFormat.class);
        for (SurfaceFormat format : SurfaceFormat.values()) {
            PixelLayout.Kind kind = PixelLayout.of(format).kind();
            boolean floats = kind == PixelLayout.Kind.SHORT || kind == PixelLayout.Kind.FLOAT;
            if (wide || kind == PixelLayout.Kind.BYTE || kind == PixelLayout.Kind.DEPTH) {
                formats.add(format);
                if (!floats || device.has(Ability.FLOAT_BLENDING)) {
                    blendable.add(format);
                }
                if (!floats && (kind != PixelLayout.Kind.HALF || device.has(Ability.MULTISAMPLED_HALVES))) {
                    multisampled.add(format);
                }
            }
        }
        return new SurfaceSupport(formats, blendable, multisampled);
    }
}
