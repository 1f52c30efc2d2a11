package dev.espalier.samples.loop;

/** Why a sample cannot run, in words for whoever started it. */
public final class CannotStartException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CannotStartException(String message) {
        super(message);
    }
}
