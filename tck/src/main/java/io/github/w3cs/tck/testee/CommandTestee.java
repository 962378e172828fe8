package io.github.w3cs.tck.testee;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fixtures.vectors.FrameJson;
import io.github.w3cs.fixtures.vectors.Json;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.fixtures.vectors.OutcomeJson;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.W3csException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A program that speaks the testee protocol. It is started again after each crash or hang. */
public final class CommandTestee implements Testee {
    private static final int PROTOCOL = 1;
    private static final int LOSSES_BEFORE_GIVING_UP = 3;
    private static final int QUOTED_CHARS = 200;

    /** Requests that a testee can answer without running its codec, so answers to them are no sign of life. */
    private static final Set<String> OPENINGS = Set.of("hello", "decoder", "encoder");

    private final List<String> command;
    private final Duration timeout;
    private final String name;
    private final Set<String> features = new TreeSet<>();
    private @Nullable Pipe pipe;
    private int lossesInARow;
    private String remark = "";

    /** Starts the program and greets it, or throws {@link TesteeLost}. */
    public CommandTestee(List<String> command, Duration timeout) {
        this.command = List.copyOf(command);
        this.timeout = timeout;
        this.name = ask(greeting(), reply -> {
            features.addAll(Json.texts(reply, "features"));
            return Json.text(reply, "name");
        });
        features.remove(Feature.JAVA);
    }

    private static JsonObject greeting() {
        return Json.object("op", "hello", "tck", PROTOCOL);
    }

    private synchronized <T> T ask(JsonObject request, Function<JsonObject, T> read) {
        if (lossesInARow >= LOSSES_BEFORE_GIVING_UP) {
            throw new TesteeLost("not run: the testee was lost " + lossesInARow + " times without one real answer");
        }
        String line = "";
        try {
            Pipe running = pipe;
            if (running == null) {
                running = new Pipe(command);
                pipe = running;
                if (!request.equals(greeting())) {
                    running.ask(JsonWriter.string(greeting()), timeout);
                }
            }
            line = running.ask(JsonWriter.string(request), timeout);
            T answer = read.apply(Json.parse(line));
            lossesInARow = OPENINGS.contains(Json.text(request, "op")) ? lossesInARow : 0;
            return answer;
        } catch (IllegalArgumentException e) {
            String quoted = line.substring(0, Math.min(line.length(), QUOTED_CHARS));
            throw lose(new TesteeLost("the testee's reply to \"" + request.get("op") + "\" is not understood, since "
                    + e.getMessage() + "\n" + quoted));
        } catch (TesteeLost e) {
            throw lose(e);
        }
    }

    private TesteeLost lose(TesteeLost loss) {
        lossesInARow++;
        close();
        return loss;
    }

    private void tell(JsonObject request) {
        ask(request, Function.identity());
    }

    private List<Outcome> events(JsonObject request) {
        return ask(request, reply -> Json.list(reply, "events", item -> outcome(Json.as(JsonObject.class, item))));
    }

