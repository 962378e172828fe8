package io.github.w3cs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.w3cs.codec.BlobHash;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Blob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TranscodingTest {
    private static final int FRAMES = 12;

    @TempDir
    Path folder;

    Path capture;
    Path out;

    @BeforeEach
    void writeCapture() throws IOException {
        capture = Samples.capture(folder.resolve("a game.w3cs"), FRAMES);
        out = folder.resolve("out");
    }

    static Stream<String> codecs() {
        return Codec.available().stream().map(Codec::name);
    }

    @ParameterizedTest
    @MethodSource("codecs")
    void exactEncodingDecodesToTheSameFrames(String codec) throws IOException {
        Path wire = folder.resolve("game.wire.zst");
        assertThat(Run.w3cs("encode", capture, "-o", wire, "--exact", "--codec", codec)
                        .status())
                .isZero();
        assertThat(Files.readAllBytes(wire)).startsWith(0x28, 0xB5, 0x2F, 0xFD);
        assertThat(Run.w3cs("decode", wire, "-o", out, "--codec", codec).status())
                .isZero();
        assertThat(Samples.read(out)).isEqualTo(Samples.frames(FRAMES));
    }

    @ParameterizedTest
    @MethodSource("codecs")
    void aSecondStreamInAFileIsOneFault(String codec) throws IOException {
        long seam = Files.size(capture);
        for (int session : new int[] {EncoderOptions.plainCapture().session(), 77}) {
            Path second = Samples.write(
                    folder.resolve("second"),
                    Samples.frames(30).subList(FRAMES, 30),
                    EncoderOptions.plainCapture().withSession(session));
            Run decode = Run.w3cs("decode", joined(capture, second), "-o", out, "--codec", codec);
            assertThat(decode.status()).isOne();
            assertThat(decode.err().lines()).singleElement().asString().contains("a second stream starts", "" + seam);
            assertThat(Samples.read(out)).isEqualTo(Samples.frames(FRAMES));
        }
    }

    @Test
    void aFileThatRepeatsItselfIsValidAndSaysSo() throws IOException {
        Run decode = Run.w3cs("decode", joined(capture, capture), "-o", out);
        assertThat(decode.status()).isZero();
        assertThat(decode.err()).contains("from byte " + Files.size(capture) + " the stream repeats itself");
        assertThat(Samples.read(out)).isEqualTo(Samples.frames(FRAMES));
    }

    private Path joined(Path first, Path second) throws IOException {
        Path both = Files.write(folder.resolve("both"), Files.readAllBytes(first));
        return Files.write(both, Files.readAllBytes(second), StandardOpenOption.APPEND);
    }

    @Test
    void aNameThatEndsInASlashIsNoFile() {
        Run decode = Run.w3cs("decode", capture, "-o", out + "/");
        assertThat(decode.status()).isEqualTo(2);
        assertThat(decode.err()).contains("is a folder");
        assertThat(out).doesNotExist();
        assertThat(Run.w3cs("render", capture, "--frames", 1, "-o", out + "/").status())
                .isZero();
        assertThat(out.resolve("a game.frame-1.png")).exists();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void standardOutputMayNotBeTheInput() throws Exception {
        long size = Files.size(capture);
        Process decode = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "decode",
                        capture.toString(),
                        "-o",
                        "-")
                .redirectOutput(ProcessBuilder.Redirect.appendTo(capture.toFile()))
                .start();
        assertThat(decode.getErrorStream()).asString(UTF_8).contains("standard output is also the input");
        assertThat(decode.waitFor()).isEqualTo(2);
        assertThat(capture).hasSize(size);
    }

    @ParameterizedTest
    @CsvSource({"diff - -, streams", "verify - --against -, two streams", "pack - - -o -, captures"})
    void standardInputIsReadOnlyOnce(String command, String inputs) {
        Run run = Run.w3cs((Object[]) command.split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("only one of the " + inputs + " can be standard input");
    }

    @Test
    void standardOutputCarriesTheStreamAlone() throws IOException {
        Run encode = Run.piped(Files.readAllBytes(capture), "encode", "-", "-o", "-");
        assertThat(encode.err()).contains("12 frames");
        Run verify = Run.piped(encode.data().toByteArray(), "verify", "-", "--against", capture);
        assertThat(verify.status()).isZero();
        assertThat(verify.out()).contains("valid; matches");
    }

    @Test
    @Timeout(30)
    void readsAFifo() throws Exception {
        assumeTrue(Files.exists(Path.of("/usr/bin/mkfifo")), "needs mkfifo");
        Path fifo = folder.resolve("fifo");
        new ProcessBuilder("/usr/bin/mkfifo", fifo.toString()).start().waitFor();
        var producer = CompletableFuture.supplyAsync(() -> Run.w3cs("encode", capture, "-o", fifo, "--exact"));
        assertThat(Run.w3cs("decode", fifo, "-o", out).status()).isZero();
        assertThat(producer.get().status()).isZero();
        assertThat(Samples.read(out)).hasSize(FRAMES);
    }

    @Test
    void aCutStreamGivesItsWholeFramesAndStatusOne() throws Exception {
        byte[] bytes = Files.readAllBytes(capture);
        Run run = Run.piped(Arrays.copyOf(bytes, bytes.length - 10), "decode", "-", "-o", out, "--json");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("truncated");
        assertThat(run.json().getArray("faults").getObject(0).getString("rule")).isEqualTo("1.2");
        assertThat(Samples.read(out)).isEqualTo(Samples.frames(FRAMES - 1));
    }

    @ParameterizedTest
    @CsvSource({"'', the input is empty", "just some text, not a W3CS stream"})
    void badInputLeavesTheOldOutputAndNoDraft(String input, String cause) throws IOException {
        Files.writeString(out, "precious");
        Run run = Run.piped(input.getBytes(UTF_8), "encode", "-", "-o", out);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains(cause).hasLineCount(1);
        assertThat(out).hasContent("precious");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("out", "a game.w3cs");
    }

    @Test
    void neverReplacesTheInputUnderAnyName() throws IOException {
        Files.createSymbolicLink(out, capture);
        Run run = Run.w3cs("encode", capture, "-o", out);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("is also the input");
        assertThat(Samples.read(capture)).isEqualTo(Samples.frames(FRAMES));
    }

    @Test
    void replacingKeepsLinksAndPermissions() throws IOException {
        Path real = Files.writeString(folder.resolve("real"), "old");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
        Files.createSymbolicLink(out, real);
        assertThat(Run.w3cs("encode", capture, "-o", out).status()).isZero();
        assertThat(out).isSymbolicLink();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");
        assertThat(Samples.read(real)).hasSize(FRAMES);
    }

    @Test
    void aLinkToANewFileStaysALink() throws IOException {
        Files.createSymbolicLink(out, Path.of("new"));
        assertThat(Run.w3cs("encode", capture, "-o", out).status()).isZero();
        assertThat(out).isSymbolicLink();
        assertThat(Samples.read(folder.resolve("new"))).hasSize(FRAMES);
        Path circle = Files.createSymbolicLink(folder.resolve("circle"), Path.of("circle"));
        assertThat(Run.w3cs("encode", capture, "-o", circle).err()).contains("in a circle");
    }

    @Test
    void aPackIsReadableWhateverItsName() {
        Path pack = folder.resolve("pack.zst");
        assertThat(Run.w3cs("pack", capture, "-o", pack).status()).isZero();
        assertThat(Run.w3cs("simulate", capture, "--pack", pack).status()).isZero();
    }

    @Test
    void aFullDiskIsAnError() {
        assumeTrue(Files.exists(Path.of("/dev/full")), "needs /dev/full");
        Run run = Run.w3cs("encode", capture, "-o", "/dev/full");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("/dev/full: ").hasLineCount(1);
    }

    @Test
    void aLimitIsNamed() {
        Run run = Run.w3cs("verify", capture, "--limit", "texture-size=64");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("texture-size limit of 64");
    }

    @Test
    void aForeignHashIsImportedOnRequest() throws IOException {
        BlobHash foreign = new BlobHash() {
            @Override
            public long hashA(Blob blob) {
                return blob.crc32() * 31L;
            }

            @Override
            public long hashB(Blob blob) {
                return blob.size();
            }
        };
        Samples.write(capture, Samples.frames(2), EncoderOptions.plainCapture().withHash(foreign));
        assertThat(Run.w3cs("decode", capture, "-o", out).err()).contains("--recompute-identities");
        assertThat(Run.w3cs("decode", capture, "-o", out, "--recompute-identities")
                        .status())
                .isZero();
        assertThat(Samples.read(out)).isEqualTo(Samples.frames(2));
    }

    @Test
    void aTrimmedWireStreamStandsAloneAndLosesNothingMore() throws IOException {
        Path wire = folder.resolve("game.wire");
        Run.w3cs("encode", capture, "-o", wire);
        assertThat(Run.w3cs("trim", wire, "--frames", " 6 - 9", "-o", out).status())
                .isZero();
        assertThat(Samples.read(out)).isEqualTo(Samples.read(wire).subList(5, 9));
        assertThat(Run.w3cs("verify", out, "--against", capture, "--subset").status())
                .isZero();
        assertThat(Run.w3cs("trim", wire, "--frames", "99-", "-o", out).err()).contains("no frame in the range 99-");
        assertThat(Samples.read(out)).hasSize(4);
    }
}
