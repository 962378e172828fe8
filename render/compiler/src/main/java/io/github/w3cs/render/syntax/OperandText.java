package io.github.w3cs.render.syntax;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads operands of assembly text, in lower case and without spaces.
 *
 * @param profile the shader's profile
 * @param line the line for messages
 */
record OperandText(Profile profile, int line) {
    private static final Pattern OPERAND = Pattern.compile(
            "(?<prefix>1-|-|!)?(?<bank>[a-z]+)(?<number>\\d{1,4})?"
                    + "(?<early>_[a-z0-9]+)?(?:\\[(?<index>[^]\\[]+)])?(?<late>_[a-z0-9]+)?(?:\\.(?<parts>[xyzw]{1,4}|[rgba]{1,4}))?");

    Source source(String text) {
        Matcher parts = match(text);
        String suffix = (group(parts, "early") + group(parts, "late"))
                .replace("_db", "_dz")
                .replace("_da", "_dw");
        String letters = letters(parts);
        int swizzle = 0;
        for (int i = 0; i < 4; i++) {
            swizzle |= component(letters.charAt(Math.min(i, letters.length() - 1))) << (2 * i);
        }
        for (Source.Modifier modifier : Source.Modifier.values()) {
            if (modifier.prefix.equals(group(parts, "prefix")) && modifier.suffix.equals(suffix)) {
                return new Source(register(parts), index(parts), swizzle, modifier);
            }
        }
        throw fault(text, "has modifiers that do not exist or do not go together");
    }

    Destination destination(String text, int flags, int shift) {
        Matcher parts = match(text);
        if (!(group(parts, "prefix") + group(parts, "early") + group(parts, "late")).isEmpty()) {
            throw fault(text, "is a destination, and cannot have a source modifier");
        }
        int mask = 0;
        for (char letter : letters(parts).toCharArray()) {
            if (1 << component(letter) <= mask) {
                throw fault(text, "must name its components once each, in order");
            }
            mask |= 1 << component(letter);
        }
        return new Destination(register(parts), index(parts), mask, flags, shift);
    }

    private Register register(Matcher parts) {
        String name = parts.group("bank");
        int number = parts.group("number") == null ? 0 : Integer.parseInt(parts.group("number"));
        for (String term : terms(parts)) {
            number += isNumber(term) ? Integer.parseInt(term) : 0;
        }
        for (Bank bank : Bank.values()) {
            List<String> proper = bank.properNames().stream()
                    .map(each -> each.toLowerCase(Locale.ROOT))
                    .toList();
            boolean numbered = parts.group("number") != null || parts.group("index") != null;
            if (numbered ? proper.isEmpty() && bank.prefix.equalsIgnoreCase(name) : proper.contains(name)) {
                var register = new Register(bank, numbered ? number : proper.indexOf(name));
                if (register.number() < profile.registers(bank)) {
                    return register;
                }
            }
        }
        throw fault(parts.group(), "is not a register of " + profile);
    }

    private @Nullable Source index(Matcher parts) {
        List<Source> registers = terms(parts).stream()
                .filter(term -> !isNumber(term))
                .map(this::source)
                .toList();
        if (registers.size() > 1
                || (profile.major() == 1 && !List.of(Tokens.IMPLIED_INDEX).containsAll(registers))) {
            throw fault(parts.group(), "has an index that " + profile + " cannot express");
        }
        return registers.isEmpty() ? null : registers.get(0);
    }

    private static List<String> terms(Matcher parts) {
        return parts.group("index") == null
                ? List.of()
                : List.of(parts.group("index").split("\\+", -1));
    }

    private static boolean isNumber(String term) {
        return term.matches("\\d{1,4}");
    }

    private static String letters(Matcher parts) {
        return Objects.requireNonNullElse(parts.group("parts"), Disassembler.COMPONENTS);
    }

    private static int component(char letter) {
        return Math.max(Disassembler.COMPONENTS.indexOf(letter), "rgba".indexOf(letter));
    }

    private static String group(Matcher parts, String name) {
        return Objects.requireNonNullElse(parts.group(name), "");
    }

    private Matcher match(String text) {
        Matcher parts = OPERAND.matcher(text);
        if (!parts.matches()) {
            throw fault(text, "is not an operand");
        }
        return parts;
    }

    private ShaderException fault(String operand, String reason) {
        return ShaderException.atLine(line, "\"" + operand + "\" " + reason);
    }
}
