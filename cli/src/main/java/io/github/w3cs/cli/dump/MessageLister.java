package io.github.w3cs.cli.dump;

import io.github.w3cs.codec.Inspector;
import io.github.w3cs.d3d.ValueType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.inspect.wire.RecordFields;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Lists messages as a decoder meets them, with their records, or their units and what those spent their bytes on. */
public final class MessageLister implements Inspector {
    private final Listing listing;
    private final boolean withContent;
    private final boolean withElements;
    private final Map<List<String>, Double> spent = new LinkedHashMap<>();
    private boolean inUnit;

    /** Lists messages, with or without their content, and that with or without each syntax element. */
    public MessageLister(Listing listing, boolean withContent, boolean withElements) {
        this.listing = listing;
        this.withContent = withContent;
        this.withElements = withElements;
    }

    @Override
    public void message(MessageInfo message) {
        finishUnit();
        Envelope header = message.header();
        boolean isFrame = header.kind() == MessageKind.FRAME;
        Map<String, Object> fields = new LinkedHashMap<>();
        if (isFrame) {
            fields.put("frame", Integer.toUnsignedLong(header.frameNumber()));
            fields.put("role", header.role().name().toLowerCase(Locale.ROOT));
        }
        fields.put("sequence", Integer.toUnsignedLong(header.sequence()));
        fields.put("offset", message.offset());
        fields.put("fragments", header.fragmentCount());
        fields.put("wireBytes", message.wireBytes());
        fields.put("plainBytes", message.plainBytes());
        if (message.compression() != 0) {
            fields.put("codec", message.compression());
        }
        if (message.dictionaryFrame() != 0) {
            fields.put("dictionaryFrame", Integer.toUnsignedLong(message.dictionaryFrame()));
        }
        listing.print("message", header.kind().name(), fields);
    }

    @Override
    public void record(int id, int flags, Blob payload) {
        if (!withContent) {
            return;
        }
        Opcode opcode = Opcode.find(id);
        boolean readable = opcode != null && payload.size() >= opcode.fixedBytes();
        Map<String, Object> fields =
                opcode != null && readable ? RecordFields.of(opcode, payload) : new LinkedHashMap<>();
        if (!readable) {
            fields.put("bytes", payload.size());
        }
        if ((flags & Opcode.OPTIONAL) != 0) {
            fields.put("optional", true);
        }
        listing.print("record", RecordFields.name(id), fields);
    }

    @Override
    public void unit(UnitInfo unit) {
        finishUnit();
        if (!withContent) {
            return;
        }
        inUnit = true;
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("serial", unit.serial());
        if (unit.base() != unit.serial()) {
            fields.put("base", unit.base());
        }
        fields.put("epoch", unit.epoch());
        fields.put("keepDisposable", unit.serial() + 1 - unit.disposableMark());
        fields.put("keepReliable", unit.serial() + 1 - unit.reliableMark());
        fields.put("kinds", unit.kinds());
        fields.put("check", ValueType.BITS.format(unit.check()));
        fields.put("bytes", unit.bytes());
        listing.print("unit", unit.definitions() ? "DEFINITION_UNIT" : "FRAME_UNIT", fields);
    }

    @Override
    public void command(int index) {
        if (withElements) {
            listing.print("part", "command", Map.of("number", index + 1));
        }
    }

    @Override
    public boolean wantsElements() {
        return withElements;
    }

    @Override
    public void element(String read, String context, long value, double bits) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put(read, value);
        fields.put("bits", Math.round(bits * 1000) / 1000.0);
        listing.print("element", context.isEmpty() ? read.toUpperCase(Locale.ROOT) : context, fields);
    }

    @Override
    public void spent(String source, String predictor, double bytes) {
        if (inUnit) {
            spent.merge(List.of(source, predictor), bytes, Double::sum);
        }
    }

    /** Lists what the last unit spent its bytes on, once it is over. */
    public void finishUnit() {
        spent.forEach((purpose, bytes) -> {
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("as", purpose.getLast());
            fields.put("bytes", Math.round(bytes * 10) / 10.0);
            listing.print("part", purpose.getFirst(), fields);
        });
        spent.clear();
        inUnit = false;
    }
}
