package io.github.w3cs.cli;

import static io.github.w3cs.cli.Run.w3cs;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.render.bytecode.Assembler;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShaderTest {
    private static final String TEXT = "ps_2_0\ndcl t0\ndcl_cube s1\ntexld r0, t0, s1\nmov oC0, r0\n";

    @TempDir
    Path folder;

    @Test
    void textAsAnEditorSavesItAssemblesAndComesBack() throws IOException {
        Path source =
                Files.writeString(folder.resolve("a b.psh"), "\uFEFF// comment\r\n" + TEXT.replace("\n", " \r\n\t"));
        Path binary = folder.resolve("a.bin");
        assertThat(w3cs("shader", "asm", source, "-o", binary).status()).isZero();
        assertThat(w3cs("shader", "disasm", binary).out()).isEqualTo(TEXT);
        assertThat(w3cs("shader", "glsl", binary).out())
                .startsWith("#version 300 es")
                .contains("samplerCube");
        assertThat(w3cs("shader", "wgsl", binary).out()).contains("@fragment", "texture_cube");
    }

    @Test
    void textInUtf16IsToldSo() throws IOException {
        for (String text : List.of(TEXT, "\uFEFF" + TEXT)) {
            for (Charset order : List.of(StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
                Path file = Files.writeString(folder.resolve("wide.psh"), text, order);
                assertThat(w3cs("shader", "check", "--renderer=software", file).out())
                        .contains("FAILED", "saved as UTF-16");
            }
        }
    }

    @Test
    void checkGoesOnPastBadFilesAndEndsWithACount() throws IOException {
        byte[] good = Assembler.assemble(TEXT).toByteArray();
        Run run = w3cs(
                "shader",
                "check",
                "--renderer=software",
                Files.write(folder.resolve("cut"), Arrays.copyOf(good, 40)),
                Files.write(folder.resolve("empty"), new byte[0]),
                folder.resolve("absent"),
                folder,
                Files.write(folder.resolve("good"), good));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .contains(
                        "cut: FAILED, token 7: the shader is cut short", "empty: FAILED", "no such file", "is a folder")
                .endsWith("good: ok, ps_2_0, 4 instructions\n1 of 5 shaders passed, compiled for software\n");
    }
}
