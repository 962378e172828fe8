package io.github.w3cs.render.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.w3cs.render.ir.Instruction.Constant;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Marker;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Instruction.Store;
import io.github.w3cs.render.ir.Instruction.Uniform;
import org.junit.jupiter.api.Test;

class ShaderBuilderTest {
    private static final Semantic UV = Semantic.texcoord(0);
    private static final Semantic COLOR = Semantic.color(0);

    private final ShaderBuilder code = new ShaderBuilder();

    @Test
    void straightCodeKeepsNoVariablesAndFoldsConstants() {
        int variable = code.newVariable();
        code.store(variable, code.add(code.constant(1), code.constant(2)));
        code.output(COLOR, code.multiplyAdd(code.input(UV)[0], code.constant(0), code.load(variable)));
        Shader shader = code.build();
        assertThat(shader.code()).containsExactly(new Constant(3), new Output(COLOR, 0, 0));
        assertThat(shader.variables()).isZero();
    }

    @Test
    void aValueFromABranchIsNotSharedAfterIt() {
        int x = code.input(UV)[0];
        code.beginIf(x);
        int inside = code.multiply(x, x);
        assertThat(code.multiply(x, x)).isEqualTo(inside);
        code.emit(Marker.END_IF);
        assertThat(code.multiply(x, x)).isNotEqualTo(inside);
    }

    @Test
    void aStoreThatOnlyTheNextIterationReadsIsKept() {
        int counter = code.newVariable();
        code.emit(Marker.LOOP);
        code.breakIf(code.less(code.uniform(0), code.load(counter)));
        code.store(counter, code.add(code.load(counter), code.constant(1)));
        code.emit(Marker.END_LOOP);
        assertThat(code.build().all(Store.class)).hasSize(1);
    }

    @Test
    void aLongChainOnUniformsStaysInTheVertexShader() {
        int value = code.uniform(0);
        for (int i = 0; i < 20_000; i++) {
            value = code.multiply(value, code.uniform(1));
        }
        code.output(UV, value);
        var pixel = new ShaderBuilder();
        pixel.output(COLOR, pixel.input(UV)[0]);
        assertThat(Program.link(code.build(), pixel.build()).varyings()).containsExactly(new Input(UV, 0));
    }

    @Test
    void blocksMustNest() {
        code.emit(Marker.LOOP);
        assertThatIllegalStateException().isThrownBy(code::build);
        assertThatIllegalStateException().isThrownBy(() -> code.output(COLOR, code.constant(1)));
        assertThatIllegalStateException().isThrownBy(() -> code.emit(Marker.END_IF));
    }

    @Test
    void linkingInterpolatesOnlyWhatVariesAndIsRead() {
        code.output(Semantic.POSITION, code.input(Semantic.POSITION));
        code.output(UV, code.input(UV)[0], code.saturate(code.uniform(7)));
        code.output(Semantic.FOG, code.input(Semantic.FOG));
        var pixel = new ShaderBuilder();
        pixel.output(COLOR, pixel.input(UV));
        Program program = Program.link(code.build(), pixel.build());
        assertThat(program.varyings()).containsExactly(new Input(UV, 0));
        assertThat(program.vertex().inputs()).containsExactly(Semantic.POSITION, UV);
        assertThat(program.pixel().code()).contains(new Uniform(7), new Constant(0));
    }
}
