package io.github.w3cs.devicetests;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Makes docs/device-calls.md from the front ends' methods and the tests that call them. */
class CallTableTest {
    private static final Path ROOT = Path.of(System.getProperty("w3cs.root"));
    private static final String HEAD = """
            # Calls of each front end

            *Present*: the class has a method for the call. *Limited*: it has one, within the limit given. *Absent*: it has none.
            The reference counts of COM are left out. This page says what exists, and not that it is right.

            `CallTableTest` makes this page from the classes, and fails if no test names one of these methods. To rewrite the page,
            run it with `-Dw3cs.update=true`.

            | Interface | Class | Present | Limited | Absent |
            |---|---|---|---|---|
            """;

    private final Map<String, String> tests = new HashMap<>();
    private final List<String> untested = new ArrayList<>();

    @Test
    void thePageIsCurrentAndEveryCallThatExistsIsNamedByATest() throws Exception {
        for (String module : List.of("device", "device-tests")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(module).resolve("src/test/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    tests.put(file.getFileName().toString().replace(".java", ""), Files.readString(file));
                }
            }
        }
        var page = new StringBuilder(HEAD);
        String[] sections = Files.readString(ROOT.resolve("device-tests/src/test/resources/calls.txt"))
                .split("\\R\\R", -1);
        for (int i = 1; i < sections.length; i++) {
            page.append(row(sections[i].lines().toList()));
        }
        assertThat(untested).isEmpty();
        Path file = ROOT.resolve("docs/device-calls.md");
        if (Boolean.getBoolean("w3cs.update")) {
            Files.writeString(file, page);
        }
        assertThat(file).hasContent(page.toString());
    }

    private String row(List<String> lines) throws ClassNotFoundException {
        List<String> title = List.of(lines.getFirst().split(" ", -1));
        Class<?> own = frontEnd(title.get(1));
        Map<String, String> limits = lines.stream()
                .filter(line -> line.contains(": "))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.indexOf(':')), line -> line.substring(line.indexOf(':') + 2)));
        List<String> present = new ArrayList<>();
        List<String> partial = new ArrayList<>();
        List<String> absent = new ArrayList<>();
        for (String entry : lines.stream()
                .skip(1)
                .filter(line -> !line.contains(": "))
                .flatMap(line -> Stream.of(line.split(" ", -1)))
                .toList()) {
            String call = entry.replaceFirst("=.*", "");
            String target = entry.replaceFirst(".*=", "");
            int dot = target.lastIndexOf('.');
            Optional<Method> method = Stream.of((dot < 0 ? own : frontEnd(target.substring(0, dot))).getMethods())
                    .filter(candidate -> candidate.getName().equalsIgnoreCase(target.substring(dot + 1)))
                    .max(Comparator.comparing(candidate -> candidate.getDeclaringClass() == own));
            if (method.isEmpty()) {
                absent.add(call);
            } else if (!isNamed(method.get())) {
                untested.add(title.getFirst() + "::" + call);
            } else if (limits.containsKey(call)) {
                partial.add(call + " (" + limits.get(call) + ")");
            } else {
                present.add(call);
            }
        }
        return "| `%s` | `%s` | %s | %s | %s |\n"
                .formatted(
                        title.getFirst(),
                        own.getSimpleName(),
                        String.join(", ", present),
                        String.join("<br>", partial),
                        String.join(", ", absent));
    }

    private boolean isNamed(Method method) {
        return tests.values().stream()
                .anyMatch(Pattern.compile("(\\.|::)" + method.getName() + "\\b").asPredicate());
    }

    private static Class<?> frontEnd(String name) throws ClassNotFoundException {
        return Class.forName("io.github.w3cs.device." + name);
    }
}
