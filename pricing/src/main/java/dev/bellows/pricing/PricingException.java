package dev.bellows.pricing;

import org.jspecify.annotations.Nullable;

/** A pricing model cannot be found or set up, or gave something that is no price. The message says what to change. */
public final class PricingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public PricingException(String message) {
        super(message);
    }

    public PricingException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
