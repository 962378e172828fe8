package io.github.w3cs.tck.run;

import io.github.w3cs.wire.Rule;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes the XML and HTML reports. All text passes through an XML writer, since testees supply some of it. */
final class Markup {
    private static final String STYLE = """
            body { font: 15px/1.5 system-ui, sans-serif; max-width: 70em; margin: 2em auto; padding: 0 1em }
            summary { cursor: pointer } details, li { margin: .2em 0 } pre { white-space: pre-wrap; font-size: 13px }
            body { overflow-wrap: anywhere } td, th { padding: 0 .6em; text-align: right } tr :first-child { text-align: left }
            .passed { color: #17692b } .failed, .stale { color: #b3141b; font-weight: 600 }
            .skipped, .known-failure { color: #6b5d00 }
            """;

    private interface Body {
        void write(Markup out) throws XMLStreamException;
    }

    private final XMLStreamWriter xml;

    private Markup(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static String junit(Report report) {
        int failures = report.count(Verdict.FAILED) + report.count(Verdict.STALE);
        int skipped = report.count(Verdict.SKIPPED) + report.count(Verdict.KNOWN_FAILURE);
        return document("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out -> {
            out.open(
                    "testsuite",
                    "name",
                    "W3CS: " + report.testee(),
                    "tests",
                    report.results().size());
            out.attributes("failures", failures, "errors", 0, "skipped", skipped);
            for (Result result : report.results()) {
                String seconds =
                        String.format(Locale.ROOT, "%.3f", result.time().toMillis() / 1000.0);
                out.text("\n")
                        .open("testcase", "classname", "rule " + result.rule(), "name", result.name(), "time", seconds);
                if (result.verdict() != Verdict.PASSED) {
                    String first = result.message().lines().findFirst().orElse("");
                    out.open(result.verdict().failsTheRun() ? "failure" : "skipped", "message", first);
                    out.text(result.message()).close();
                }
                out.close();
            }
        });
    }

    static String page(Report report) {
        var scores = new Scoreboard(report);
        String title = "W3CS conformance: " + report.testee();
        return document("<!DOCTYPE html>\n", out -> {
            out.open("html", "lang", "en").open("head").xml.writeEmptyElement("meta");
            out.attributes("charset", "utf-8").open("title").text(title).close();
            out.xml.writeEmptyElement("meta");
            out.attributes("name", "viewport", "content", "width=device-width");
            out.element("style", STYLE).close().open("body").element("h1", title);
            out.open("p", "class", report.passed() ? "passed" : "failed");
            out.text(report.summary() + ". Seed " + report.seed() + ".").close();
            if (report.filterNote().isPresent()) {
                out.open("p", "class", "skipped")
                        .text(report.filterNote().get())
                        .close();
            }
            if (scores.advice().isPresent()) {
                out.element("p", "Next, " + scores.advice().get());
            }
            out.failures(scores.failures());
            out.table("Section", scores.sections());
            out.table("Feature", scores.features());
            out.element("h2", "By rule");
            for (Rule rule : Rule.values()) {
                out.rule(rule, report.part(result -> result.rule().equals(rule.number())));
            }
        });
    }

    private void failures(List<Result> failures) throws XMLStreamException {
        if (!failures.isEmpty()) {
            element("h2", "Failures");
        }
        for (Result failure : failures) {
            text("\n").open("details", failure.equals(failures.getFirst()) ? new Object[] {"open", ""} : new Object[0]);
            open("summary", "class", "failed").text(failure.name()).close();
            element("pre", failure.message()).close();
        }
    }

    private void table(String title, List<Scoreboard.Row> rows) throws XMLStreamException {
        element("h2", "By " + title.toLowerCase(Locale.ROOT)).open("table").open("tr");
        element("th", title)
                .element("th", "Passed")
                .element("th", "Failed")
                .element("th", "Skipped")
                .close();
        for (Scoreboard.Row row : rows) {
            text("\n").open("tr", "class", row.failed() > 0 ? "failed" : "").element("td", row.label());
            element("td", row.part().count(Verdict.PASSED)).element("td", row.failed());
            element("td", row.part().count(Verdict.SKIPPED)).close();
        }
        close();
    }

    private void rule(Rule rule, Report part) throws XMLStreamException {
        if (part.results().isEmpty()) {
            return;
        }
        boolean failed =
                part.results().stream().anyMatch(result -> result.verdict().failsTheRun());
        text("\n").open("details");
        open("summary", "class", failed ? "failed" : part.passed() ? "passed" : "skipped");
        text(rule.number() + " " + rule + ": " + part.summary()).close().open("ul");
        for (Result result : part.results()) {
            open("li")
                    .open("span", "class", result.verdict().key())
                    .text(result.verdict().key())
                    .close();
            text(" " + result.name());
            if (!result.message().isEmpty() && !result.verdict().failsTheRun()) {
                element("pre", result.message());
            }
            close();
        }
        close().close();
    }

    private static String document(String prolog, Body body) {
        StringWriter text = new StringWriter().append(prolog);
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            body.write(new Markup(xml));
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("writing to memory cannot fail", e);
        }
        return text.append('\n').toString();
    }

    private Markup open(String element, Object... attributes) throws XMLStreamException {
        xml.writeStartElement(element);
        return attributes(attributes);
    }

    private Markup element(String name, Object content) throws XMLStreamException {
        return open(name).text(content.toString()).close();
    }

    private Markup attributes(Object... namesAndValues) throws XMLStreamException {
        for (int i = 0; i < namesAndValues.length; i += 2) {
            xml.writeAttribute((String) namesAndValues[i], legal(namesAndValues[i + 1].toString()));
        }
        return this;
    }

    private Markup text(String text) throws XMLStreamException {
        xml.writeCharacters(legal(text));
        return this;
    }

    private Markup close() throws XMLStreamException {
        xml.writeEndElement();
        return this;
    }

    /** XML has no spelling at all for most control characters or for half a surrogate pair. */
    private static String legal(String text) {
        return text.replaceAll("[[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]&&[^\\n\\t]]", "\ufffd");
    }
}
