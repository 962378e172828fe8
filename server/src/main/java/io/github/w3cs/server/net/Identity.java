package io.github.w3cs.server.net;

import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * What a server proves itself with.
 *
 * @param key the private key
 * @param chain its certificate, and then those of the issuers
 */
public record Identity(PrivateKey key, List<X509Certificate> chain) {
    private static final Duration CLOCK_ERROR = Duration.ofDays(1);
    private static final int SERIAL_BITS = 64;

    /** {@return a new P-256 key, with a certificate of its own for these addresses, valid from yesterday} */
    @SuppressWarnings("JavaUtilDate") // the library's type
    public static Identity selfSigned(List<InetAddress> addresses, Duration validity) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair pair = generator.generateKeyPair();
            X500Name name = new X500Name("CN=W3CS");
            Instant from = Instant.now().minus(CLOCK_ERROR);
            GeneralName[] names = Stream.concat(
                            Stream.of(new GeneralName(GeneralName.dNSName, "localhost")),
                            addresses.stream()
                                    .map(address -> address.getHostAddress().replaceFirst("%.*", ""))
                                    .map(address -> new GeneralName(GeneralName.iPAddress, address)))
                    .toArray(GeneralName[]::new);
            X509CertificateHolder certificate = new JcaX509v3CertificateBuilder(
                            name,
                            new BigInteger(SERIAL_BITS, new SecureRandom()),
                            Date.from(from),
                            Date.from(from.plus(validity)),
                            name,
                            pair.getPublic())
                    .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
                    .build(new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate()));
            return new Identity(
                    pair.getPrivate(), List.of(new JcaX509CertificateConverter().getCertificate(certificate)));
        } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
            throw new IllegalStateException("every Java platform has P-256", e);
        }
    }

    /** {@return the identity in two PEM files, which may be the same} */
    public static Identity read(Path certificates, Path keyFile) throws IOException {
        try {
            List<X509Certificate> chain = new ArrayList<>();
            for (Object part : parts(certificates)) {
                if (part instanceof X509CertificateHolder certificate) {
                    chain.add(new JcaX509CertificateConverter().getCertificate(certificate));
                }
            }
            if (chain.isEmpty()) {
                throw new IOException(certificates + " holds no certificate in PEM form");
            }
            Identity identity = new Identity(key(keyFile), List.copyOf(chain));
            if (!identity.isPair()) {
                throw new IOException(keyFile + " is not the key of the first certificate in " + certificates);
            }
            return identity;
        } catch (GeneralSecurityException e) {
            throw new IOException(certificates + " and " + keyFile + " cannot be used: " + e.getMessage(), e);
        }
    }

    private static PrivateKey key(Path file) throws IOException {
        for (Object part : parts(file)) {
            if ((part instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : part) instanceof PrivateKeyInfo key) {
                return new JcaPEMKeyConverter().getPrivateKey(key);
            }
        }
        throw new IOException(file + " holds no private key in PEM form, or one that needs a password");
    }

    private static List<Object> parts(Path file) throws IOException {
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        List<Object> parts = new ArrayList<>();
        try (PEMParser parser = new PEMParser(new StringReader(text.substring(Math.max(0, text.indexOf("-----")))))) {
            for (Object part; (part = parser.readObject()) != null; ) {
                parts.add(part);
            }
        } catch (IOException | IllegalStateException e) {
            throw new IOException(file + " is damaged: " + e.getMessage(), e);
        }
        return parts;
    }

    private boolean isPair() throws GeneralSecurityException {
        if (!key.getAlgorithm().equals(chain.getFirst().getPublicKey().getAlgorithm())) {
            return false;
        }
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "EC" -> "SHA256withECDSA";
                    case "RSA" -> "SHA256withRSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(chain.getFirst().getPublicKey());
        return signature.verify(signed);
    }

    /** {@return the SHA-256 of the certificate, in hexadecimal} */
    public String fingerprint() {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256")
                            .digest(chain.getFirst().getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the certificate was read from these bytes", e);
        }
    }
}
