package io.github.w3cs.cli;

import io.github.w3cs.cli.support.Verb;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The list of verbs. Each is loaded by name, so that a run pays only for the classes of its own. */
final class Verbs {
    /** In the order of the help. The verb {@code some-name} is the class {@code SomeNameCommand} of this package. */
    static final List<String> NAMES = """
            run
            record
            demo
            import
            encode
            decode
            verify
            dump
            trim
            profile
            serve
            simulate
            pack
            render
            diff
            inspect
            shader
            tck
            completion
            """.lines().toList();

    private Verbs() {}

    /** Returns the whole command, which loads every verb. */
    static CommandLine all() {
        CommandSpec root = CommandSpec.create().name("w3cs");
        for (String name : NAMES) {
            root.addSubcommand(name, new CommandLine(create(name)));
        }
        return new CommandLine(root);
    }

    static Verb create(String name) {
        StringBuilder className = new StringBuilder(Verbs.class.getPackageName()).append('.');
        for (String word : name.split("-", -1)) {
            className.append(word.substring(0, 1).toUpperCase(Locale.ROOT)).append(word.substring(1));
        }
        try {
            return Class.forName(className.append("Command").toString())
                    .asSubclass(Verb.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the verb " + name + " is not installed", e);
        }
    }
}
