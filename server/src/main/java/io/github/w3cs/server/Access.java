package io.github.w3cs.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Who may do what: two tokens, and the origins whose pages may use them. */
final class Access {
    enum Role {
        VIEW,
        CONTROL
    }

    private static final int TOKEN_BYTES = 16;

    private final String viewToken;
    private final String controlToken;
    private final Set<String> otherOrigins;

    /** A token that is not given is random. */
    Access(@Nullable String viewToken, @Nullable String controlToken, Set<String> otherOrigins) {
        this.viewToken = viewToken == null ? newToken() : viewToken;
        this.controlToken = controlToken == null ? newToken() : controlToken;
        this.otherOrigins = otherOrigins.stream()
                .map(origin -> origin.strip().replaceFirst("/$", "").toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    static String newToken() {
        byte[] bytes = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    String token(Role role) {
        return role == Role.CONTROL ? controlToken : viewToken;
    }

    @Nullable
    Role roleOf(String token) {
        for (Role role : Role.values()) {
            if (MessageDigest.isEqual(token.getBytes(UTF_8), token(role).getBytes(UTF_8))) { // in constant time
                return role;
            }
        }
        return null;
    }

    /** Browsers name the origin of every socket and cross-origin request, so a request without one is no foreign page's. */
    boolean allows(@Nullable String origin, @Nullable String host) {
        return origin == null
                || otherOrigins.contains(origin.toLowerCase(Locale.ROOT))
                || (host != null
                        && (origin.equalsIgnoreCase("http://" + host) || origin.equalsIgnoreCase("https://" + host)));
    }
}
