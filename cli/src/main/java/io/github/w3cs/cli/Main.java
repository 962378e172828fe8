package io.github.w3cs.cli;

import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.FrameRange;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** Finds the verb, parses its options, and turns whatever goes wrong into one line and an exit status. */
public final class Main {
    private Main() {}

    /** Runs a verb and exits with its status. */
    public static void main(String[] args) {
        // Picocli would load these classes to offer converters that no option needs.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.exit(run(Terminal.system(), args).code());
    }

    static Status run(Terminal terminal, String... args) {
        try {
            Status status = dispatch(terminal, args);
            terminal.flush();
            return status;
        } catch (Failure failure) {
            return fail(terminal, failure.status(), failure.getMessage());
        } catch (IOException e) {
            return fail(terminal, Status.FAILED, Failure.describe(e));
        } catch (UncheckedIOException e) {
            return fail(terminal, Status.FAILED, Failure.describe(Objects.requireNonNull(e.getCause())));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return fail(terminal, Status.FAILED, "interrupted");
        } catch (OutOfMemoryError e) {
            return fail(terminal, Status.FAILED, "out of memory; allow more with JDK_JAVA_OPTIONS=-Xmx4g");
        } catch (RuntimeException e) {
            if (System.getenv("W3CS_DEBUG") != null) {
                throw e;
            }
            return fail(terminal, Status.FAILED, "internal error: " + e + " (W3CS_DEBUG=1 shows where)");
        }
    }

    private static Status fail(Terminal terminal, Status status, String message) {
        // A reader such as head leaves on purpose, and a C program would end as quietly.
        if (!message.equals("cannot write standard output: Broken pipe")) {
            terminal.warn(message);
        }
        return status;
    }

    private static Status dispatch(Terminal terminal, String[] args) throws IOException, InterruptedException {
        if (args.length == 0) {
            terminal.help(overview(), true);
            return Status.USAGE;
        }
        String[] rest = Arrays.copyOfRange(args, 1, args.length);
        switch (args[0]) {
            case "help", "--help", "-h" -> {
                if (rest.length > 0) {
                    return runVerb(terminal, rest[0], "--help");
                }
                terminal.help(overview(), false);
            }
            case "--version", "-V" ->
                terminal.print("w3cs "
                        + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged"));
            default -> {
                return runVerb(terminal, args[0], rest);
            }
        }
        return Status.OK;
    }

    private static Status runVerb(Terminal terminal, String name, String... args)
            throws IOException, InterruptedException {
        if (!Verbs.NAMES.contains(name)) {
            throw Failure.usage("there is no verb '" + name + "'; choose from " + String.join(", ", Verbs.NAMES));
        }
        Verb verb = Verbs.create(name);
        CommandLine parser = new CommandLine(verb)
                .setCommandName("w3cs " + name)
                .setExpandAtFiles(false) // a file's name may start with @
                .setCaseInsensitiveEnumValuesAllowed(true);
        parser.registerConverter(Path.class, Main::path).registerConverter(FrameRange.class, FrameRange::parse);
        try {
            parser.parseArgs(args);
        } catch (ParameterException e) {
            throw Failure.usage(e.getMessage() + " (see w3cs " + name + " --help)");
        }
        if (parser.isUsageHelpRequested()) {
            parser.getCommandSpec().usageMessage().sortOptions(false).sortSynopsis(false);
            terminal.help(parser.setUsageHelpWidth(100).getUsageMessage(CommandLine.Help.Ansi.OFF), false);
            return Status.OK;
        }
        return verb.run(terminal);
    }

    /** An unset shell variable gives an empty name, which Java would take for the current folder. */
    private static Path path(String name) {
        if (name.isEmpty()) {
            throw new TypeConversionException("the name is empty");
        }
        // A path drops its last slash, which says that a name is a folder's.
        return name.endsWith("/") && !Files.isDirectory(Path.of(name)) ? Path.of(name, ".") : Path.of(name);
    }

    private static String overview() {
        CommandLine root = Verbs.all();
        root.getCommandSpec()
                .usageMessage()
                .width(100)
                .customSynopsis("w3cs VERB [OPTIONS]")
                .description("Works with W3CS: a game's Direct3D draw calls, streamed in place of video.")
                .commandListHeading("%nVerbs:%n")
                .footer(
                        "%nw3cs VERB --help explains a verb. Exit status: 0 good, 1 bad input or a failed check, 2 usage.");
        return root.getUsageMessage(CommandLine.Help.Ansi.OFF);
    }
}
