package io.github.w3cs.cli.profile;

import io.github.w3cs.cli.dump.RecordFields;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.stream.support.Distribution;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordPlace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Watches a decoder and sums the bytes by message type, opcode and purpose. */
public final class Profile implements Inspector {
    private static final List<String> TYPES = List.of("recovery", "anchor", "dependent", "reliable");

    private final Bitrate bitrate;
    private final Timeline timeline;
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
            timeline.startFrame(sinceFrame);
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
        purposes.add(opcode == null ? "other" : purposeOf(opcode), 1, bytes);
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

    private String purposeOf(Opcode opcode) {
        if (opcode.name().startsWith("DRAW_") || opcode.name().startsWith("CLEAR")) {
            inSnapshot &= opcode.name().startsWith("CLEAR");
            return "draws and clears";
        } else if (opcode == Opcode.COPY_SURFACE || opcode == Opcode.LOAD_SURFACE || opcode == Opcode.QUERY) {
            return "copies, loads and queries";
        } else if (opcode.name().startsWith("DEFINE_BLOB")) {
            return type.equals("reliable") ? "reliable blobs" : "blobs in frames";
        } else if (opcode.place() != RecordPlace.FRAME) {
            return "resources";
        }
        return inSnapshot ? "state snapshot" : "state between draws";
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
