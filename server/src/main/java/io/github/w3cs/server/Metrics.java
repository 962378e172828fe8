package io.github.w3cs.server;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** One server's figures, for Prometheus. No label holds anything that a viewer chose. */
final class Metrics {
    private final PrometheusRegistry registry = new PrometheusRegistry();

    final Gauge viewers = gauge("viewers", "Viewers now, by the transport of their frames", "transport");
    final Gauge onVideo = gauge("viewers_on_video", "Viewers who are sent video now");
    final Gauge encoders = gauge("encoders", "Encoders that serve the viewers now");
    final Gauge playing = gauge("source_playing", "1 while the source sends frames");
    final Counter visits = counter("visits", "Viewers who were let in");
    final Counter refusals = counter("refusals", "Requests and viewers that were turned away", "reason");
    final Counter offered = counter("frames_offered", "Frames that the source made");
    final Counter decoded = counter("frames_decoded", "Frames that viewers acknowledged", "transport");
    final Counter skipped = counter("frames_skipped", "Frames that a viewer was not sent", "reason");
    final Counter sentBytes = counter("sent_bytes", "Bytes of the stream, parity included", "transport");

    private Gauge gauge(String name, String help, String... labels) {
        return Gauge.builder()
                .name("w3cs_" + name)
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .register(registry);
    }

    private Counter counter(String name, String help, String... labels) {
        return Counter.builder()
                .name("w3cs_" + name)
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .register(registry);
    }

    Answer scrape() throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, registry.scrape());
        return Answer.ok(PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray());
    }
}
