package io.github.w3cs.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.d3d.ValueType;
import io.github.w3cs.spec.Specification;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordField;
import io.github.w3cs.wire.Rule;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.yaml.snakeyaml.Yaml;

/** The documents, the tables of the API and the Kaitai files state the same facts. */
class AgreementTest {
    private static final String TEXT = String.join("\n", Specification.documents());
    private static final String SURFACE = "id, format, width, height, shape, mipLevels, samples";

    @Test
    void theDocumentsHaveExactlyTheRulesOfTheEnum() {
        assertThat(Specification.rules().stream().map(rule -> rule.number() + " " + rule.name()))
                .as("each constant of Rule needs a paragraph in a document that starts **NUMBER NAME.**")
                .containsExactlyInAnyOrderElementsOf(Arrays.stream(Rule.values())
                        .map(rule -> rule.number() + " " + rule)
                        .toList());
    }

    @Test
    void aRuleRunsToTheNextRuleOrHeading() {
        assertThat(Specification.rule("2.1").text()).isEqualTo("An envelope starts with the ASCII bytes `W3CS`.");
        assertThat(Specification.rule("2.3").text()).contains("| 8 | RESOURCE_REFERENCE");
        assertThat(Specification.rule("2.9").text()).doesNotContain("#");
        assertThatIllegalArgumentException().isThrownBy(() -> Specification.rule("0.0"));
    }

    @ParameterizedTest
    @EnumSource
    void theDocumentsGiveEachLimit(Limit limit) {
        assertThat(TEXT)
                .contains(String.format(
                        Locale.ROOT,
                        "| `%s` | %,d | %,d | %s |",
                        limit.key(),
                        limit.baseline(),
                        limit.defaultValue(),
                        limit.rule().number()));
    }

    @ParameterizedTest
    @EnumSource
    void theDocumentsGiveEachCapability(Capability capability) {
        assertThat(TEXT)
                .withFailMessage("Add a row for `%s` to the table of rule 10.2", capability.key())
                .contains("| `" + capability.key() + "` |");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "DXT.")
    void theDocumentsGiveEachTextureFormat(TextureFormat format) {
        String size = " " + format.blockBytes() + " |";
        assertThat(TEXT.lines().filter(line -> line.matches("\\|.*\\b" + format + "\\b.*\\b" + format.id() + "\\b.*")))
                .withFailMessage(
                        "List %s with its number and size under rule 7.7. Released peers refuse it, so it also needs"
                                + " a capability of its own in Fallbacks.",
                        format)
                .anyMatch(line -> line.startsWith("|" + size) || line.endsWith(size));
    }

    @ParameterizedTest
    @EnumSource
    void allGiveEachKind(MessageKind kind) throws IOException {
        assertThat(TEXT).contains("| " + kind.id() + " | " + kind + " | " + lower(kind.space()) + " |");
        assertThat((String) at(ksy("w3cs_message"), "seq", 0, "type", "cases", kind.id()))
                .matches(lower(kind) + "(\\(.*)?");
    }

    @Test
    void theDocumentsHaveExactlyTheOpcodesOfTheTable() {
        String expanded = TEXT.replace("| *identity*", "| id, byteSize, hashA u64, hashB u64")
                .replace("| *region*", "| id, generation, mipLevel, x, y, width, height, pitch, format, byteSize")
                .replace("*source*", area("source."))
                .replace("*target*", area("target."))
                .replace("*image* |", "*surface*, face, mipLevel |")
                .replace("*surface*", SURFACE);
        assertThat(expanded.lines()
                        .filter(Pattern.compile("^\\| \\d+ \\| \\w+ \\| (frame|resource|any) \\| \\d")
                                .asPredicate()))
                .as("add each missing row, as it is shown here, to the table of records")
                .containsExactlyInAnyOrderElementsOf(
                        Arrays.stream(Opcode.values()).map(AgreementTest::row).toList());
    }

    @Test
    void theLayoutHasExactlyTheOpcodesOfTheTable() throws IOException {
        assertThat(at(ksy("w3cs_record"), "seq", 1, "type", "cases"))
                .as("each opcode needs a case and a type in w3cs_record.ksy")
                .isEqualTo(Arrays.stream(Opcode.values()).collect(Collectors.toMap(Opcode::id, AgreementTest::lower)));
    }

    @ParameterizedTest
    @EnumSource
    void theLayoutHasTheFieldsOfTheTable(Opcode opcode) throws IOException {
        Object types = at(ksy("w3cs_record"), "types");
        List<String> fields = fieldsOf(types, lower(opcode));
        Object type = at(types, lower(opcode));
        boolean hasTail = type.toString().contains("size-eos=true");
        assertThat(fields)
                .isEqualTo(opcode.fields().stream().map(AgreementTest::describe).toList());
        assertThat(hasTail).isEqualTo(opcode.hasTail());
    }

    private static String area(String role) {
        return role + (SURFACE + ", face, mipLevel, left, top, right, bottom").replace(", ", ", " + role);
    }

    private static String row(Opcode opcode) {
        String fields = opcode.fields().stream().map(AgreementTest::describe).collect(Collectors.joining(", "));
        return "| " + opcode.id() + " | " + opcode + " | " + lower(opcode.place()) + " | " + opcode.fixedBytes()
                + (opcode.hasTail() ? "+" : "") + " | " + (fields.isEmpty() ? "" : fields + " ") + "|";
    }

    private static String describe(RecordField field) {
        if (field.name().startsWith("hash")) {
            return describe(field.name(), 'u', field.bytes() * field.count(), 1);
        }
        char sort = field.type().equals(ValueType.FLOAT) ? 'f' : field.type().equals(ValueType.SIGNED) ? 's' : 'u';
        return describe(field.name(), sort, field.bytes(), field.count());
    }

    private static String describe(String name, char sort, int bytes, int count) {
        String type = " " + sort + 8 * bytes + (count == 1 ? "" : "[" + count + "]");
        return type.equals(" u32") ? name : name + type;
    }

    private static List<String> fieldsOf(Object types, String name) {
        List<String> fields = new ArrayList<>();
        for (Object field : (List<?>) at(types, name, "seq")) {
            if (!(at(field, "type") instanceof String type)) {
                continue;
            }
            if (type.matches("[usf]\\d")) {
                String id = Pattern.compile("_(.)")
                        .matcher((String) at(field, "id"))
                        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
                int count = at(field, "repeat-expr") instanceof Integer repeats ? repeats : 1;
                fields.add(describe(id, type.charAt(0), type.charAt(1) - '0', count));
            } else {
                String role = type.equals("surface_area") ? at(field, "id") + "." : "";
                fieldsOf(types, type).forEach(part -> fields.add(role + part));
            }
        }
        return fields;
    }

    private static Object ksy(String name) throws IOException {
        try (InputStream in = Specification.class.getResourceAsStream(name + ".ksy")) {
            return new Yaml().load(in);
        }
    }

    private static Object at(Object root, Object... path) {
        Object node = root;
        for (Object step : path) {
            node = node instanceof List<?> list ? list.get((Integer) step) : ((Map<?, ?>) node).get(step);
        }
        return node;
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
