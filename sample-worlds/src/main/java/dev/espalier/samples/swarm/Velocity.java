package dev.espalier.samples.swarm;

/** How far an entity moves in one tick. */
public final class Velocity {
    public float dx;
    public float dy;

    public Velocity(float dx, float dy) {
        this.dx = dx;
        this.dy = dy;
    }
}
