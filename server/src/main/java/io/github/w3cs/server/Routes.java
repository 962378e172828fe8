package io.github.w3cs.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.grack.nanojson.JsonWriter;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.server.net.WebTransportLink;
import io.github.w3cs.stream.pack.Pack;
import io.github.w3cs.wire.Digest;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Every endpoint, each under a token: the page's files, bundles, the pack's list, the socket and WebTransport. */
final class Routes implements HttpConnection.Site {
    static final String HEALTH = "/healthz";

    private static final Pattern BUNDLE = Pattern.compile("bundles/([0-9a-f]{64})");
    private static final Pattern TRANSPORT = Pattern.compile("/([^/]+)/transport/([^/]+)");
    private static final int LEAST_DOWNLOAD_BYTES = 16 << 10;

    private final Access access;
    private final Hub hub;
    private final Allowance downloadBytes = new Allowance(1 << 30, 128 << 20);
    private final Allowance complaints = new Allowance(10, 0.1);

    Routes(Access access, Hub hub) {
        this.access = access;
        this.hub = hub;
    }

    @Override
    public @Nullable Callable<Answer> route(String wholePath, FullHttpRequest request, Channel connection) {
        HttpHeaders headers = request.headers();
        String[] path = wholePath.split("/", 3);
        Access.Role role = path.length < 2 ? null : access.roleOf(path[1]);
        if (wholePath.equals(HEALTH)) {
            return Answer::healthy;
        } else if (role == null) {
            if (!wholePath.equals("/favicon.ico")) {
                refused("token", Addresses.of(connection));
            }
            return () -> Answer.refusal(
                    HttpResponseStatus.FORBIDDEN,
                    "This address is wrong or has expired",
                    "Open the whole address that the server printed, or ask its owner for a new one."
                            + " Unless the server is given its tokens, its addresses change each time it starts.");
        } else if (!access.allows(headers.get(HttpHeaderNames.ORIGIN), headers.get(HttpHeaderNames.HOST))) {
            refused("origin", Addresses.of(connection));
            return () -> Answer.refusal(
                    HttpResponseStatus.FORBIDDEN,
                    "Pages of this origin may not use the stream",
                    "The server's owner can let them in with <code>--origin</code>.");
        } else if (path.length == 2) {
            String query = request.uri().substring(wholePath.length());
            return () -> Answer.refusal(HttpResponseStatus.FOUND, "The address ends in a slash", "")
                    .with(HttpHeaderNames.LOCATION, access.token(role) + "/" + query);
        } else if (path[2].equals("socket")
                && headers.contains(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true)) {
            SocketLink.upgrade(connection, request, hub, role);
            return null;
        }
        return () -> download(path[2].isEmpty() ? "index.html" : path[2], headers);
    }

    /** Lets in the WebTransport of a viewer that has a socket, under the socket's token and origin. */
    WebTransportLink.@Nullable Listener open(String path, @Nullable String origin, WebTransportLink link) {
        Matcher parts = TRANSPORT.matcher(path);
        Connection viewer = parts.matches() ? hub.holderOf(parts.group(2)) : null;
        if (viewer == null || viewer.visitor.role() != access.roleOf(parts.group(1))) {
            refused("token", link.peer());
        } else if (!access.allows(origin, viewer.visitor.host())) {
            refused("origin", link.peer());
        } else {
            return viewer.adopt(link);
        }
        return null;
    }

    /** The path stays out of the log, since it may hold a token with one slip in it. */
    private void refused(String reason, String address) {
        hub.metrics.refusals.labelValues(reason).inc();
        if (complaints.take(1)) {
            hub.log("a request from " + address + " was refused for its " + reason);
        }
    }

    private Answer download(String name, HttpHeaders request) {
        if (downloadBytes.take(LEAST_DOWNLOAD_BYTES)) {
            Answer answer = find(name, request);
            if (downloadBytes.take(answer.bytes())) {
                return answer.with(HttpHeaderNames.CONTENT_SECURITY_POLICY, contentPolicy());
            }
        }
        hub.metrics.refusals.labelValues("limit").inc();
        return Answer.refusal(HttpResponseStatus.TOO_MANY_REQUESTS, "The server is busy", "Try again in a moment.");
    }

    private String contentPolicy() {
        List<String> parents = hub.options.embedders;
        return "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' 'unsafe-eval'; style-src 'self' 'unsafe-inline';"
                + " img-src 'self' data: blob:; media-src 'self' blob:; connect-src 'self'"
                + (hub.webTransport == null ? "" : " https://*:*") // WebTransport may have another port and scheme
                + "; frame-ancestors " + (parents.isEmpty() ? "'none'" : String.join(" ", parents));
    }

    private Answer find(String name, HttpHeaders request) {
        Matcher bundle = BUNDLE.matcher(name);
        if (bundle.matches()) {
            Blob records = hub.bundles.get(Digest.parse(bundle.group(1)));
            return records == null ? Answer.notFound() : Answer.ok("application/octet-stream", records.backingArray());
        } else if (name.equals("pack")) {
            Pack pack = hub.options.pack;
            List<Digest> digests = pack == null ? List.of() : pack.digests();
            String list =
                    JsonWriter.string(digests.stream().map(Digest::toString).toList());
            return Answer.ok("application/json", list.getBytes(UTF_8));
        }
        return PageFiles.answer(name, request);
    }
}
