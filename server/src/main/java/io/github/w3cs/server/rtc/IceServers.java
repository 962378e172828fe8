package io.github.w3cs.server.rtc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onvoid.webrtc.RTCIceServer;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * The STUN and TURN servers. Viewers are told of them too, passwords included. So a TURN server may share a secret
 * instead, from which passwords are made that expire.
 */
public final class IceServers {
    private static final Pattern FORM = Pattern.compile("((?:stun|turn)s?):(?:([^:@]+):(.*)@)?([^@/]+)");
    private static final Duration LIFETIME = Duration.ofDays(1);
    private static final String SIGNATURE = "HmacSHA1";

    private record Server(String url, String user, String password) {}

    private final List<URI> addresses;
    private final @Nullable String secret;

    /** Takes servers that have passed {@link #check}. */
    public IceServers(List<URI> addresses, @Nullable String secret) {
        this.addresses = addresses;
        this.secret = secret;
    }

    /** Throws an {@link IllegalArgumentException} that says what is wrong with these servers, if anything is. */
    public static void check(List<URI> addresses, @Nullable String secret) {
        addresses.forEach(address -> parse(address, secret));
    }

    private static Server parse(URI address, @Nullable String secret) {
        Matcher parts = FORM.matcher(address.getScheme() + ":" + address.getSchemeSpecificPart());
        if (parts.matches()) {
            String url = parts.group(1) + ":" + parts.group(4);
            boolean isTurn = url.startsWith("turn");
            if (isTurn == (parts.group(2) != null)) {
                return new Server(
                        url,
                        Objects.requireNonNullElse(parts.group(2), ""),
                        Objects.requireNonNullElse(parts.group(3), ""));
            } else if (isTurn && secret != null && !secret.isEmpty()) {
                String user = Instant.now().plus(LIFETIME).getEpochSecond() + ":w3cs";
                return new Server(url, user, sign(user, secret));
            }
        }
        throw new IllegalArgumentException("an ICE server is stun:HOST[:PORT] or turn:USER:PASSWORD@HOST[:PORT],"
                + " or with a TURN secret turn:HOST[:PORT]");
    }

    private static String sign(String user, String secret) {
        try {
            Mac mac = Mac.getInstance(SIGNATURE);
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), SIGNATURE));
            return Base64.getEncoder().encodeToString(mac.doFinal(user.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java platform has " + SIGNATURE, e);
        }
    }

    /** {@return each as a browser's {@code RTCIceServer}, with fresh credentials} */
    public List<Map<String, String>> forBrowsers() {
        return addresses.stream()
                .map(address -> parse(address, secret))
                .map(server -> server.user.isEmpty()
                        ? Map.of("urls", server.url)
                        : Map.of("urls", server.url, "username", server.user, "credential", server.password))
                .toList();
    }

    List<RTCIceServer> forLibrary() {
        return addresses.stream()
                .map(address -> parse(address, secret))
                .map(server -> {
                    RTCIceServer known = new RTCIceServer();
                    known.urls.add(server.url);
                    known.username = server.user;
                    known.password = server.password;
                    return known;
                })
                .toList();
    }
}
