package dev.espalier.samples.swarm;

/** Where an entity is. */
public final class Position {
    public float x;
    public float y;

    public Position(float x, float y) {
        this.x = x;
        this.y = y;
    }
}
