package io.github.w3cs.cli;

import io.github.w3cs.cli.dump.CommandLister;
import io.github.w3cs.cli.dump.Listing;
import io.github.w3cs.cli.dump.MessageLister;
import io.github.w3cs.cli.support.CodecOptions;
import io.github.w3cs.cli.support.FrameRange;
import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.RangeFilter;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.frame.Frame;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "List a stream's messages, records and units, with Direct3D's names.",
        footer = "%nWith --json each line is one object.")
final class DumpCommand extends Verb {
    /** How much of a message to list. */
    enum Show {
        MESSAGES,
        RECORDS,
        SYNTAX,
        COMMANDS
    }

    @Parameters(paramLabel = "IN", description = Input.HELP)
    Path input = Path.of("-");

    @Option(names = "--frames", paramLabel = "RANGE", description = FrameRange.HELP)
    FrameRange frames = FrameRange.ALL;

    @Option(
            names = "--show",
            paramLabel = "WHAT",
            description =
                    "messages; records (default), and version 2's units, as they are on the wire; syntax, which adds each"
                            + " element of a unit as the reference decoder reads it; or commands, as they decode.")
    Show show = Show.RECORDS;

    @Mixin
    CodecOptions codec = new CodecOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Override
    public Status run(Terminal terminal) throws IOException {
        Listing listing = new Listing(terminal, report.isJson());
        var messages = new MessageLister(listing, show == Show.RECORDS || show == Show.SYNTAX, show == Show.SYNTAX);
        var filter = new RangeFilter(frames, messages, Inspector.NONE);
        Codec decoder = show == Show.SYNTAX ? Codec.named("reference") : codec.codec();
        try (FrameSource source =
                new FrameSource(terminal, input, decoder, codec.decoderOptions().withInspector(filter)).only(frames)) {
            for (Frame frame; (frame = source.next()) != null; ) {
                messages.finishUnit();
                if (show == Show.COMMANDS) {
                    CommandLister.list(frame, listing);
                }
                terminal.flush(); // the input may be live
            }
            return source.status();
        } finally {
            filter.finish();
            messages.finishUnit();
        }
    }
}
