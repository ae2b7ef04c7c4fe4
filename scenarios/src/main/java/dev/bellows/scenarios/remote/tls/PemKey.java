package dev.bellows.scenarios.remote.tls;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a private key in PEM. The JDK reads only PKCS #8, which is an envelope around the older PKCS #1 (RSA) and SEC 1
 * (EC) that cert-manager writes by default, so those are put into one.
 */
public final class PemKey {
    /** An encrypted key has another label, or headers before its Base64, and so does not match. */
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN (RSA |EC )?PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END");

    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;
    private static final String VERSION_0 = "020100";
    private static final String RSA_WITHOUT_PARAMETERS = "06092a864886f70d0101010500";
    private static final String EC_PUBLIC_KEY = "06072a8648ce3d0201";

    private PemKey() {}

    /** The first key in the file, taken to have the algorithm and the curve of the certificate's key. */
    public static PrivateKey read(Path file, PublicKey certified) throws IOException, GeneralSecurityException {
        return parse(file.toString(), Files.readString(file, StandardCharsets.ISO_8859_1), certified);
    }

    /** As {@link #read}, for a text that messages call {@code source}. */
    public static PrivateKey parse(String source, String pem, PublicKey certified)
            throws IOException, GeneralSecurityException {
        if (!List.of("RSA", "EC").contains(certified.getAlgorithm())) {
            throw new IllegalArgumentException("the key is " + certified.getAlgorithm() + "; use an RSA or an EC key");
        }
        Matcher block = BLOCK.matcher(pem);
        if (!block.find()) {
            throw new IllegalArgumentException(source + " holds no unencrypted private key in PEM");
        }
        byte[] key = decode(block.group(2));
        byte[] pkcs8 = block.group(1) == null
                ? key
                : der(SEQUENCE, hex(VERSION_0), algorithmIdentifier(certified), der(OCTET_STRING, key));
        return KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
    }

    private static byte[] decode(String base64) throws IOException {
        try {
            return Base64.getMimeDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static byte[] algorithmIdentifier(PublicKey certified) throws IOException, GeneralSecurityException {
        if (certified instanceof ECPublicKey ec) {
            AlgorithmParameters curve = AlgorithmParameters.getInstance("EC");
            curve.init(ec.getParams());
            return der(SEQUENCE, hex(EC_PUBLIC_KEY), curve.getEncoded());
        }
        return der(SEQUENCE, hex(RSA_WITHOUT_PARAMETERS));
    }

    /** A DER value: its tag, its length and its content. */
    private static byte[] der(int tag, byte[]... parts) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            content.writeBytes(part);
        }
        int length = content.size();
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        value.write(tag);
        if (length > 0xff) {
            value.write(0x82);
            value.write(length >> 8);
        } else if (length > 0x7f) {
            value.write(0x81);
        }
        value.write(length);
        value.writeBytes(content.toByteArray());
        return value.toByteArray();
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
