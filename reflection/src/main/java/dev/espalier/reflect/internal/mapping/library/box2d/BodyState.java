package dev.espalier.reflect.internal.mapping.library.box2d;

import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a body is at one moment, as plain data. Its fields are those of a body's value. */
@StoredName("box2d.BodyState")
public final class BodyState {
    /** The constants have the names and the order of libGDX's. */
    @StoredName("box2d.BodyType")
    public enum Type {
        StaticBody,
        KinematicBody,
        DynamicBody
    }

    /** A point or a vector. */
    @StoredName("box2d.Vec2")
    public record Vec2(float x, float y) {
        public static final Vec2 ZERO = new Vec2(0, 0);

        double distanceTo(Vec2 other) {
            return Math.hypot((double) x - other.x, (double) y - other.y);
        }

        double lengthSquared() {
            return (double) x * x + (double) y * y;
        }
    }

    /** A mass, with its rotational inertia about its own center. */
    @StoredName("box2d.BodyMass")
    public record Mass(float mass, Vec2 center, float inertia) {
        /** What a new one starts as, since Box2D takes no mass of 0. */
        public Mass() {
            this(1, Vec2.ZERO, 0);
        }
    }

    /** User data that is the id of the entity which holds the body, on an engine whose entities are numbers. */
    @StoredName("box2d.EntityId")
    public record EntityId(int entity) {}

    public Type type = Type.StaticBody;
    public Vec2 position = Vec2.ZERO;

    @Angle(Angle.Unit.RADIANS)
    public float angle;

    public Vec2 linearVelocity = Vec2.ZERO;
    public float angularVelocity;
    public float linearDamping;
    public float angularDamping;
    public float gravityScale = 1;
    public boolean fixedRotation;
    public boolean bullet;
    public boolean sleepingAllowed = true;
    public boolean awake = true;
    public boolean active = true;

    @ReadOnly
    public float mass;

    @Tooltip("A mass that was set in place of the one that the fixtures give")
    public @Nullable Mass massOverride;

    public @Nullable Object userData;
    public List<FixtureState> fixtures = new ArrayList<>();

    /** A copy that has fixtures of its own, and the same user data. */
    public BodyState copy() {
        BodyState copy = copyFields(this, new BodyState());
        copy.fixtures = new ArrayList<>();
        fixtures.forEach(fixture -> copy.fixtures.add(copyFields(fixture, new FixtureState())));
        return copy;
    }

    private static <T> T copyFields(T from, T to) {
        for (Field field : ReflectiveFields.of(from.getClass())) {
            field.setAccessible(true);
            ReflectiveFields.set(field, to, ReflectiveFields.get(field, from));
        }
        return to;
    }
}
