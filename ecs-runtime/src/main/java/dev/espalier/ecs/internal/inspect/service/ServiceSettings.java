package dev.espalier.ecs.internal.inspect.service;

/**
 * The settings with which one world is served.
 *
 * @param live whether a game runs it; a file has no loop to pause
 * @param budgetNanos how long reads may take in one frame
 * @param timeoutNanos how long a call waits for a sync point
 */
public record ServiceSettings(String name, boolean live, boolean readOnly, long budgetNanos, long timeoutNanos) {

    public ServiceSettings asReadOnly() {
        return new ServiceSettings(name, live, true, budgetNanos, timeoutNanos);
    }
}
