package dev.espalier.samples.swarm;

/** An entity's hit points. No system changes it, so an edit stays. */
public final class Health {
    public int hp = 100;
    public int max = 100;
}
