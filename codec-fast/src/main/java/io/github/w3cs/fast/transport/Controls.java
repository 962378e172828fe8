package io.github.w3cs.fast.transport;

import io.github.w3cs.codec.Control;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The payloads of HELLO, ACK, REPAIR and ERROR. */
public final class Controls {
    private static final int MAX_RULE_BYTES = 255;

    private Controls() {}

    public static MessageKind kindOf(Control control) {
        return switch (control) {
            case Control.Hello hello -> MessageKind.HELLO;
            case Control.Ack ack -> MessageKind.ACK;
            case Control.Repair repair -> MessageKind.REPAIR;
            case Control.Failure failure -> MessageKind.ERROR;
        };
    }

    public static Output write(Control control) {
        Output out = new Output();
        switch (control) {
            case Control.Hello hello -> putText(out, HelloJson.write(hello));
            case Control.Ack ack -> {
                out.putInt(ack.frames().size());
                ack.frames().forEach(out::putInt);
                out.putInt(ack.bundles().size());
                ack.bundles().forEach(digest -> out.put(digest.bytes()));
            }
            case Control.Repair repair -> out.putInt(repair.frameNumber());
            case Control.Failure failure -> {
                if (failure.rule().length() > MAX_RULE_BYTES || !isAscii(failure.rule())) {
                    throw new IllegalArgumentException("not a rule number: " + failure.rule());
                }
                putText(out.putByte(failure.rule().length()), failure.rule() + failure.message());
            }
        }
        return out;
    }

    public static Control read(MessageKind kind, Output payload) throws W3csException {
        byte[] bytes = payload.array();
        int size = payload.size();
        if (kind == MessageKind.HELLO) {
            if (size > Control.Hello.MAX_BYTES) {
                throw new W3csException(Rule.HELLO, "a HELLO of " + size + " bytes is too long");
            }
            return HelloJson.read(text(bytes, 0, size, Rule.HELLO));
        } else if (kind == MessageKind.ACK) {
            return readAck(bytes, size);
        } else if (kind == MessageKind.REPAIR && size == Integer.BYTES) {
            return new Control.Repair(Bytes.getInt(bytes, 0));
        } else if (kind == MessageKind.ERROR && size > (bytes[0] & 0xFF)) {
            int ruleEnd = 1 + (bytes[0] & 0xFF);
            String rule = text(bytes, 1, ruleEnd, Rule.CONTROL);
            if (isAscii(rule)) {
                return new Control.Failure(rule, text(bytes, ruleEnd, size, Rule.CONTROL));
            }
        }
        throw malformed(kind, size);
    }

    private static Control readAck(byte[] bytes, int size) throws W3csException {
        long framesEnd = Integer.BYTES * (1 + Bytes.unsigned(Bytes.getInt(bytes, 0)));
        long digestsAt = framesEnd + Integer.BYTES;
        if (digestsAt > size
                || digestsAt + Digest.BYTES * Bytes.unsigned(Bytes.getInt(bytes, (int) framesEnd)) != size) {
            throw malformed(MessageKind.ACK, size);
        }
        List<Integer> frames = new ArrayList<>();
        for (int at = Integer.BYTES; at < framesEnd; at += Integer.BYTES) {
            frames.add(Bytes.getInt(bytes, at));
        }
        List<Digest> bundles = new ArrayList<>();
        for (int at = (int) digestsAt; at < size; at += Digest.BYTES) {
            bundles.add(new Digest(Blob.copyOf(bytes, at, Digest.BYTES)));
        }
        return new Control.Ack(frames, bundles);
    }

    private static W3csException malformed(MessageKind kind, int size) {
        return new W3csException(
                Rule.CONTROL, "a " + kind + " of " + size + " bytes is not a well-formed control message");
    }

    private static boolean isAscii(String text) {
        return text.chars().allMatch(c -> c < 0x80);
    }

    private static void putText(Output out, String text) {
        out.put(Blob.adopt(text.getBytes(StandardCharsets.UTF_8)));
    }

    private static String text(byte[] bytes, int from, int to, Rule rule) throws W3csException {
        String text = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        // The browser's strict decoder lets overlong forms through.
        if (!Arrays.equals(text.getBytes(StandardCharsets.UTF_8), Arrays.copyOfRange(bytes, from, to))) {
            throw new W3csException(rule, "the message's text is not UTF-8");
        }
        return text;
    }
}
