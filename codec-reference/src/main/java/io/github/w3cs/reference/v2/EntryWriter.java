package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.v2.Reals.places;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.reference.transport.Bytes;
import io.github.w3cs.wire.W3csException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Defines entries without predicting them: tables as plain edits, indices as far ones, and vertices word by word. */
final class EntryWriter {
    private final StreamWriter out;
    private final CRC32 check = new CRC32();
    private final Map<List<Integer>, int[]> notes = new HashMap<>();

    EntryWriter(StreamWriter out) {
        this.out = out;
    }

    /** {@return the check of rule 13.4} */
    int check() {
        return (int) check.getValue();
    }

    void define(int part, @Nullable Content source, Content content) throws W3csException {
        switch (content) {
            case Content.Table table ->
                table(part, source instanceof Content.Table old ? old : Content.Table.EMPTY, table);
            case Content.IndexList list -> indices(list.indices());
            case Content.Vertices vertices -> vertices(vertices);
        }
    }

    private void table(int part, Content.Table old, Content.Table table) {
        Set<Integer> edited = new TreeSet<>(old.slots().keySet());
        edited.addAll(table.slots().keySet());
        edited.removeIf(
                slot -> Objects.equals(old.slots().get(slot), table.slots().get(slot)));
        out.number(edited.size(), "EDIT_COUNT", Parts.editContext(part));
        int next = 0;
        for (int slot : edited) {
            out.number((long) slot - next, "SLOT_GAP", Parts.editContext(part));
            next = slot + 1;
            List<Integer> words = table.slots().get(slot);
            if (old.slots().containsKey(slot)) {
                out.flag(words == null, "UNSETS", part);
            }
            if (words != null) {
                List<Integer> before = old.slots().getOrDefault(slot, Collections.nCopies(words.size(), 0));
                if (ConstantReader.reads(part)) {
                    constant(
                            notes.computeIfAbsent(List.of(part, slot), key -> new int[ConstantReader.LANES]),
                            before,
                            words);
                } else {
                    slot(part, before, words);
                }
            }
        }
        table.slots()
                .forEach((slot, words) -> check.update(new Bytes()
                        .words(slot)
                        .words(words.stream().mapToInt(Integer::intValue).toArray())
                        .toArray()));
    }

    /** Always by way 0. */
    private void constant(int[] note, List<Integer> old, List<Integer> words) {
        out.tree(0, 3, "WAY", 0, 0);
        for (int i = 0; i < words.size(); i++) {
            int places = places(old.get(i), words.get(i));
            int token = places == 0 ? ConstantReader.UNCHANGED : Residuals.tokenOf(places);
            out.symbol(token, "CONSTANT", note[i], false);
            note[i] = ConstantReader.noteOf(token);
            Residuals.writeLowBits(out, places);
        }
    }

    private void slot(int part, List<Integer> old, List<Integer> words) {
        if (words.size() == 1) {
            out.signed((long) words.getFirst() - old.getFirst(), "WORD", Parts.wordContext(part));
            return;
        }
        out.flag(false, "MOVES_ON", part);
        if (words.size() == TableReader.MATRIX_WORDS) {
            out.flag(false, "RIGID", part);
        }
        for (int i = 0; i < words.size(); i++) {
            int places = places(old.get(i), words.get(i));
            out.flag(places != 0, "WORD_CHANGES", part, i);
            if (places != 0) {
                out.signed(places, "WORD", Parts.wordContext(part, i, false));
            }
        }
    }

    private void indices(Indices indices) {
        out.flag(indices.format() == IndexFormat.INDEX32, "WIDE_INDICES");
        out.number(indices.count(), "INDEX_COUNT");
        int recent = 0;
        for (int i = 0; i < indices.count(); i++) {
            out.tree(IndexReader.FAR, 3, "INDEX_SYMBOL", recent, i % 3);
            out.signed((long) indices.get(i) - (i == 0 ? 0 : indices.get(i - 1)), "FAR_INDEX");
            recent = (8 * recent + IndexReader.FAR) & 63;
        }
        check.update(indices.blob().backingArray());
    }

    /** Each word of a row is a field of one float lane, which keeps any bits. */
    private void vertices(Content.Vertices vertices) throws W3csException {
        int fields = vertices.rowBytes() / Float.BYTES;
        int rows = vertices.bytes().size() / vertices.rowBytes();

        out.number(0, "REFERENCE_COUNT");
        out.number(fields - 1L, "FIELD_COUNT");
        for (int f = 0; f < fields; f++) {
            out.number(1, "FIELD_KIND");
        }
        out.signed(rows, "ROWS");
        out.number(0, "PERIOD");
        for (int f = 0; f < fields; f++) {
            Field field = new Field(f, 1, f * Float.BYTES, vertices.rowBytes(), rows, 1);
            int y = field.columnContext(0);
            out.number(0, "COPY_OF", field.group());
            out.flag(false, "HAS_RIG", field.group());
            out.flag(true, "TERMS_AS_LEFT", y);
            out.flag(false, "HAS_BIAS", y);
            out.three(FieldReader.FLOAT, "QUANTISER", y);
            out.three(FieldReader.NONE, "CORRECTION", y, FieldReader.NONE);
            out.flag(true, "HAS_RESIDUALS", y);
            out.flag(false, "ABSOLUTE", y);
            int[] residuals = IntStream.range(0, rows)
                    .map(row -> places(0, vertices.bytes().intAt(field.position(row, 0))))
                    .toArray();
            new Residuals(rows).write(out, FieldReader.FLOAT, residuals);
        }
        check.update(vertices.bytes().backingArray());
    }
}
