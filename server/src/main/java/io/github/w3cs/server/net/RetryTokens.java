package io.github.w3cs.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;

/**
 * Makes a client show that it receives at its address before the server keeps any state for it, so that forged addresses
 * cost nothing. A token is a time, a signature, and the connection id that the client first chose.
 */
final class RetryTokens implements QuicTokenHandler {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int SIGNATURE_BYTES = 32;
    private static final int ID_OFFSET = Long.BYTES + SIGNATURE_BYTES;
    private static final int LONGEST_ID = 20;
    private static final int INVALID = -1;
    private static final Duration LIFETIME = Duration.ofSeconds(30);

    private final long epoch = System.nanoTime();
    private final Mac mac;

    RetryTokens() {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(KeyGenerator.getInstance(ALGORITHM).generateKey());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java platform has " + ALGORITHM, e);
        }
    }

    @Override
    public boolean writeToken(ByteBuf token, ByteBuf connectionId, InetSocketAddress client) {
        long time = System.nanoTime() - epoch;
        byte[] id = ByteBufUtil.getBytes(connectionId);
        token.writeLong(time).writeBytes(sign(time, id, client)).writeBytes(id);
        return true;
    }

    @Override
    public int validateToken(ByteBuf token, InetSocketAddress client) {
        if (token.readableBytes() < ID_OFFSET) {
            return INVALID;
        }
        int start = token.readerIndex();
        long time = token.getLong(start);
        byte[] signature = ByteBufUtil.getBytes(token, start + Long.BYTES, SIGNATURE_BYTES);
        byte[] id = ByteBufUtil.getBytes(token, start + ID_OFFSET, token.readableBytes() - ID_OFFSET);
        boolean fresh = System.nanoTime() - epoch - time < LIFETIME.toNanos();
        return fresh && MessageDigest.isEqual(signature, sign(time, id, client)) ? ID_OFFSET : INVALID;
    }

    private byte[] sign(long time, byte[] id, InetSocketAddress client) {
        mac.update(ByteBuffer.allocate(Long.BYTES).putLong(time).array());
        mac.update((client.getAddress().getHostAddress() + " " + client.getPort() + " ").getBytes(UTF_8));
        return mac.doFinal(id);
    }

    @Override
    public int maxTokenLength() {
        return ID_OFFSET + LONGEST_ID;
    }
}
