package io.github.w3cs.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;

/** An HTTP response, which no cache keeps unless a header says otherwise. */
record Answer(FullHttpResponse response) {
    @SuppressWarnings("InlineFormatString") // a whole page
    private static final String REFUSAL = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%1$s</title>
            <body style="display:grid;place-content:center;min-height:90vh;margin:0 24px;background:#080b0f;color:#e6ebf2;\
            font:16px/24px system-ui,sans-serif;text-align:center">
            <h1 style="font-size:22px">%1$s</h1>
            <p style="max-width:36em;color:#97a3b4">%2$s</p>
            """;

    static Answer of(HttpResponseStatus status, String type, byte[] content) {
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(content));
        HttpUtil.setContentLength(response, content.length);
        return new Answer(response)
                .with(HttpHeaderNames.CONTENT_TYPE, type)
                .with(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .with("Referrer-Policy", "no-referrer") // the address holds the token
                .with("X-Content-Type-Options", "nosniff");
    }

    static Answer ok(String type, byte[] content) {
        return of(HttpResponseStatus.OK, type, content);
    }

    /** Returns a page that says why. The words are the server's own, never a client's. */
    static Answer refusal(HttpResponseStatus status, String title, String advice) {
        return of(
                status,
                "text/html; charset=utf-8",
                REFUSAL.formatted(title, advice).getBytes(UTF_8));
    }

    static Answer notFound() {
        return refusal(HttpResponseStatus.NOT_FOUND, "There is nothing of that name", "Check the address.");
    }

    static Answer healthy() {
        return ok("text/plain; charset=utf-8", "ok\n".getBytes(UTF_8));
    }

    Answer with(CharSequence header, String value) {
        response.headers().set(header, value);
        return this;
    }

    int bytes() {
        return response.content().readableBytes();
    }
}
