package dev.bellows.scenarios.remote.apiserver;

/** The user's way to the cluster is missing or faulty. The message is for the user, and holds no credential. */
public final class KubeconfigException extends RuntimeException {
    private static final long serialVersionUID = 1;

    KubeconfigException(String message) {
        super(message);
    }
}
