package io.github.w3cs.render.lowering;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.render.ir.Instruction.Lod;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.syntax.Destination;
import io.github.w3cs.render.syntax.Profile;
import io.github.w3cs.render.syntax.Source;
import io.github.w3cs.render.syntax.Statement;
import java.util.Arrays;

/** What the texture instructions compute. Those of pixel shaders 1.x work on the stage that their destination numbers. */
final class Texturing {
    /** The result of an instruction that writes no register. */
    static final int[] NOTHING = {};

    private static final int RED = 0;
    private static final int GREEN = 1;
    private static final int BLUE = 2;
    private static final int ALPHA = 3;

    private final ShaderBuilder code;
    private final Environment environment;
    private final Operands operands;
    /** The product so far of a texture matrix. */
    private final int[] rows = new int[3];

    private int rowCount;

    Texturing(ShaderBuilder code, Environment environment, Operands operands) {
        this.code = code;
        this.environment = environment;
        this.operands = operands;
    }

    int[] result(Statement statement) {
        int stage = statement.destination().register().number();
        int[] a = statement.sources().isEmpty() ? NOTHING : operands.read(statement.source(0));
        int zero = code.constant(0);
        int one = code.constant(1);
        return switch (statement.op()) {
            case TEXLD -> sample(statement, Lod.IMPLICIT, a);
            case TEXLDP -> sample(statement, Lod.IMPLICIT, vector(3, i -> code.divide(a[i], a[3])));
            case TEXLDB -> sample(statement, Lod.BIAS, a, a[3]);
            case TEXLDL -> sample(statement, Lod.EXPLICIT, a, a[3]);
            case TEXLDD ->
                sample(statement, Lod.GRADIENT, a, vector(6, i -> operands.read(statement.source(2 + i / 3))[i % 3]));
            case TEXKILL -> kill(statement);
            case TEXCOORD -> vector(4, i -> i == ALPHA ? one : code.saturate(operands.coordinates(stage)[i]));
            case TEXCRD -> a;
            case TEX -> at(stage, environment.stageCoordinates(stage));
            case TEXLD_1 -> at(stage, a);
            case TEXBEM -> at(stage, bumped(stage, environment.stageCoordinates(stage), a));
            case TEXBEML -> {
                int[] texel = at(stage, bumped(stage, environment.stageCoordinates(stage), a));
                int[] bump = environment.bump(stage);
                yield vector(4, i -> code.multiply(texel[i], code.multiplyAdd(a[BLUE], bump[4], bump[5])));
            }
            case BEM -> Arrays.copyOf(bumped(stage, a, operands.read(statement.source(1))), 2);
            case TEXREG2AR -> at(stage, a[ALPHA], a[RED], zero);
            case TEXREG2GB -> at(stage, a[GREEN], a[BLUE], zero);
            case TEXREG2RGB -> at(stage, a);
            case TEXDP3 -> vector(4, i -> row(stage, a));
            case TEXDP3TEX -> at(stage, row(stage, a), zero, zero);
            case TEXDEPTH -> {
                int[] held = operands.read(Source.of(statement.destination().register()));
                yield depth(held[RED], held[GREEN]);
            }
            default -> matrix(statement, stage, a);
        };
    }

    private int[] matrix(Statement statement, int stage, int[] vector) {
        rows[rowCount++] = row(stage, vector);
        if (rowCount < statement.op().rows()) {
            return NOTHING;
        }
        rowCount = 0;
        return switch (statement.op()) {
            case TEXM3X2TEX -> at(stage, rows[0], rows[1], code.constant(0));
            case TEXM3X2DEPTH -> depth(rows[0], rows[1]);
            case TEXM3X3 -> new int[] {rows[0], rows[1], rows[2], code.constant(1)};
            case TEXM3X3TEX -> at(stage, rows);
            case TEXM3X3SPEC -> at(stage, reflected(operands.read(statement.source(1))));
            case TEXM3X3VSPEC -> at(stage, reflected(vector(3, i -> operands.coordinates(stage - 2 + i)[3])));
            default -> throw new IllegalArgumentException(statement.op() + " does not end a texture matrix");
        };
    }

    private int row(int stage, int[] vector) {
        return code.dot(3, operands.coordinates(stage), vector);
    }

    private int[] reflected(int[] eye) {
        int along = code.divide(code.dot(3, rows, eye), code.dot(3, rows, rows));
        return vector(3, i -> code.subtract(code.multiply(code.add(along, along), rows[i]), eye[i]));
    }

    private int[] bumped(int stage, int[] coordinates, int[] by) {
        int[] matrix = environment.bump(stage);
        return vector(
                3,
                i -> i == 2
                        ? coordinates[i]
                        : code.multiplyAdd(
                                by[RED], matrix[i], code.multiplyAdd(by[GREEN], matrix[2 + i], coordinates[i])));
    }

    private int[] depth(int z, int w) {
        operands.writeDepth(operands.ratio(z, w));
        return NOTHING;
    }

    private int[] kill(Statement statement) {
        Profile profile = operands.profile();
        Destination tested = statement.destination();
        int[] values = profile.level() < Profile.PS_1_4.level()
                ? operands.coordinates(tested.register().number())
                : operands.read(Source.of(tested.register()));
        Source predicate = statement.predicate();
        int negatives = code.constant(0);
        for (int i = 0; i < (profile.isLegacyPixel() ? 3 : 4); i++) {
            if (tested.writes(i)) {
                int enabled = predicate == null ? code.constant(1) : operands.read(predicate)[i];
                negatives = code.multiplyAdd(code.less(values[i], code.constant(0)), enabled, negatives);
            }
        }
        code.discardIf(negatives);
        return NOTHING;
    }

    private int[] at(int stage, int... coordinates) {
        return environment.sample(stage, Lod.IMPLICIT, coordinates);
    }

    private int[] sample(Statement statement, Lod lod, int[] coordinates, int... extra) {
        Source sampler = statement.source(1);
        int[] texel = environment.sample(sampler.register().number(), lod, coordinates, extra);
        return vector(4, i -> texel[sampler.component(i)]);
    }
}
