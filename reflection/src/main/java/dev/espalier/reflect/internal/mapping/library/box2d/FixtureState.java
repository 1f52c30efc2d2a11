package dev.espalier.reflect.internal.mapping.library.box2d;

import dev.espalier.reflect.annotation.StoredName;
import org.jspecify.annotations.Nullable;

/** One fixture of a {@link BodyState}. */
@StoredName("box2d.FixtureState")
public final class FixtureState {
    /** Which fixtures this one collides with. */
    @StoredName("box2d.CollisionFilter")
    public record CollisionFilter(short categoryBits, short maskBits, short groupIndex) {}

    public FixtureShape shape = new FixtureShape.Circle(0.5f, BodyState.Vec2.ZERO);
    public float density;
    public float friction = 0.2f;
    public float restitution;
    public boolean sensor;
    public CollisionFilter filter = new CollisionFilter((short) 1, (short) -1, (short) 0);
    public @Nullable Object userData;

    /** The shape object of the fixture that this was read from. libGDX reuses a fixture's object, but not this one. */
    transient @Nullable Object source;
}