    private Outcome outcome(JsonObject event) {
        Outcome outcome = OutcomeJson.read(event);
        remark = outcome instanceof Outcome.Refused ? event.getString("message", "") : remark;
        return outcome;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Set<String> features() {
        return features;
    }

    @Override
    public Decoding newDecoder(Limits limits, List<Blob> bundles) {
        tell(Json.object(
                "op", "decoder", "limits", OutcomeJson.write(limits), "bundles", Json.array(bundles, Json::base64)));
        return new Decoding() {
            @Override
            public List<Outcome> accept(byte[] envelope) {
                return events(Json.object("op", "accept", "envelope", Json.base64(Blob.adopt(envelope))));
            }

            @Override
            public List<Outcome> supply(Blob bundle) {
                return events(Json.object("op", "supply", "bundle", Json.base64(bundle)));
            }

            @Override
            public List<Outcome> finish() {
                return events(Json.object("op", "finish"));
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public List<Outcome> read(Blob file, Limits limits) {
        return events(Json.object("op", "read", "file", Json.base64(file), "limits", OutcomeJson.write(limits)));
    }

    @Override
    public List<Element> trace(Limits limits, List<Blob> bundles, List<byte[]> envelopes) {
        if (!features.contains(Feature.TRACE)) {
            return List.of();
        }
        JsonObject request = Json.object("op", "trace", "limits", OutcomeJson.write(limits));
        request.put("bundles", Json.array(bundles, Json::base64));
        request.put("envelopes", Json.array(envelopes, envelope -> Json.base64(Blob.adopt(envelope))));
        return ask(request, reply -> Json.list(reply, "elements", item -> element(Json.as(JsonObject.class, item))));
    }

    private static Element element(JsonObject read) {
        return new Element(
                read.getString("context", ""),
                Json.get(read, "value", Number.class).longValue());
    }

    @Override
    public synchronized String lastRemark() {
        return remark;
    }

    @Override
    public Encoder newEncoder(EncoderOptions options) {
        JsonObject request = Json.object("op", "encoder", "protocol", options.protocol(), "exact", options.exact());
        request.putAll(Json.object("form", OutcomeJson.key(options.form()), "session", options.session()));
        request.putAll(
                Json.object("fragmentBytes", options.fragmentBytes(), "fidelity", OutcomeJson.key(options.fidelity())));
        request.put("limits", OutcomeJson.write(options.limits()));
        request.put("capabilities", Json.array(new TreeSet<>(options.capabilities()), Capability::key));
        tell(request);
        return new Encoder() {
            @Override
            public List<Message> encode(Frame frame) throws W3csException {
                JsonObject encode = Json.object("op", "encode", "frame", FrameJson.write(frame));
                List<Blob> envelopes = new ArrayList<>();
                List<Outcome> refusals = ask(encode, reply -> {
                    envelopes.addAll(Json.list(reply, "envelopes", Json::blob));
                    return Json.list(reply, "events", item -> outcome(Json.as(JsonObject.class, item)));
                });
                if (!refusals.isEmpty() && refusals.getFirst() instanceof Outcome.Refused refused) {
                    throw new W3csException(refused.rule(), lastRemark());
                }
                return messagesOf(envelopes);
            }

            @Override
            public void acknowledge(int frameNumber) {
                tell(Json.object("op", "acknowledge", "number", frameNumber));
            }

            @Override
            public void requestRecovery() {
                tell(Json.object("op", "recover"));
            }

            @Override
            public void close() {}
        };
    }

    private static List<Message> messagesOf(List<Blob> envelopes) {
        List<Message> messages = new ArrayList<>();
        for (int at = 0; at < envelopes.size(); ) {
            Blob first = envelopes.get(at);
            Envelope header;
            try {
                header = Envelope.parse(first.backingArray(), 0, first.size(), Limits.BASELINE);
            } catch (W3csException fault) {
                throw new AssertionError("the encoder wrote a bad envelope: " + fault.getMessage(), fault);
            }
            int end = Math.min(envelopes.size(), at + header.fragmentCount());
            messages.add(new Message(
                    header,
                    envelopes.subList(at, end).stream().map(Blob::backingArray).toList()));
            at = end;
        }
        return messages;
    }

    @Override
    public byte[] writeControl(Control control, int session, int sequence) {
        JsonObject request = Json.object("op", "write-control", "session", session, "sequence", sequence);
        request.put("control", OutcomeJson.write(new Outcome.Received(control)));
        return ask(request, reply -> Json.blob(reply, "envelope")).backingArray();
    }

    @Override
    public Outcome readControl(byte[] envelope) {
        JsonObject request = Json.object("op", "read-control", "envelope", Json.base64(Blob.adopt(envelope)));
        return ask(request, reply -> outcome(Json.get(reply, "event", JsonObject.class)));
    }

    @Override
    public synchronized void close() {
        if (pipe != null) {
            pipe.close();
            pipe = null;
        }
    }
}
