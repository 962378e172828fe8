package io.github.w3cs.tck.run;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses tests by name, feature and version. A filter that is a number, such as {@code 6} or {@code 6.4}, matches that section or rule; any
 * other matches the names that contain it.
 *
 * @param only filters of which one must match, unless there are none
 * @param skip filters of which none may match
 * @param features features of which a test must need one, unless there are none
 * @param protocols protocol versions of which one must be the newest that a test needs, unless there are none
 */
public record Selection(List<String> only, List<String> skip, List<String> features, List<Integer> protocols) {
    /** Every test. */
    public static final Selection ALL = new Selection(List.of(), List.of());

    /** Copies the lists. */
    public Selection {
        only = List.copyOf(only);
        skip = List.copyOf(skip);
        features = List.copyOf(features);
        protocols = List.copyOf(protocols);
    }

    /** Chooses by name alone. */
    public Selection(List<String> only, List<String> skip) {
        this(only, skip, List.of(), List.of());
    }

    /** {@return whether a test is chosen} */
    public boolean includes(String name) {
        return (only.isEmpty() || only.stream().anyMatch(filter -> matches(filter, name)))
                && skip.stream().noneMatch(filter -> matches(filter, name))
                && (features.isEmpty() || Catalog.needs(name).stream().anyMatch(features::contains))
                && (protocols.isEmpty() || protocols.contains(Catalog.protocol(name)));
    }

    /** {@return the filters as the command line takes them, or nothing for every test} */
    @Override
    public String toString() {
        return Stream.of(
                        option("only", only),
                        option("skip", skip),
                        option("feature", features),
                        option("protocol", protocols))
                .filter(option -> !option.isEmpty())
                .collect(Collectors.joining(" "));
    }

    private static String option(String name, List<?> values) {
        return values.isEmpty()
                ? ""
                : values.stream().map(String::valueOf).collect(Collectors.joining(",", "--" + name + " ", ""));
    }

    /** {@return the filters that match none of these names, and so are probably mistyped} */
    public List<String> idleFilters(List<String> names) {
        return Stream.concat(only.stream(), skip.stream())
                .filter(filter -> names.stream().noneMatch(name -> matches(filter, name)))
                .toList();
    }

    private static boolean matches(String filter, String name) {
        String wanted = filter.strip();
        return wanted.matches("[0-9.]+")
                ? name.startsWith(wanted + ".") || name.startsWith(wanted + "-")
                : name.contains(wanted);
    }
}
