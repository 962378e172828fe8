package io.github.w3cs.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import io.github.w3cs.cli.profile.Bitrate;
import io.github.w3cs.cli.profile.Profile;
import io.github.w3cs.cli.profile.Timeline;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectionTest {
    @TempDir
    Path folder;

    Path capture;
    Path wire;

    @BeforeEach
    void writeStreams() throws IOException {
        capture = Samples.capture(folder.resolve("game.w3cs"), 10);
        wire = Samples.write(
                folder.resolve("game.wire"),
                Samples.frames(10),
                EncoderOptions.defaults().withProtocol(1));
    }

    @Test
    void verifyFindsChangedMissingAndExtraFrames() throws Exception {
        List<Frame> frames = new ArrayList<>(Samples.frames(11));
        frames.set(2, frames.get(7).withNumber(3));
        frames.remove(4);
        Path other = Samples.write(folder.resolve("other"), frames, EncoderOptions.plainCapture());
        Run run = Run.w3cs("verify", other, "--against", capture, "--json");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.json().getInt("differenceCount")).isEqualTo(3);
        assertThat(run.err())
                .contains("frame 3: command 2", "frame 5: it is missing", "frame 11: the original has no such frame");
    }

    @Test
    void verifyFindsAFlippedBit() throws IOException {
        byte[] bytes = Files.readAllBytes(wire);
        bytes[bytes.length - 5] ^= 1;
        Run run = Run.piped(bytes, "verify", "-");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("rule 2.6");
    }

    @Test
    void dumpUsesDirect3dNamesWithinARange() {
        Run run = Run.w3cs("dump", capture, "--frames", "3-4");
        assertThat(run.out())
                .contains(
                        "FRAME frame=3 ", "FRAME frame=4 ", "SET_RENDER_STATE state=D3DRS_CULLMODE value=D3DCULL_NONE")
                .contains("SET_FVF fvf=XYZ|NORMAL|TEX1", "primitive=D3DPT_TRIANGLELIST")
                .doesNotContain("frame=2 ", "frame=5 ");
        assertThat(Run.w3cs("dump", wire, "--show", "commands", "--frames", "2").out())
                .contains("Draw number=2 primitive=D3DPT_TRIANGLELIST primitiveCount=100");
    }

    @Test
    void everyLineOfAJsonDumpIsAnObject() throws JsonParserException {
        List<String> lines = Run.w3cs("dump", wire, "--json").out().lines().toList();
        assertThat(lines).hasSizeGreaterThan(50);
        for (String line : lines) {
            assertThat(JsonParser.object().from(line).keySet()).containsAnyOf("message", "record");
        }
    }

    @Test
    void aProfileAccountsForEveryByte() throws Exception {
        JsonObject profile = Run.w3cs("profile", wire, "--json").json();
        long envelopes = sum(profile, "messages", "envelopes") / Envelope.HEADER_BYTES;
        assertThat(sum(profile, "messages", "wire") + envelopes * Envelope.LENGTH_BYTES)
                .isEqualTo(Files.size(wire));
        assertThat(sum(profile, "purposes", "bytes")).isEqualTo(sum(profile, "opcodes", "total"));
        assertThat(sum(profile, "layouts", "plain")).isPositive().isEqualTo(sum(profile, "drawSlots", "plain"));
        assertThat(sum(profile, "textures", "bootstrap")).isGreaterThan(4 * 128 * 128);
        assertThat(sum(profile, "encoder", "frames")).isEqualTo(10);
        assertThat(profile.getObject("bitrate").getInt("measuredFrames")).isEqualTo(9);
    }

    @Test
    void aVersion2ProfileExplainsItsBytesAndDrawsThem(@TempDir Path place) throws Exception {
        Path coded = place.resolve("a&b.wire");
        Path page = place.resolve("page.html");
        assertThat(Run.w3cs("encode", wire, "-o", coded, "--protocol", "2").status())
                .isZero();
        JsonObject profile = Run.w3cs("profile", coded, "--json", "--no-timing", "--html", page)
                .json();
        assertThat(profile.getObject("predictors")).containsKey("commands: edits");
        assertThat(sum(profile, "predictors", "firstFrame") + sum(profile, "predictors", "warmUp"))
                .isCloseTo(sum(profile, "messages", "wire"), within(20L));
        assertThat(Files.readString(page)).contains("a&amp;b.wire", "<path", "median gate", "commands: edits");
    }

    @Test
    void unitsThatCompressFurtherAreChargedWhatTheyTookOnTheWire() throws Exception {
        Profile profile = new Profile(new Bitrate(40, 1), new Timeline(1));
        profile.message(message(MessageKind.RESOURCE, 1_032, 4_008));
        profile.record(Opcode.DEFINE_UNIT.id(), 0, Blob.adopt(new byte[4_000]));
        profile.message(message(MessageKind.FRAME, 132, 100));
        profile.unit(new Inspector.UnitInfo(true, 4_000, 0, 1, 1, 0, 0, 0, 0));
        profile.spent("positions", "first sight", 3_900);
        profile.unit(new Inspector.UnitInfo(false, 96, 0, 2, 2, 0, 0, 0, 0));
        profile.spent("commands", "edits", 80);
        JsonObject rows = profile.tables().stream()
                .filter(table -> table.key().equals("predictors"))
                .findAny()
                .orElseThrow()
                .toJson();
        assertThat(rows.getObject("positions: first sight").getLong("firstFrame"))
                .isEqualTo(973);
        assertThat(rows.getObject("commands: edits").getLong("firstFrame")).isEqualTo(80);
        assertThat(rows.getObject("framing and other records").getLong("firstFrame"))
                .isEqualTo(111);
    }

    private static Inspector.MessageInfo message(MessageKind kind, int wireBytes, int plainBytes) {
        return new Inspector.MessageInfo(
                new Envelope(2, kind, Envelope.LAST, 1, 1, 1, 0, 1), 0, wireBytes, plainBytes, 0, 0);
    }

    @Test
    void aVersion2ProfileHasCostsByMeshAndTextureForARangeOfFrames() throws Exception {
        Path coded = Samples.write(folder.resolve("coded"), Samples.frames(10), EncoderOptions.defaults());
        JsonObject part = Run.w3cs("profile", coded, "--json", "--no-timing", "--frames", "7-9")
                .json();
        assertThat(part.getObject("bitrate").getInt("measuredFrames")).isEqualTo(3);
        assertThat(part.getObject("meshes"))
                .containsOnlyKeys("100 triangles, 300 vertices, XYZ|NORMAL|TEX1, texture " + Samples.textureId(coded));
        assertThat(sum(part, "meshTextures", "draws")).isEqualTo(3);
        assertThat(sum(part, "meshTextures", "total"))
                .isBetween(sum(part, "messages", "wire") / 2, sum(part, "messages", "wire"));
    }

    @Test
    void aPageGivesAVerdictOnlyWhereThereIsOneAndSaysWhyNot() throws IOException {
        byte[] bytes = Files.readAllBytes(wire);
        bytes[bytes.length - 5] ^= 1;
        Path damaged = Files.write(folder.resolve("damaged"), bytes);
        Path single = Samples.write(folder.resolve("single"), Samples.frames(1), EncoderOptions.defaults());
        assertThat(pageOf(wire)).contains("passes the gate", "<title>blobs in frames</title>", "Plain bytes by opcode");
        assertThat(pageOf(capture))
                .contains("a capture is not compressed", "<path")
                .doesNotContain("s the gate");
        assertThat(pageOf(damaged))
                .contains("The stream is damaged (1 fault)", "rule 2.6")
                .doesNotContain("s the gate");
        assertThat(pageOf(single))
                .contains("One frame has no bit rate", "positions: first sight")
                .doesNotContain("s the gate", "<svg");
    }

    private static String pageOf(Path stream) {
        return Run.w3cs("profile", stream, "--no-timing", "--html", "-").out();
    }

    @Test
    void theGateDecidesTheStatusOnRequest() {
        assertThat(Run.w3cs("profile", wire, "--gate").out()).contains("passes the gate");
        Run fast = Run.w3cs("profile", wire, "--fps", "4000", "--gate", "--no-timing");
        assertThat(fast.status()).isEqualTo(1);
        assertThat(fast.out()).contains("misses the gate");
    }

    private static long sum(JsonObject profile, String table, String column) {
        return profile.getObject(table).values().stream()
                .mapToLong(row -> ((JsonObject) row).getLong(column))
                .sum();
    }
}
