package io.github.w3cs.server;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One HTTP connection, which takes GET and HEAD, one request at a time. Answers are made off the relay's thread. */
@SuppressWarnings("FutureReturnValueIgnored") // a write that fails closes the connection
final class HttpConnection extends SimpleChannelInboundHandler<FullHttpRequest> {
    /** What a port serves. */
    @FunctionalInterface
    interface Site {
        /** Returns what makes the answer, which may block, or null if the site has taken over the connection. */
        @Nullable
        Callable<Answer> route(String path, FullHttpRequest request, Channel connection);
    }

    private static final int IDLE_SECONDS = 30;

    private final Site site;
    private final Consumer<String> log;
    private boolean answering;

    private HttpConnection(Site site, Consumer<String> log) {
        this.site = site;
        this.log = log;
    }

    static void serve(Channel connection, Site site, Consumer<String> log) {
        // The idle timer comes after the parser, so that a request which trickles in does not hold the connection.
        connection
                .pipeline()
                .addLast(
                        new HttpServerCodec(),
                        new HttpObjectAggregator(0),
                        new IdleStateHandler(true, 0, 0, IDLE_SECONDS, TimeUnit.SECONDS),
                        new HttpConnection(site, log));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        if (answering) {
            context.close(); // browsers do not pipeline, and answers that nobody reads would pile up
            return;
        }
        boolean keepAlive = request.decoderResult().isSuccess() && HttpUtil.isKeepAlive(request);
        Callable<Answer> answer = route(request, context.channel());
        if (answer == null) {
            context.pipeline().remove(IdleStateHandler.class);
            context.pipeline().remove(this);
            return;
        }
        answering = true;
        Thread.startVirtualThread(() -> context.writeAndFlush(make(answer).response())
                .addListener(_ -> answering = false)
                .addListener(keepAlive ? ChannelFutureListener.CLOSE_ON_FAILURE : ChannelFutureListener.CLOSE));
    }

    private @Nullable Callable<Answer> route(FullHttpRequest request, Channel connection) {
        if (request.decoderResult().isFailure()) {
            return () ->
                    Answer.refusal(HttpResponseStatus.BAD_REQUEST, "The request cannot be read", "Check the address.");
        } else if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            return () -> Answer.refusal(HttpResponseStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served", "")
                    .with(HttpHeaderNames.ALLOW, "GET, HEAD");
        }
        return site.route(new QueryStringDecoder(request.uri()).rawPath(), request, connection);
    }

    private Answer make(Callable<Answer> answer) {
        try {
            return answer.call();
        } catch (Exception e) {
            log.accept("a request failed: " + (e instanceof IOException ? e.getMessage() : e));
            return Answer.refusal(HttpResponseStatus.INTERNAL_SERVER_ERROR, "The server failed", "Its log says why.");
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent idle && !(answering && idle.isFirst())) {
            context.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        context.close(); // a reset, or a browser that does not trust the certificate
    }
}
