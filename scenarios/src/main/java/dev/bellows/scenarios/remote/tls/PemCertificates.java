package dev.bellows.scenarios.remote.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** Reads certificates in PEM. */
public final class PemCertificates {
    private PemCertificates() {}

    /** Trusts these authorities and no others. */
    public static TrustManager[] trustManagers(String authorities) throws GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        for (Certificate authority : certificates(authorities)) {
            store.setCertificateEntry("authority-" + store.size(), authority);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory.getTrustManagers();
    }

    /** Presents that certificate, or none if it is empty. Messages call the key {@code keySource}. */
    public static KeyManager[] keyManagers(String certificate, String keySource, String key)
            throws GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        // The store never leaves memory.
        char[] noPassword = new char[0];
        if (!certificate.isEmpty()) {
            Certificate[] chain = certificates(certificate);
            store.setKeyEntry("user", PemKey.parse(keySource, key, chain[0].getPublicKey()), noPassword, chain);
        }
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, noPassword);
        return factory.getKeyManagers();
    }

    /** The file may hold the key as well, as a kubelet's does. */
    public static Certificate[] certificates(String pem) throws CertificateException {
        String withoutKeys = pem.replaceAll("(?s)-----BEGIN (?!CERTIFICATE).*?-----END [^-]*-----", "")
                .strip();
        Certificate[] certificates = CertificateFactory.getInstance("X.509")
                .generateCertificates(new ByteArrayInputStream(withoutKeys.getBytes(StandardCharsets.UTF_8)))
                .toArray(Certificate[]::new);
        if (certificates.length == 0) {
            throw new CertificateException("no certificate");
        }
        return certificates;
    }

    public static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        return store;
    }
}
