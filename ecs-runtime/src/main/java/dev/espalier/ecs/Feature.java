package dev.espalier.ecs;

/** A named group of systems that switches on and off as one. */
public final class Feature {
    private final String name;
    private boolean enabled = true;
    private boolean runsWhilePaused;

    Feature(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    public boolean isEnabled() {
        return enabled;
    }

    public Feature setEnabled(boolean enabled) {
        this.enabled = enabled;
        return this;
    }

    public boolean runsWhilePaused() {
        return runsWhilePaused;
    }

    /** Keeps these systems running while the world is paused, as rendering and input should. */
    public Feature setRunsWhilePaused(boolean runsWhilePaused) {
        this.runsWhilePaused = runsWhilePaused;
        return this;
    }

    @Override
    public String toString() {
        return name;
    }
}
