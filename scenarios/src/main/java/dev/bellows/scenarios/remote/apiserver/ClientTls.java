package dev.bellows.scenarios.remote.apiserver;

import dev.bellows.scenarios.remote.tls.PemCertificates;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;

/**
 * A kubeconfig's TLS settings, with kubectl's meaning. Left to itself, the client would trust the public authorities beside
 * the cluster's, refuse some EC keys, and pass over {@code tls-server-name}.
 */
final class ClientTls {
    private ClientTls() {}

    static HttpClient.Builder newBuilder(ClusterAccess access, UserCredentials credentials) {
        try {
            return factory(access.cluster().text("tls-server-name"))
                    .newBuilder()
                    .sslContext(
                            PemCertificates.keyManagers(credentials.certificate(), "client-key", credentials.key()),
                            trustManagers(access.cluster()));
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new KubeconfigException(
                    "a certificate, key or tls-server-name of the context " + access.context() + " cannot be read");
        }
    }

    private static HttpClient.Factory factory(String serverName) {
        if (serverName.isEmpty()) {
            return new JdkHttpClientFactory();
        }
        // The JDK keeps this name only if the address has no host name of its own.
        SSLParameters parameters = new SSLParameters();
        parameters.setServerNames(List.of(new SNIHostName(serverName)));
        return new JdkHttpClientFactory() {
            @Override
            protected void additionalConfig(java.net.http.HttpClient.Builder builder) {
                builder.sslParameters(parameters);
            }
        };
    }

    private static TrustManager[] trustManagers(Kubeconfig.Entry cluster) throws GeneralSecurityException, IOException {
        boolean trustsAll = cluster.fields().path("insecure-skip-tls-verify").asBoolean(false);
        String authorities = cluster.pem("certificate-authority");
        if (trustsAll || authorities.isEmpty()) {
            return SSLUtils.trustManagers(null, null, trustsAll, null, null);
        }
        return PemCertificates.trustManagers(authorities);
    }
}
