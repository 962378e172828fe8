package io.github.w3cs.tck;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.fixtures.vectors.FrameJson;
import io.github.w3cs.fixtures.vectors.Json;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.fixtures.vectors.OutcomeJson;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.tck.testee.Element;
import io.github.w3cs.tck.testee.JavaTestee;
import io.github.w3cs.tck.testee.Testee;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.W3csException;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The reference codec as an external command, so that every request of the protocol is exercised. */
final class TesteeServer {
    private final Testee codec = new JavaTestee(Codec.named("reference"));
    private Testee.Decoding decoder = codec.newDecoder(Limits.BASELINE, List.of());
    private Encoder encoder = codec.newEncoder(EncoderOptions.plainCapture());

    static List<String> command() {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return List.of(
                java,
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                TesteeServer.class.getName());
    }

    public static void main(String[] arguments) {
        TesteeServer server = new TesteeServer();
        PrintStream out = new PrintStream(System.out, true, UTF_8);
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(line -> out.println(JsonWriter.string(server.answer(Json.parse(line)))));
    }

    private JsonObject answer(JsonObject request) {
        return switch (Json.text(request, "op")) {
            case "hello" -> Json.object("name", "piped reference", "features", codec.features());
            case "accept" ->
                events(decoder.accept(Json.blob(request, "envelope").backingArray()));
            case "trace" -> {
                List<byte[]> envelopes =
                        Json.list(request, "envelopes", item -> Json.blob(item).backingArray());
                List<Element> read = codec.trace(
                        OutcomeJson.readLimits(request), Json.list(request, "bundles", Json::blob), envelopes);
                yield Json.object(
                        "elements",
                        Json.array(read, each -> Json.object("context", each.context(), "value", each.value())));
            }
            case "supply" -> events(decoder.supply(Json.blob(request, "bundle")));
            case "finish" -> events(decoder.finish());
            case "read" -> events(codec.read(Json.blob(request, "file"), OutcomeJson.readLimits(request)));
            case "encode" -> encode(FrameJson.read(request.getObject("frame")));
            case "read-control" ->
                Json.object(
                        "event",
                        OutcomeJson.write(
                                codec.readControl(Json.blob(request, "envelope").backingArray())));
            case "write-control" -> {
                Control control = OutcomeJson.readControl(request.getObject("control"));
                byte[] envelope =
                        codec.writeControl(control, Json.word(request, "session"), Json.word(request, "sequence"));
                yield Json.object("envelope", Json.base64(Blob.adopt(envelope)));
            }
            default -> {
                obey(request);
                yield Json.object();
            }
        };
    }

    private void obey(JsonObject request) {
        switch (Json.text(request, "op")) {
            case "decoder" -> {
                decoder.close();
                decoder = codec.newDecoder(OutcomeJson.readLimits(request), Json.list(request, "bundles", Json::blob));
            }
            case "encoder" -> {
                encoder.close();
                encoder = codec.newEncoder(options(request));
            }
            case "acknowledge" -> encoder.acknowledge(Json.word(request, "number"));
            case "recover" -> encoder.requestRecovery();
            default -> throw new IllegalArgumentException("unknown request " + request);
        }
    }

    private static EncoderOptions options(JsonObject request) {
        return (Json.text(request, "form").equals("wire") ? EncoderOptions.defaults() : EncoderOptions.plainCapture())
                .withProtocol(Json.word(request, "protocol"))
                .withFidelity(Fidelity.valueOf(request.getString("fidelity").toUpperCase(Locale.ROOT)))
                .withSession(Json.word(request, "session"))
                .withLimits(OutcomeJson.readLimits(request))
                .withMaxEnvelopeBytes(Json.word(request, "fragmentBytes") + Envelope.HEADER_BYTES)
                .withCapabilities(Set.copyOf(Json.list(
                        request, "capabilities", key -> OutcomeJson.constant(Capability.class, (String) key))));
    }

    private JsonObject encode(Frame frame) {
        try {
            List<byte[]> envelopes = encoder.encode(frame).stream()
                    .flatMap(message -> message.envelopes().stream())
                    .toList();
            return Json.object("envelopes", Json.array(envelopes, envelope -> Json.base64(Blob.adopt(envelope))));
        } catch (W3csException fault) {
            return events(List.of(new Outcome.Refused(fault.rule(), false)));
        }
    }

    private static JsonObject events(List<Outcome> outcomes) {
        return Json.object("events", Json.array(outcomes, OutcomeJson::write));
    }
}
