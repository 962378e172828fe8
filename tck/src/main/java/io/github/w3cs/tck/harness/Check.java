package io.github.w3cs.tck.harness;

import io.github.w3cs.fixtures.vectors.OutcomeJson;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Rule;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A property, as its method's name describes it: {@code rule_2_6_wrongCrcIsRefused} tests rule 2.6.
 *
 * @param name the same in the form of reports, such as {@code 2.6-wrong-crc-is-refused}
 * @param rule the rule
 * @param needs the features that the testee must have
 * @param method the property
 */
public record Check(String name, Rule rule, List<String> needs, Method method) {
    private static final Pattern NAME = Pattern.compile("rule_(\\d+)_(\\d+)_(\\w+)");

    public static Check of(Method method) {
        Matcher parts = NAME.matcher(method.getName());
        if (!parts.matches()) {
            throw new IllegalArgumentException(method.getName() + " does not name its rule, as rule_2_6_... does");
        }
        String number = parts.group(1) + "." + parts.group(2);
        String words =
                parts.group(3).replaceAll("(?<=[a-zA-Z0-9])(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
        Needs needs = method.isAnnotationPresent(Needs.class)
                ? method.getAnnotation(Needs.class)
                : method.getDeclaringClass().getAnnotation(Needs.class);
        List<String> features = needs == null
                ? List.of(Feature.DECODE)
                : Stream.concat(
                                Stream.of(needs.value()),
                                Stream.of(needs.capabilities()).map(Capability::key))
                        .toList();
        return new Check(number + "-" + words, OutcomeJson.rule(number), features, method);
    }
}
