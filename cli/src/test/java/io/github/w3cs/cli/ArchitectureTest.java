package io.github.w3cs.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the build to the table of modules in docs/architecture.md, and the packages to an order. */
class ArchitectureTest {
    private static final int MOST_EXPORTED_TYPES = 230;
    private static final Path ROOT = Path.of(System.getProperty("w3cs.root"));
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.github.w3cs");

    @Test
    void eachModuleDependsOnWhatTheArchitecturePageSays() throws IOException {
        Map<String, Set<String>> documented = new TreeMap<>();
        for (MatchResult row : find("(?m)^\\| `([\\w/-]+)/` \\|.*\\|(.*)\\|$", "docs/architecture.md")) {
            documented.put(
                    row.group(1), new TreeSet<>(List.of(row.group(2).strip().split(", "))));
        }
        for (MatchResult module : find("<module>(.*)</module>", "pom.xml")) {
            Set<String> allowed = documented.get(module.group(1));
            assertThat(allowed).as("the row of " + module.group(1)).isNotNull();
            Set<String> actual = new TreeSet<>();
            String dependency =
                    "(?s)<dependency>\\s*<groupId>io.github.w3cs</groupId>\\s*<artifactId>w3cs-(.*?)<(.*?)</dependency>";
            for (MatchResult used : find(dependency, module.group(1) + "/pom.xml")) {
                if (!used.group(2).contains("<scope>test")) {
                    actual.add(used.group(1));
                }
            }
            if (!allowed.contains("anything")) {
                assertThat(actual.isEmpty() ? Set.of("nothing") : actual)
                        .as(module.group(1))
                        .isEqualTo(allowed);
            }
        }
    }

    @Test
    void theBomListsEveryPublishedModule() throws IOException {
        String bom = Files.readString(ROOT.resolve("bom/pom.xml"));
        for (MatchResult module : find("<module>(.*)</module>", "pom.xml")) {
            String pom = Files.readString(ROOT.resolve(module.group(1)).resolve("pom.xml"));
            assertThat(bom.contains("<artifactId>w3cs-" + module.group(1).replace('/', '-') + "<"))
                    .as(module.group(1))
                    .isEqualTo(!pom.contains("<maven.deploy.skip>"));
        }
    }

    @Test
    void theExportedApiStaysSmall() throws IOException {
        Set<String> exported = new TreeSet<>();
        for (MatchResult module : find("<module>(.*)</module>", "pom.xml")) {
            String descriptor = module.group(1) + "/src/main/java/module-info.java";
            if (Files.exists(ROOT.resolve(descriptor))) {
                for (MatchResult export : find("exports ([\\w.]+);", descriptor)) {
                    exported.addAll(publicTypes(ROOT.resolve(descriptor)
                            .resolveSibling(export.group(1).replace('.', '/'))));
                }
            }
        }
        assertThat(exported).hasSizeBetween(1, MOST_EXPORTED_TYPES);
    }

    private static List<String> publicTypes(Path folder) throws IOException {
        List<String> types = new ArrayList<>();
        try (DirectoryStream<Path> sources = Files.newDirectoryStream(folder, "*.java")) {
            for (Path source : sources) {
                if (Files.readString(source).contains("\npublic ")) {
                    types.add(source.toString());
                }
            }
        }
        return types;
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("io.github.w3cs.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theReferenceCodecSharesNoParsingWithTheFastOne() {
        noClasses()
                .that(resideInAPackage("io.github.w3cs.reference.."))
                .should()
                .callMethod(Envelope.class, "parse", byte[].class, int.class, int.class, Limits.class)
                .check(CLASSES);
    }

    private static List<MatchResult> find(String regex, String file) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(ROOT.resolve(file)).replaceAll("(?s)<profiles>.*</profiles>", ""))
                .results()
                .toList();
    }
}
