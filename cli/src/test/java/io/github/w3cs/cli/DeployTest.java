package io.github.w3cs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class DeployTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"Containerfile; CMD \\[(.*?)]", "kubernetes.yaml; args:(.*?)envFrom:"})
    void theCommandLineTakesTheArgumentsOf(String file, String where) throws IOException {
        String text = Files.readString(Path.of(System.getProperty("w3cs.root"), "deploy", file));
        String listed = Pattern.compile(where, Pattern.DOTALL)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        List<String> words = Pattern.compile("[\\s\",]+")
                .splitAsStream(listed)
                .filter(word -> !word.matches("-?"))
                .toList();
        CommandLine.ParseResult parsed = new CommandLine(Verbs.create(words.getFirst()))
                .parseArgs(words.subList(1, words.size()).toArray(String[]::new));
        assertThat(parsed.matchedOptionValue("--host", "")).isEqualTo("0.0.0.0");
        assertThat(parsed.matchedOptionValue("--port", 0)).isEqualTo(8443);
    }
}
