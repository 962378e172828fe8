package io.github.w3cs.cli.profile;

import io.github.w3cs.codec.Inspector;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.inspect.wire.Purpose;
import io.github.w3cs.inspect.wire.RecordFields;
import io.github.w3cs.inspect.wire.WireShare;
import io.github.w3cs.stream.support.Distribution;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Watches a decoder and sums the bytes by message type, opcode and purpose. */
public final class Profile implements Inspector {
    private static final List<String> TYPES = List.of("recovery", "anchor", "dependent", "reliable");

    private final Bitrate bitrate;
    private final Timeline timeline;
    private final Map<String, Double> beforeFrame = new HashMap<>();
    private final WireShare share = new WireShare();
    private final BlobUses blobs = new BlobUses();
    private final Map<String, Distribution> sizes = new LinkedHashMap<>();
    private final Table messages =
            new Table("messages", "Messages", "count", "plain", "compressed", "envelopes", "wire");
    private final Table opcodes = new Table(
                    "opcodes", "Plain bytes by opcode", "count", "recovery", "anchor", "dependent", "reliable", "total")
            .rankedBy("total");
    private final Table purposes = new Table("purposes", "Plain bytes by purpose", "count", "bytes").rankedBy("bytes");
    private String type = "reliable";
    private boolean inSnapshot;
    private long sinceFrame;

    /** Also gives the size of each frame to a bit rate and a timeline. */
    public Profile(Bitrate bitrate, Timeline timeline) {
        this.timeline = timeline;
        this.bitrate = bitrate;
    }

    @Override
    public void message(MessageInfo message) {
        share.message(message);
        Envelope header = message.header();
        boolean isFrame = header.kind() == MessageKind.FRAME;
        String name = (isFrame ? header.role().name() : header.kind().name()).toLowerCase(Locale.ROOT);
        long envelopes = (long) header.fragmentCount() * Envelope.HEADER_BYTES;
        messages.add(name, 1, message.plainBytes(), message.wireBytes() - envelopes, envelopes, message.wireBytes());
        sinceFrame += message.wireBytes();
        if (isFrame) {
            sizes.computeIfAbsent(name, _ -> new Distribution()).add(message.wireBytes());
            bitrate.add(sinceFrame);
            timeline.startFrame(header.frameNumber(), sinceFrame);
            beforeFrame.forEach((purpose, bytes) -> timeline.spent(purpose, "", bytes));
            beforeFrame.clear();
            sinceFrame = 0;
        }
        type = isFrame ? name : "reliable";
        inSnapshot = true;
        blobs.startMessage(isFrame);
    }

    @Override
    public void record(int id, int flags, Blob payload) {
        share.record(id, payload);
        long bytes = (long) Opcode.HEADER_BYTES + payload.size();
        long[] row = new long[TYPES.size() + 2];
        row[0] = 1;
        row[1 + TYPES.indexOf(type)] = bytes;
        row[row.length - 1] = bytes;
        opcodes.add(RecordFields.name(id), row);
        Opcode opcode = Opcode.find(id);
        String purpose = opcode == null ? "other" : purposeOf(opcode);
        purposes.add(purpose, 1, bytes);
        if (!type.equals("reliable")) {
            timeline.spent(purpose, "", bytes * share.ofRecord());
        } else if (opcode != Opcode.DEFINE_UNIT) { // which is explained once it is decoded
            beforeFrame.merge(purpose, bytes * share.ofRecord(), Double::sum);
        }
        if (opcode != null && payload.size() >= opcode.fixedBytes()) {
            blobs.record(opcode, payload);
        }
    }

    @Override
    public void spent(String source, String predictor, double bytes) {
        timeline.spent(source, predictor, bytes * share.ofUnit());
    }

    @Override
    public void unit(UnitInfo unit) {
        share.unit(unit);
    }

    /** {@return what has to see the messages that are left out of the profile, for the textures that they name} */
    public Inspector background() {
        return new Inspector() {
            @Override
            public void record(int id, int flags, Blob payload) {
                Opcode opcode = Opcode.find(id);
                if (opcode != null
                        && Purpose.of(opcode) == Purpose.NEW_TEXTURE
                        && payload.size() >= opcode.fixedBytes()) {
                    blobs.record(opcode, payload);
                }
            }
        };
    }

    private String purposeOf(Opcode opcode) {
        inSnapshot &= Purpose.of(opcode) != Purpose.DRAW;
        return switch (Purpose.of(opcode)) {
            case DRAW, CLEAR -> "draws and clears";
            case TRANSFER -> "copies, loads and queries";
            case BLOB -> type.equals("reliable") ? "reliable blobs" : "blobs in frames";
            case NEW_TEXTURE, TEXELS, RESOURCE -> "resources";
            case STATE -> inSnapshot ? "state snapshot" : "state between draws";
        };
    }

    /** {@return all that was summed} */
    public List<Table> tables() {
        Table frameSizes =
                new Table("frameSizes", "Wire bytes of a frame message", "count", "p50", "p95", "p99", "max");
        sizes.forEach((name, bytes) -> frameSizes.add(
                name,
                bytes.count(),
                bytes.percentile(50),
                bytes.percentile(95),
                bytes.percentile(99),
                bytes.percentile(100)));
        List<Table> tables = new ArrayList<>(List.of(messages, frameSizes, timeline.table(), purposes, opcodes));
        tables.addAll(blobs.tables());
        return tables;
    }
}
