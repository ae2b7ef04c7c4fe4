package dev.bellows.scenarios.remote.apiserver;

import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import tools.jackson.databind.JsonNode;

/**
 * What a kubeconfig's user shows to the server at the moment. A part that the user lacks is empty.
 *
 * @param authorization the value of that header
 * @param certificate PEM, as is the key
 */
record UserCredentials(String authorization, String certificate, String key) {
    /** Reads the user's files or runs its plug-in, so a later call gives what has been renewed since. */
    static UserCredentials of(ClusterAccess access) {
        // As in kubectl, no credential travels in the clear.
        if (access.address().getScheme().equals("http")) {
            return new UserCredentials("", "", "");
        }
        Kubeconfig.Entry user = access.user();
        String certificate = user.pem("client-certificate");
        String token = token(user);
        if (token.isEmpty() && !user.text("username").isEmpty()) {
            return new UserCredentials(
                    HttpClientUtils.basicCredentials(user.text("username"), user.text("password")),
                    certificate,
                    user.pem("client-key"));
        }
        if (token.isEmpty() && certificate.isEmpty() && user.fields().hasNonNull("exec")) {
            JsonNode status = ExecPlugin.run(access);
            return new UserCredentials(
                    bearer(status.path("token").asString("")),
                    status.path("clientCertificateData").asString(""),
                    status.path("clientKeyData").asString(""));
        }
        return new UserCredentials(bearer(token), certificate, user.pem("client-key"));
    }

    private static String token(Kubeconfig.Entry user) {
        if (!user.text("tokenFile").isEmpty()) {
            return user.fileText("tokenFile");
        }
        // The token that kubectl last stored for an auth-provider. Renewing it would mean writing to the kubeconfig.
        return user.text("token").isEmpty()
                ? user.fields().at("/auth-provider/config/id-token").asString("")
                : user.text("token");
    }

    private static String bearer(String token) {
        // The HTTP client would quote a malformed header in its message.
        if (!token.strip().chars().allMatch(letter -> letter >= ' ' && letter <= '~')) {
            throw new KubeconfigException("the user's token has a line break, or another character that no token has");
        }
        return token.isBlank() ? "" : "Bearer " + token.strip();
    }

    @Override
    public String toString() {
        return "credentials";
    }
}
