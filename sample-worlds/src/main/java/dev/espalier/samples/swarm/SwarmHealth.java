package dev.espalier.samples.swarm;

import dev.espalier.reflect.annotation.StoredName;

/** An entity's hit points. No system changes it, so an edit stays. */
@StoredName("dev.espalier.samples.swarm.Health")
public final class SwarmHealth {
    public int hp = 100;
    public int max = 100;
}
