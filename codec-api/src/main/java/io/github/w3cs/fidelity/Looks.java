package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TexelLayout;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout.Attribute;
import io.github.w3cs.frame.VertexLayout.Usage;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Estimates what draws look like, and from that their {@link Exposure}. An eighth of a pixel is lost on a small figure
 * before scenery, but not on a sharp texture that fills the screen or a white shape on black.
 */
final class Looks {
    // What errors come to that are spread evenly within a limit of one, which the recorded games bear out.
    private static final double MEAN_SQUARE_SLIDE = 0.05;
    private static final double MEAN_CROSSING = 0.17;
    private static final double MEAN_SQUARE_SHADE = 0.05;

    /** Lit surfaces are taken to be this bright, and to vary by this share of their colour. */
    private static final int LIT = 0xFFB0B0B0;

    private static final double LIGHT_SPREAD = 0.25;

    /** No edge is taken to be fainter than this, in levels. */
    private static final double LEAST_CONTRAST = 40;

    /** Nor an edge of plain colour than this, since each pixel that it loses or gains is seen to shake. */
    private static final double PLAIN_CONTRAST = 160;

    /** What a pixel shader or a render target is taken to change by from pixel to pixel. */
    private static final double UNKNOWN_STEP = 64;

    private static final int TINT_SAMPLES = 4;

    /** By identity, since to hash texels would cost more than to sample them. */
    private IdentityHashMap<Texture, @Nullable Grain[]> grains = new IdentityHashMap<>();

    private IdentityHashMap<Texture, @Nullable Grain[]> grainsBefore = new IdentityHashMap<>();

    // The picture as a whole, which is what edges stand against.
    private final double[] mean = new double[Grain.CHANNELS];
    private double meanSquare;
    private double weight;

    /** The largest mean square of the step at an edge, among the draws whose exposure was asked for. */
    double starkest;

    /** Takes in a frame: its draws, before a background of some colour. */
    void survey(List<Sighting> sightings, int background) {
        grainsBefore = grains;
        grains = new IdentityHashMap<>(grainsBefore.size());
        Arrays.fill(mean, 0);
        meanSquare = 0;
        weight = 0;
        starkest = 0;
        double[] color = new double[Grain.CHANNELS];
        for (Sighting sighting : sightings) {
            if (!sighting.geometry.animated && Contacts.writesDepth(sighting.draw.state())) {
                // A footprint is a good deal larger than what it holds.
                count(color, tone(sighting.draw, color), sighting.footprint.share() / 2);
            }
        }
        Arrays.setAll(color, channel -> Grain.channel(background, channel));
        count(color, 0, Math.max(1 - weight, Float.MIN_NORMAL));
    }

    private void count(double[] color, double variance, double share) {
        weight += share;
        meanSquare += share * variance;
        for (int channel = 0; channel < Grain.CHANNELS; channel++) {
            mean[channel] += share * color[channel];
            meanSquare += share * color[channel] * color[channel] / Grain.CHANNELS;
        }
    }

    /** Writes the mean colour of a draw and returns its variance. */
    private double tone(Draw draw, double[] color) {
        Texture texture = draw.state().texture(0);
        Grain grain = texture == null ? null : grain(texture, 0);
        int tint = tint(draw);
        double variance = grain == null ? 0 : grain.variance * brightness(tint);
        for (int channel = 0; channel < Grain.CHANNELS; channel++) {
            color[channel] = Grain.channel(tint, channel) * (grain == null ? 1 : grain.mean[channel] / Grain.WHITE);
            variance += tint == LIT ? square(LIGHT_SPREAD * color[channel]) / Grain.CHANNELS : 0;
        }
        return variance;
    }

    /** What multiplies a draw's texture: its light, or the strongest of a few of its vertex colours. */
    private static int tint(Draw draw) {
        Attribute color = draw.layout().find(Usage.COLOR, 0);
        if (draw.state().vertexShader() == null && draw.state().isOn(RenderState.LIGHTING)) {
            return LIT;
        } else if (color == null || draw.toleratedLayout().isDeclared()) {
            return -1;
        }
        int strongest = 0;
        for (int sample = 0; sample < TINT_SAMPLES; sample++) {
            int vertex = (int) ((2L * sample + 1) * draw.vertexCount() / (2 * TINT_SAMPLES));
            int argb = draw.vertices().intAt(vertex * draw.layout().stride() + color.offset());
            strongest = Integer.compareUnsigned(argb, strongest) > 0 ? argb : strongest;
        }
        return strongest;
    }

