package io.github.w3cs.render.software.shade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.cost.WorkBudget;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Marker;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Instruction.Sample;
import io.github.w3cs.render.ir.Interpreter;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.lanes.Meter;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.Routine;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import io.github.w3cs.render.software.texture.Samplers;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranslatorTest {
    private static final int LANES = 20;
    private static final int DISCARDED = 4;

    private final Random random = new Random(11);
    private final float[] uniforms = numbers(RandomShaders.UNIFORMS);
    private final float[][] inputs = {numbers(LANES), numbers(LANES), numbers(LANES), numbers(LANES)};

    private float[] numbers(int count) {
        float[] numbers = new float[count];
        IntStream.range(0, count).forEach(i -> numbers[i] = random.nextInt(-4, 6));
        return numbers;
    }

    /** Returns the four components of the colour, and then which lanes were discarded. */
    private Meter meter = new Meter(_ -> {});

    private List<float[]> run(Shader shader, Kernels kernels) {
        var builder = new RoutineBuilder(kernels);
        int[] in = IntStream.range(0, 4).map(_ -> builder.newRegister()).toArray();
        var translator = new Translator(
                builder, shader, new Samplers(kernels, List.of()), input -> builder.read(in[input.component()]));
        int[] out = IntStream.rangeClosed(0, DISCARDED)
                .map(i -> builder.inRegister(
                        i == DISCARDED ? translator.discarded() : translator.output(Semantic.color(0), i)))
                .toArray();
        Routine routine = builder.build();
        var registers = new Registers();
        registers.meter = meter;
        routine.prepare(registers, uniforms, new float[routine.scalarCount()]);
        for (int i = 0; i < in.length; i++) {
            System.arraycopy(inputs[i], 0, registers.floats[in[i]], 0, LANES);
        }
        routine.run(registers, LANES);
        return IntStream.of(out)
                .mapToObj(register -> registers.floats[register])
                .toList();
    }

    @ParameterizedTest(name = "{1} shaders on vectors of {0} bits")
    @CsvSource({"0, 400", "128, 12", "256, 12", "512, 12"})
    void randomShadersGiveWhatTheScalarInterpreterDoes(int bits, int shaders) {
        Kernels kernels = bits == 0 ? Kernels.THREADED : Kernels.fused(bits);
        for (int seed = bits; seed < bits + shaders; seed++) {
            Shader shader = RandomShaders.shader(seed);
            List<float[]> actual = run(shader, kernels);
            var oracle = new Interpreter(shader);
            for (int lane = 0; lane < LANES; lane++) {
                boolean kept = oracle.run(environment(lane));
                assertThat(actual.get(DISCARDED)[lane]).as("seed %d", seed).isEqualTo(kept ? 0 : 1);
                for (Output output : kept ? shader.all(Output.class) : List.<Output>of()) {
                    assertThat(actual.get(output.component())[lane])
                            .as("seed %d", seed)
                            .isCloseTo(oracle.valueOf(output), within(0.01f));
                }
            }
        }
    }

    @Test
    void derivativesAreDifferencesWithinAQuad() {
        var code = new ShaderBuilder();
        int x = code.input(Semantic.texcoord(0))[0];
        code.output(Semantic.color(0), code.compute(Operator.DDX, x), code.compute(Operator.DDY, x));
        System.arraycopy(new float[] {1, 3, 10, 15}, 0, inputs[0], 0, 4);
        List<float[]> result = run(code.build(), Kernels.THREADED);
        assertThat(result.get(0)).startsWith(2, 2, 5, 5);
        assertThat(result.get(1)).startsWith(9, 12, 9, 12);
    }

    @Test
    void anEndlessLoopIsStoppedByItsMeter() {
        meter = new Meter(_ -> {
            throw WorkBudget.exceeded();
        });
        var code = new ShaderBuilder();
        code.emit(Marker.LOOP);
        code.emit(Marker.END_LOOP);
        assertThatThrownBy(() -> run(code.build(), Kernels.THREADED))
                .isInstanceOf(RenderException.class)
                .hasMessageContaining("budget of work");
    }

    private Interpreter.Environment environment(int lane) {
        return new Interpreter.Environment() {
            @Override
            public float uniform(int index) {
                return uniforms[index];
            }

            @Override
            public float input(Input input) {
                return inputs[input.component()][lane];
            }

            @Override
            public float[] sample(Sample sample, float[] operands) {
                throw new AssertionError("these shaders have no samples");
            }
        };
    }
}
