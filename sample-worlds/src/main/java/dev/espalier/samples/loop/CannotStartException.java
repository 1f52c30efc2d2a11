package dev.espalier.samples.loop;

/** Thrown when a sample cannot run, with a message for the user. */
public final class CannotStartException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CannotStartException(String message) {
        super(message);
    }
}
