package io.github.w3cs.server;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** The viewer's files. Each is compressed once, and a browser that has it already is told so. Thread-safe. */
final class PageFiles {
    private static final String FOLDER = "io/github/w3cs/viewer/web/";
    private static final Pattern NAME = Pattern.compile("([\\w-]+/){0,4}[\\w-]+(\\.[\\w-]+){1,4}");
    private static final Pattern TAKES_GZIP = Pattern.compile("\\bgzip\\b(?!\\s*;\\s*q=0(\\.0*)?\\s*(,|$))");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml",
            "wasm", "application/wasm");

    /** Long enough for the worker to find what the page fetched for it. After that a browser asks whether it changed. */
    private static final String CACHING = "private, max-age=20";

    private static final Map<String, File> FILES = new ConcurrentHashMap<>();

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record File(byte[] plain, byte[] compressed, String tag) {}

    private PageFiles() {}

    /** Compresses the largest file, so that the first visitor need not wait for that. */
    static void prepare() {
        FILES.computeIfAbsent("viewer.wasm", PageFiles::read);
    }

    static Answer answer(String name, HttpHeaders request) {
        File file = NAME.matcher(name).matches() ? FILES.computeIfAbsent(name, PageFiles::read) : null;
        if (file == null) {
            return Answer.notFound();
        }
        String type = TYPES.getOrDefault(name.substring(name.lastIndexOf('.') + 1), "text/plain; charset=utf-8");
        Answer answer;
        if (request.containsValue(HttpHeaderNames.IF_NONE_MATCH, file.tag, false)) {
            answer = Answer.of(HttpResponseStatus.NOT_MODIFIED, type, new byte[0]);
            answer.response().headers().remove(HttpHeaderNames.CONTENT_LENGTH);
        } else if (TAKES_GZIP
                .matcher(request.get(HttpHeaderNames.ACCEPT_ENCODING, ""))
                .find()) {
            answer = Answer.ok(type, file.compressed).with(HttpHeaderNames.CONTENT_ENCODING, "gzip");
        } else {
            answer = Answer.ok(type, file.plain);
        }
        return answer.with(HttpHeaderNames.ETAG, file.tag)
                .with(HttpHeaderNames.CACHE_CONTROL, CACHING)
                .with(HttpHeaderNames.VARY, "Accept-Encoding");
    }

    private static @Nullable File read(String name) {
        try (InputStream in = PageFiles.class.getClassLoader().getResourceAsStream(FOLDER + name)) {
            if (in == null) {
                return null;
            }
            byte[] plain = in.readAllBytes();
            ByteArrayOutputStream compressed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(compressed)) {
                out.write(plain);
            }
            CRC32 crc = new CRC32();
            crc.update(plain);
            return new File(plain, compressed.toByteArray(), "W/\"%x-%x\"".formatted(plain.length, crc.getValue()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
