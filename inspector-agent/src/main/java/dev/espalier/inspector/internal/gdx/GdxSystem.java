package dev.espalier.inspector.internal.gdx;

import dev.espalier.inspector.internal.engines.common.NamedSystem;

/** A part of a libGDX frame that the inspector lists, times and switches as a system. */
final class GdxSystem implements NamedSystem {
    private final String name;
    private final boolean runsWhilePaused;
    boolean enabled = true;

    GdxSystem(String name, boolean runsWhilePaused) {
        this.name = name;
        this.runsWhilePaused = runsWhilePaused;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean runsWhilePaused() {
        return runsWhilePaused;
    }
}
