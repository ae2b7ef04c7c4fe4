package dev.bellows.cli.serve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.remote.tls.PemKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PemKeyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "RSA, 2048, PRIVATE KEY",
        "RSA, 2048, RSA PRIVATE KEY",
        "EC, 256, PRIVATE KEY",
        "EC, 256, EC PRIVATE KEY",
        "EC, 384, EC PRIVATE KEY",
        "EC, 521, EC PRIVATE KEY"
    })
    void readsEachForm(String algorithm, int bits, String label) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        KeyPair pair = generator.generateKeyPair();
        Path file = folder.resolve("tls.key");
        try (JcaPEMWriter pem = new JcaPEMWriter(Files.newBufferedWriter(file))) {
            pem.write("-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n");
            Object key =
                    label.equals("PRIVATE KEY") ? new JcaPKCS8Generator(pair.getPrivate(), null) : pair.getPrivate();
            pem.writeObject(key);
        }
        assertTrue(Files.readString(file).contains("BEGIN " + label));
        assertEquals(pair.getPrivate(), PemKey.read(file, pair.getPublic()));
    }

    @Test
    void refusesAKeyOfAnotherKindOrAnEncryptedOne() throws IOException {
        Certificates ec = Certificates.make(folder, "ec", false);
        Certificates rsa = Certificates.make(folder, "rsa", true);
        assertTrue(problem(ec.cert(), rsa.key()).contains("is not the key of"));
        assertTrue(problem(rsa.cert(), ec.key()).contains("is not the key of"));
        Files.writeString(rsa.key(), Files.readString(rsa.key()).replaceFirst("\n", "\nProc-Type: 4,ENCRYPTED\n"));
        assertTrue(problem(rsa.cert(), rsa.key()).contains("holds no unencrypted private key"));
    }

    private static String problem(Path certificate, Path key) {
        return assertThrows(IllegalArgumentException.class, () -> TlsKeyPair.read(certificate, key))
                .getMessage();
    }
}
