package io.github.w3cs.render.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.render.bytecode.Assembler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BytecodeTest {
    private static Blob assemble(String statements) {
        return Assembler.assemble(statements.replace('|', '\n'));
    }

    private static Blob tokens(String hex) {
        String[] words = hex.split(" ", -1);
        ByteBuffer bytes = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
        Stream.of(words).forEach(word -> bytes.putInt(Integer.parseUnsignedInt(word, 16)));
        return Blob.adopt(bytes.array());
    }

    /** The tokens are worked out from the layouts in Microsoft's driver documentation. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            vs_1_1|mov oPos, -c3[a0.x].yzx; fffe0101 1 c00f0000 a1092003 ffff
            vs_2_0|dcl_texcoord3 v1|mov oT1.xw, c3[a0.y]; fffe0200 200001f 80030005 900f0001 3000001 e0090001 a0e42003 b0550000 ffff
            ps_1_4|mul_d2_sat r0.xyz, 1-v0, r1_bx2|+mov r0.w, v1.z; ffff0104 5 8f170000 96e40000 84e40001 40000001 80080000 90aa0001 ffff
            ps_2_x|dcl_cube s2|(!p0.y) texldb_pp r0, r1, s2; ffff0201 200001f 98000000 a00f0802 14020042 802f0000 bd551000 80e40001 a0e40802 ffff
            ps_3_0|defi i1, 4, -1, 0, 0|dcl vFace|if_le r0_abs.x, vFace|endif; ffff0300 5000030 f00f0001 4 ffffffff 0 0 200001f 80000000 900f1001 2060029 8b000000 90e41001 2b ffff
            """)
    void textAndTokensMeanTheSame(String statements, String hex) {
        assertThat(assemble(statements).buffer()).isEqualTo(tokens(hex).buffer());
        assertThat(Bytecode.parse(tokens(hex)).disassemble()).isEqualTo(statements.replace('|', '\n') + "\n");
    }

    @Test
    void blockCommentsAreSkippedAndKeepTheLinesOfMessages() {
        assertThat(Assembler.assemble("/* a ; b\r\n // */ ps_1_1 // /*\nmov/**/r0, /* c0 */ v0 ; */"))
                .isEqualTo(Assembler.assemble("ps_1_1\nmov r0, v0"));
        assertThatThrownBy(() -> Assembler.assemble("ps_1_1 /*\n\n*/\nwhat")).hasMessageStartingWith("line 4");
        assertThatThrownBy(() -> Assembler.assemble("ps_1_1\n/* mov r0, v0\n"))
                .hasMessage("line 2: a /* comment is never closed");
    }

    @Test
    void commentsPaddingAndVersionOnePointZeroAreAccepted() {
        Bytecode shader =
                Bytecode.parse(tokens("ffff0100 3fffe 42415443 ffff ffffffff 1 800f0000 90e40000 fffe ffff 0 1"));
        assertThat(shader.disassemble()).isEqualTo("ps_1_1\nmov r0, v0\n");
        assertThat(shader.size()).isEqualTo(40);
    }

    @Test
    void everyStrictPrefixIsRefused() {
        byte[] whole = assemble("vs_3_0|def c1, 1, 2, 3, 4|dcl_position o0|loop aL, i0|mov o0[aL], c1[aL]|endloop")
                .toByteArray();
        for (int size = 0; size < whole.length; size++) {
            Blob prefix = Blob.copyOf(whole, 0, size);
            assertThatExceptionOfType(ShaderException.class)
                    .isThrownBy(() -> Bytecode.parse(prefix))
                    .withMessageContaining("cut short");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            43425844 0; token 0: this is a DXBC container
            fffe02ff ffff; token 0: 0xfffe02ff is not the version
            fffe0101 0 7ffffffe ffff; token 2: a comment runs past the end
            fffe0101 4b ffff; token 1: there is no instruction 75
            fffe0101 5a ffff; token 1: dp2add is not in vs_1_1
            fffe0101 800f0000 ffff; token 1: 0x800f0000 is an operand
            fffe0101 1 800f0000 ffff; token 1: an operand is missing
            fffe0101 1 800f000c 90e40000 ffff; token 1: mov names r12, which vs_1_1 does not have
            fffe0101 1 80000000 90e40000 ffff; token 1: mov writes no component
            fffe0200 3000001 800f0000 a0e40000 ffff; token 1: mov has 2 operand tokens but states 3
            fffe0300 2070029 80000000 80000000 2b ffff; token 1: if has no variant 7
            fffe0200 3000001 800f0000 a0e42000 80000000 ffff; token 1: mov must index by a0 or aL
            ffff0101 1 840f0000 90e40000 ffff; token 1: a result cannot be shifted by 4
            fffe0200 200001f 8000000e 900f0000 ffff; token 1: dcl gives v0 a usage
            """)
    void badTokensAreRefusedWithTheirOffset(String hex, String message) {
        assertThatExceptionOfType(ShaderException.class)
                .isThrownBy(() -> Bytecode.parse(tokens(hex)))
                .withMessageStartingWith(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            |mov r0, r1; line 2: a shader starts with its profile
            vs_1_1|mov r0; line 2: mov takes 2 operands, not 1
            vs_1_1|mov r0.yx, r1; line 2: "r0.yx" must name its components once each
            vs_1_1|mov r0, c[a0.y]; line 2: "c[a0.y]" has an index
            vs_1_1|mov c0, r1; line 2: mov cannot have c0 as its destination
            vs_1_1|mov r0, oPos; line 2: mov cannot have oPos as source 0
            vs_1_1|m4x4 r0, v0, c253; line 2: m4x4 names c256
            vs_1_1|def c0, 1, x, 0, 0; line 2: "x" is not a value
            vs_2_0|mov r0, v0; line 2: mov uses v0, which is not declared
            vs_2_0|mov r0, r1_bx2; line 2: mov cannot modify r1
            vs_2_0|mov_x2 r0, r1; line 2: mov cannot scale
            vs_2_0|mov r0, c0[aL]; line 2: mov reads aL outside a loop
            vs_2_0|rep i0|rep i0|endrep|endrep; line 3: rep nests loops deeper than the 1
            vs_3_0|dcl_color o0.xy|dcl_fog o0.y; line 3: dcl declares o0 twice
            vs_3_0|if b0|rep i0|endif|endrep; line 4: endif cannot close rep
            vs_3_0|if b0|else|else|endif; line 4: else cannot close else
            vs_3_0|if b0; line 2: if is never closed
            vs_3_0|break; line 2: break is outside every loop
            vs_3_0|call l1; line 2: call names l1, which no label defines
            vs_3_0|call l0|ret|label l0|call l0|ret; line 5: call nests calls deeper
            vs_3_0|ret|nop; line 3: nop follows ret without a label
            vs_3_0|(p0) if b0|endif; line 2: if cannot be predicated
            ps_1_1|+mov r0, v0; line 2: mov cannot be co-issued
            ps_1_1|texbem t0, t1; line 2: texbem must read a stage before its own
            ps_1_1|tex t0|texm3x2tex t1, t0; line 3: texm3x2tex is out of place
            ps_1_1|tex t0|texm3x3pad t1, t0|texm3x2tex t2, t0; line 4: texm3x2tex is out of place
            ps_1_1|tex t0|texm3x2pad t1, t0; line 3: texm3x2pad leaves its matrix unfinished
            ps_1_4|phase|phase; line 3: phase may come only once
            ps_2_0|texld r0, r0, s0; line 2: texld uses s0, which is not declared
            """)
    void badTextIsRefusedWithItsLine(String statements, String message) {
        assertThatExceptionOfType(ShaderException.class)
                .isThrownBy(() -> assemble(statements))
                .withMessageStartingWith(message);
    }

    @Test
    void instructionsAreCountedAgainstTheProfile() {
        assertThat(Bytecode.parse(assemble("ps_1_1" + "|mov r0.xyz, v0|+mov r0.w, v0".repeat(8)))
                        .statements())
                .hasSize(16);
        assertThatExceptionOfType(ShaderException.class)
                .isThrownBy(() -> assemble("ps_1_1" + "|mov r0, v0".repeat(9)))
                .withMessage("line 10: mov passes the 8 arithmetic instructions of ps_1_1");
    }

    @Test
    void callsThatMultiplyAreRefusedQuickly() {
        String levels = IntStream.range(0, 4)
                .mapToObj(level -> ("|call l" + level).repeat(100) + "|ret|label l" + level)
                .collect(Collectors.joining());
        assertThatExceptionOfType(ShaderException.class)
                .isThrownBy(() -> assemble("vs_3_0" + levels + "|ret"))
                .withMessageContaining("calls included");
    }
}