    Exposure exposure(Sighting sighting) {
        Draw draw = sighting.draw;
        State state = draw.state();
        Coverage coverage = new Coverage(sighting);
        boolean blended = state.isOn(RenderState.ALPHABLENDENABLE);
        int tint = tint(draw);
        double opacity = blended && state.get(RenderState.SRCBLEND) == Blend.SRCALPHA.id()
                ? square(Grain.channel(tint, TexelLayout.ALPHA) / Grain.WHITE)
                : 1;
        double contrast = contrast(draw, blended && state.get(RenderState.DESTBLEND) == Blend.ONE.id());
        starkest = Math.max(starkest, opacity * contrast);
        double gradual = state.pixelShader() == null ? 0 : square(UNKNOWN_STEP);
        double abrupt = 0;
        for (int stage = 0; isEnabled(state, stage); stage++) {
            Texture texture = state.texture(stage);
            gradual += state.surface(stage) == null ? 0 : square(UNKNOWN_STEP);
            if (texture != null) {
                double density = density(draw, stage, texture, coverage);
                int level = state.get(stage, SamplerState.MIPFILTER) == TextureFilter.NONE.id()
                        ? 0
                        : Math.clamp(
                                Math.getExponent(density * Math.sqrt(2)),
                                0,
                                texture.levels().size() - 1);
                density = Math.scalb(density, -level);
                Grain grain = grain(texture, level);
                double colorSteps = grain.colorSteps * brightness(tint);
                double alphaSteps = grain.alphaSteps * contrast / square(Grain.WHITE);
                boolean tested = Cascade.testsAlpha(state);
                double smooth = colorSteps + (blended && !tested ? alphaSteps : 0);
                boolean nearest = state.get(stage, density > 1 ? SamplerState.MINFILTER : SamplerState.MAGFILTER)
                        <= TextureFilter.POINT.id();
                gradual += nearest ? 0 : smooth * square(density);
                abrupt += 2 * density * ((nearest ? smooth : 0) + (tested ? alphaSteps : 0));
            }
        }
        // A blended sprite fades out before its edge.
        boolean soft = blended && coverage.pieces && state.texture(0) != null && !Contacts.writesDepth(state);
        return new Exposure(
                opacity * MEAN_SQUARE_SLIDE * gradual * coverage.area,
                opacity * MEAN_CROSSING * (abrupt * coverage.area + (soft ? 0 : contrast * coverage.outline)),
                MEAN_SQUARE_SHADE * coverage.area);
    }

    private static boolean isEnabled(State state, int stage) {
        return state.pixelShader() != null
                ? stage < Math.min(state.boundStages(), State.FIRST_VERTEX_SAMPLER)
                : stage < State.STAGES && state.get(stage, StageState.COLOROP) != TextureOp.DISABLE.id();
    }

    /** The mean square of the step at a draw's edge. */
    private double contrast(Draw draw, boolean additive) {
        double[] color = new double[Grain.CHANNELS];
        double contrast = tone(draw, color) + (additive ? 0 : meanSquare / weight);
        for (int channel = 0; channel < Grain.CHANNELS; channel++) {
            contrast +=
                    color[channel] * (color[channel] - (additive ? 0 : 2 * mean[channel] / weight)) / Grain.CHANNELS;
        }
        boolean plain =
                draw.state().texture(0) == null && !additive && draw.primitive().corners() == Primitives.TRIANGLE;
        return Math.max(contrast, square(plain ? PLAIN_CONTRAST : LEAST_CONTRAST));
    }

    /** A stage's texels along a pixel, where they follow plainly from the first coordinates, and else one. */
    private static double density(Draw draw, int stage, Texture texture, Coverage coverage) {
        boolean plain = !draw.toleratedLayout().isDeclared()
                && draw.state().get(stage, StageState.TEXCOORDINDEX) == 0
                && draw.state().get(stage, StageState.TEXTURETRANSFORMFLAGS) == 0;
        double density = Math.sqrt(coverage.coordinateArea * texture.width() * texture.height());
        return plain && Double.isFinite(density) ? density : 1;
    }

    private Grain grain(Texture texture, int level) {
        @Nullable
        Grain[] levels = grains.computeIfAbsent(texture, _ -> {
            @Nullable Grain[] known = grainsBefore.get(texture);
            return known != null ? known : new Grain[texture.levels().size()];
        });
        Grain grain = levels[level];
        if (grain == null) {
            grain = new Grain(texture, level);
            levels[level] = grain;
        }
        return grain;
    }

    /** The mean square of a colour's channels, from 0 to 1. */
    private static double brightness(int argb) {
        return (square(Grain.channel(argb, 0)) + square(Grain.channel(argb, 1)) + square(Grain.channel(argb, 2)))
                / (Grain.CHANNELS * square(Grain.WHITE));
    }

    private static double square(double value) {
        return value * value;
    }
}
