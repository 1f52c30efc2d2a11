package dev.espalier.inspector.internal.engines.common;

/** A system that an adapter has made up, for which the name of its class would say nothing. */
public interface NamedSystem {
    String name();

    /** Whether it runs during a pause, unless the user chooses otherwise. */
    boolean runsWhilePaused();
}
