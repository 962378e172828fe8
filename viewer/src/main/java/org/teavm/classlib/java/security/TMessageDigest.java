package org.teavm.classlib.java.security;

import io.github.w3cs.viewer.browser.JsBytes;
import io.github.w3cs.viewer.browser.Sha256;

/** As much of {@code java.security.MessageDigest} as digests use. */
public final class TMessageDigest {
    public static TMessageDigest getInstance(String algorithm) throws TNoSuchAlgorithmException {
        if (!algorithm.equals("SHA-256")) {
            throw new TNoSuchAlgorithmException(algorithm);
        }
        Sha256.init();
        return new TMessageDigest();
    }

    public void update(byte[] bytes, int offset, int length) {
        Sha256.absorb(JsBytes.copyOf(bytes, offset, length));
    }

    public byte[] digest() {
        return JsBytes.toArray(Sha256.finish());
    }
}
