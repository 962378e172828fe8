package io.github.w3cs.spec;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The normative documents, and the numbered rules in them. */
public final class Specification {
    /**
     * One rule.
     *
     * @param version the protocol version whose document has it
     * @param number such as {@code 2.6}
     * @param name such as {@code ENVELOPE_CRC}
     * @param text its Markdown, without number and name
     */
    public record RuleText(int version, String number, String name, String text) {}

    /** A rule runs from its bold number and name to the next rule or heading. */
    private static final Pattern RULE = Pattern.compile(
            "^\\*\\*(\\d+\\.\\d+) ([A-Z0-9_]+)\\.\\*\\*(.*?)(?=^\\*\\*\\d+\\.\\d+ |^#|\\z)",
            Pattern.MULTILINE | Pattern.DOTALL);

    private static final Pattern SECTION = Pattern.compile("^## (\\d+)\\. (.*)$", Pattern.MULTILINE);

    private static final List<String> DOCUMENTS = readDocuments();
    private static final List<RuleText> RULES = findRules();

    private Specification() {}

    /** {@return the Markdown of each protocol version, from version 1} */
    public static List<String> documents() {
        return DOCUMENTS;
    }

    /** {@return the title of each numbered section, by its number and in order} */
    public static SortedMap<Integer, String> sections() {
        SortedMap<Integer, String> titles = new TreeMap<>();
        DOCUMENTS.stream()
                .flatMap(document -> SECTION.matcher(document).results())
                .forEach(found -> titles.put(Integer.valueOf(found.group(1)), found.group(2)));
        return titles;
    }

    /** {@return the heading under which the pseudocode first reads a context of version 2, such as {@code WORD[0]}} */
    public static Optional<String> partThatReads(String context) {
        Pattern read = Pattern.compile("[a-z]\\(" + Pattern.quote(context.replaceFirst("\\[.*", "")) + "[\\[,)]");
        return DOCUMENTS.stream()
                .flatMap(document -> Stream.of(document.split("(?m)^#+ ", -1)))
                .filter(part -> !context.isEmpty() && read.matcher(part).find())
                .flatMap(part -> part.lines().limit(1))
                .findFirst();
    }

    /** {@return every rule, in the order of the documents} */
    public static List<RuleText> rules() {
        return RULES;
    }

    /**
     * {@return the rule with a number such as {@code 2.6}}
     *
     * @throws IllegalArgumentException if there is none
     */
    public static RuleText rule(String number) {
        return RULES.stream()
                .filter(rule -> rule.number().equals(number))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the specification has no rule " + number));
    }

    private static List<String> readDocuments() {
        List<String> documents = new ArrayList<>();
        while (true) {
            try (InputStream in =
                    Specification.class.getResourceAsStream("version-" + (documents.size() + 1) + ".md")) {
                if (in == null) {
                    return List.copyOf(documents);
                }
                documents.add(new String(in.readAllBytes(), StandardCharsets.UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static List<RuleText> findRules() {
        List<RuleText> rules = new ArrayList<>();
        for (int i = 0; i < DOCUMENTS.size(); i++) {
            int version = i + 1;
            RULE.matcher(DOCUMENTS.get(i))
                    .results()
                    .forEach(found -> rules.add(new RuleText(
                            version,
                            found.group(1),
                            found.group(2),
                            found.group(3).strip())));
        }
        return List.copyOf(rules);
    }
}
