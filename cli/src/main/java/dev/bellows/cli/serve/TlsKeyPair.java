package dev.bellows.cli.serve;

import dev.bellows.scenarios.remote.tls.PemKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The server's certificate chain and its key. */
public record TlsKeyPair(List<X509Certificate> chain, PrivateKey key) {
    /**
     * Reads PEM files. The key may be RSA or EC, in PKCS #8 or the older forms.
     *
     * @throws IllegalArgumentException if they cannot be read or do not belong together, as halfway through a rotation,
     *     or a certificate is not valid now
     */
    public static TlsKeyPair read(Path certificates, Path key) {
        List<X509Certificate> chain = readChain(certificates);
        String mismatch = key + " is not the key of the first certificate in " + certificates;
        try {
            TlsKeyPair pair = new TlsKeyPair(
                    chain, PemKey.read(existing(key), chain.get(0).getPublicKey()));
            if (!pair.keyMatchesCertificate()) {
                throw new IllegalArgumentException(mismatch);
            }
            pair.verifiedByClients().forEach(certificate -> checkDates(certificate, certificates));
            return pair;
        } catch (InvalidKeySpecException e) {
            throw new IllegalArgumentException(mismatch + ": it is of another kind, or damaged", e);
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalArgumentException(key + " cannot be read as a PEM key: " + e.getMessage(), e);
        }
    }

    /** When clients will start to refuse it. */
    public Instant end() {
        return verifiedByClients()
                .map(certificate -> certificate.getNotAfter().toInstant())
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** The server's own and the intermediate ones. Of a root, a client goes by its own copy. */
    private Stream<X509Certificate> verifiedByClients() {
        return Stream.concat(
                Stream.of(chain.get(0)),
                chain.stream()
                        .skip(1)
                        .filter(issuer -> !issuer.getSubjectX500Principal().equals(issuer.getIssuerX500Principal())));
    }

    /** The autoscaler would refuse every connection, and say so only at a high log level. */
    private static void checkDates(X509Certificate certificate, Path file) {
        String which = file + ": the certificate "
                + certificate.getSubjectX500Principal().getName();
        try {
            certificate.checkValidity();
        } catch (CertificateExpiredException e) {
            throw new IllegalArgumentException(
                    which + " expired at " + certificate.getNotAfter().toInstant() + "; renew it", e);
        } catch (CertificateNotYetValidException e) {
            throw new IllegalArgumentException(
                    which + " is not valid before " + certificate.getNotBefore().toInstant() + "; check the clock", e);
        }
    }

    private static List<X509Certificate> readChain(Path file) {
        try (InputStream in = Files.newInputStream(existing(file))) {
            List<X509Certificate> chain = CertificateFactory.getInstance("X.509").generateCertificates(in).stream()
                    .map(X509Certificate.class::cast)
                    .toList();
            if (chain.isEmpty()) {
                throw new IllegalArgumentException(file + " holds no certificate");
            }
            return chain;
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalArgumentException(file + " cannot be read as PEM certificates: " + e.getMessage(), e);
        }
    }

    private static Path existing(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new IllegalArgumentException(file + ": no such file");
        }
        return file;
    }

    private boolean keyMatchesCertificate() {
        String algorithm = key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA";
        try {
            Signature signer = Signature.getInstance(algorithm);
            signer.initSign(key);
            Signature verifier = Signature.getInstance(algorithm);
            verifier.initVerify(chain.get(0).getPublicKey());
            return verifier.verify(signer.sign());
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    /** Leaves the key out. */
    @Override
    public String toString() {
        return chain.get(0).getSubjectX500Principal().getName();
    }
}
