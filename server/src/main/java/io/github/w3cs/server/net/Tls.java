package io.github.w3cs.server.net;

import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** The TLS of the TCP port. A certificate that is renewed on disk serves from the next connection on. */
public final class Tls {
    private static final Duration SELF_SIGNED_VALIDITY = Duration.ofDays(365);

    private final List<Path> files;
    private final Consumer<String> log;
    private List<Long> readVersions;
    private SslContext context;

    private Tls(Identity identity, List<Path> files, Consumer<String> log) throws IOException {
        this.files = files;
        this.log = log;
        readVersions = versions();
        context = contextOf(identity);
    }

    /** {@return TLS with a certificate chain and its key, in PEM files} */
    public static Tls from(Path certificates, Path key, Consumer<String> log) throws IOException {
        return new Tls(Identity.read(certificates, key), List.of(certificates, key), log);
    }

    /** {@return TLS with a new certificate that browsers warn of; its fingerprint goes to the log} */
    public static Tls selfSigned(List<InetAddress> addresses, Consumer<String> log) throws IOException {
        Identity identity = Identity.selfSigned(addresses, SELF_SIGNED_VALIDITY);
        log.accept("browsers will warn of the self-signed certificate, whose SHA-256 is " + identity.fingerprint());
        return new Tls(identity, List.of(), log);
    }

    private static SslContext contextOf(Identity identity) throws IOException {
        return SslContextBuilder.forServer(identity.key(), identity.chain()).build();
    }

    private List<Long> versions() {
        return files.stream().map(file -> file.toFile().lastModified()).toList();
    }

    /** {@return the handler for a new connection} */
    public ChannelHandler newHandler(ByteBufAllocator buffers) {
        List<Long> versions = versions();
        if (!versions.equals(readVersions)) {
            readVersions = versions;
            try {
                context = contextOf(Identity.read(files.getFirst(), files.getLast()));
                log.accept("the certificate was read again");
            } catch (IOException e) {
                log.accept("the old certificate stays, since " + e.getMessage());
            }
        }
        return context.newHandler(buffers);
    }
}
