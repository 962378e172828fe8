package io.github.w3cs.render.pipeline;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.LightType;
import io.github.w3cs.d3d.MaterialSource;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.ShaderBuilder;

/** Direct3D 9's lighting equation. */
final class FixedLighting {
    /** Keeps a light whose attenuation terms are all 0 finite, so that it saturates and makes no NaN. */
    private static final float LEAST_ATTENUATION = 1e-20f;

    private static final int MATERIAL_DIFFUSE = 0;
    private static final int MATERIAL_AMBIENT = 1;
    private static final int MATERIAL_SPECULAR = 2;
    private static final int MATERIAL_EMISSIVE = 3;
    private static final int MATERIAL_POWER = 4;

    private final Lowering lowering;
    private final ShaderBuilder code;
    private final VertexInputs inputs;
    private final FixedTransform vertex;
    private final int[] ambientSum;
    private final int[] diffuseSum;
    private final int[] specularSum;

    FixedLighting(Lowering lowering, VertexInputs inputs, FixedTransform vertex) {
        this.lowering = lowering;
        this.inputs = inputs;
        this.vertex = vertex;
        code = lowering.code();
        ambientSum = lowering.uniform(UniformSource.AMBIENT);
        diffuseSum = lowering.constants(0, 0, 0, 0);
        specularSum = diffuseSum.clone();
        for (int light = 0; light < State.LIGHTS; light++) {
            LightType type = D3dValue.find(LightType.values(), LightWords.type(lowering.state(), light));
            if (lowering.state().isLightOn(light) && type != null) {
                add(light, type);
            }
        }
    }

    int[] diffuse() {
        int[] diffuse = material(RenderState.DIFFUSEMATERIALSOURCE, MATERIAL_DIFFUSE);
        int[] ambient = material(RenderState.AMBIENTMATERIALSOURCE, MATERIAL_AMBIENT);
        int[] emissive = material(RenderState.EMISSIVEMATERIALSOURCE, MATERIAL_EMISSIVE);
        return vector(4, i -> {
            int unlit = code.multiplyAdd(ambient[i], ambientSum[i], emissive[i]);
            return code.saturate(i == 3 ? diffuse[i] : code.multiplyAdd(diffuse[i], diffuseSum[i], unlit));
        });
    }

    int[] specular() {
        int[] specular = material(RenderState.SPECULARMATERIALSOURCE, MATERIAL_SPECULAR);
        return vector(4, i -> code.saturate(code.multiply(specular[i], specularSum[i])));
    }

    private void add(int light, LightType type) {
        int zero = code.constant(0);
        int[] toLight = lowering.uniform(UniformSource.LIGHT_DIRECTION, light, 0);
        int strength = code.constant(1);
        if (type != LightType.DIRECTIONAL) {
            int[] axis = toLight;
            int[] place = lowering.uniform(UniformSource.LIGHT_SHAPE, light, 0);
            int[] terms = lowering.uniform(UniformSource.LIGHT_SHAPE, light, 1);
            int[] offset = vector(3, i -> code.subtract(place[i], vertex.eye[i]));
            int distance = code.length(offset);
            toLight = code.normalize(offset);
            int divisor = code.multiplyAdd(code.multiplyAdd(terms[2], distance, terms[1]), distance, terms[0]);
            int attenuation =
                    code.divide(strength, code.compute(Operator.MAX, divisor, code.constant(LEAST_ATTENUATION)));
            strength = code.select(code.compute(Operator.LESS_EQUAL, distance, place[3]), attenuation, zero);
            if (type == LightType.SPOT) {
                int[] cone = lowering.uniform(UniformSource.LIGHT_SHAPE, light, 2);
                int inside = code.subtract(code.dot(3, toLight, axis), cone[0]);
                int spot = code.power(code.saturate(code.multiply(inside, cone[1])), terms[3]);
                strength = code.select(code.less(zero, inside), code.multiply(strength, spot), zero);
            }
        }
        int facing = code.dot(3, vertex.normal, toLight);
        accumulate(diffuseSum, light, 0, code.multiply(code.saturate(facing), strength));
        accumulate(ambientSum, light, 2, strength);
        if (lowering.state().isOn(RenderState.SPECULARENABLE)) {
            accumulate(specularSum, light, 1, code.multiply(highlight(toLight, facing), strength));
        }
    }

    private int highlight(int[] toLight, int facing) {
        int zero = code.constant(0);
        int[] toViewer = vertex.towardsViewer();
        int alignment = code.dot(3, vertex.normal, code.normalize(vector(3, i -> code.add(toLight[i], toViewer[i]))));
        int power = lowering.uniform(UniformSource.MATERIAL, 0, MATERIAL_POWER)[0];
        int lit = code.less(zero, code.compute(Operator.MIN, facing, alignment));
        return code.select(lit, code.power(alignment, power), zero);
    }

    private void accumulate(int[] sum, int light, int colorRow, int weight) {
        int[] color = lowering.uniform(UniformSource.LIGHT_COLORS, light, colorRow);
        for (int i = 0; i < sum.length; i++) {
            sum[i] = code.multiplyAdd(color[i], weight, sum[i]);
        }
    }

    private int[] material(RenderState setting, int row) {
        int[] own = lowering.uniform(UniformSource.MATERIAL, 0, row);
        MaterialSource source = Settings.get(lowering.state(), setting, MaterialSource.values());
        if (source == MaterialSource.MATERIAL || !lowering.state().isOn(RenderState.COLORVERTEX)) {
            return own;
        }
        return inputs.getOr(Semantic.color(source == MaterialSource.COLOR1 ? 0 : 1), own);
    }
}
