package dev.bellows.cli.serve;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A self-signed certificate for 127.0.0.1, and its key, as files. */
public record Certificates(Path cert, Path key) {
    /** An EC key in PKCS #8, or with {@code olderRsa} an RSA key in PKCS #1. */
    public static Certificates make(Path folder, String name, boolean olderRsa) throws IOException {
        return make(folder, name, olderRsa, Instant.EPOCH, Instant.parse("2200-01-01T00:00:00Z"));
    }

    static Certificates make(Path folder, String name, boolean olderRsa, Instant start, Instant end)
            throws IOException {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(olderRsa ? "RSA" : "EC");
            generator.initialize(olderRsa ? 2048 : 256);
            KeyPair pair = generator.generateKeyPair();
            X500Name subject = new X500Name("CN=" + name);
            X509v3CertificateBuilder builder = new JcaX509v3CertificateBuilder(
                            subject, BigInteger.ONE, Date.from(start), Date.from(end), subject, pair.getPublic())
                    .addExtension(
                            Extension.subjectAlternativeName,
                            false,
                            new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1")));
            Object certificate =
                    builder.build(new JcaContentSignerBuilder(olderRsa ? "SHA256withRSA" : "SHA256withECDSA")
                            .build(pair.getPrivate()));
            Object key = olderRsa ? pair.getPrivate() : new JcaPKCS8Generator(pair.getPrivate(), null);
            return new Certificates(
                    write(folder.resolve(name + ".crt"), certificate), write(folder.resolve(name + ".key"), key));
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path write(Path file, Object item) throws IOException {
        try (JcaPEMWriter pem = new JcaPEMWriter(Files.newBufferedWriter(file))) {
            pem.writeObject(item);
        }
        return file;
    }
}
