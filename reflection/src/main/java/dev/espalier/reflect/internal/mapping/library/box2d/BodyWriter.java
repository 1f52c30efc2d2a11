package dev.espalier.reflect.internal.mapping.library.box2d;

import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.call;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.field;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.object;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.setField;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Changes a usable body through its setters, to a state that Box2D can take. It calls only those that are needed. */
final class BodyWriter {
    private BodyWriter() {}

    /** A new static body with no fixtures, which is inactive until it is written. */
    static Object create(Object world) {
        Object definition = Box2dCalls.create(world, "BodyDef");
        setField(definition, "active", false);
        return object(world, "createBody", definition);
    }

    /** The object that the game expects as user data. */
    static @Nullable Object stored(@Nullable Object userData) {
        return userData instanceof BodyState.EntityId id ? (Object) id.entity() : userData;
    }

    static boolean changesMass(BodyState now, BodyState next) {
        boolean same = now.type == next.type
                && now.fixedRotation == next.fixedRotation
                && Objects.equals(now.massOverride, next.massOverride)
                && now.fixtures.size() == next.fixtures.size();
        for (int i = 0; same && i < now.fixtures.size(); i++) {
            FixtureState old = now.fixtures.get(i);
            FixtureState fixture = next.fixtures.get(i);
            same = old.source == fixture.source && old.density == fixture.density && old.shape.equals(fixture.shape);
        }
        return !same;
    }

    /** Leaves the body awake or asleep as {@code next} says. */
    static void write(Object body, BodyState now, BodyState next) {
        boolean reshaped = changesMass(now, next);
        boolean moved = !now.position.equals(next.position) || now.angle != next.angle;
        if (now.active && !next.active) {
            call(body, "setActive", false);
        }
        if (reshaped) {
            // Box2D works out the mass after each step below, and could assert on a state between the two.
            Box2dObjects.fixturesOf(body).forEach(fixture -> call(fixture, "setDensity", 0f));
        }
        if (now.type != next.type) {
            call(body, "setType", typeConstant(body, next.type));
        }
        if (now.fixedRotation != next.fixedRotation) {
            call(body, "setFixedRotation", next.fixedRotation);
        }
        FixtureWriter.write(body, now.fixtures, next.fixtures);
        if (reshaped) {
            writeMass(body, next);
        }
        if (reshaped || moved) {
            // This also brings the bounds of changed shapes up to date.
            call(body, "setTransform", next.position.x(), next.position.y(), next.angle);
        }
        call(body, "setLinearVelocity", next.linearVelocity.x(), next.linearVelocity.y());
        call(body, "setAngularVelocity", next.angularVelocity);
        call(body, "setLinearDamping", next.linearDamping);
        call(body, "setAngularDamping", next.angularDamping);
        call(body, "setGravityScale", next.gravityScale);
        call(body, "setBullet", next.bullet);
        if (now.sleepingAllowed != next.sleepingAllowed) {
            call(body, "setSleepingAllowed", next.sleepingAllowed);
        }
        Box2dObjects.setUserData(body, next.userData);
        if (next.active && !now.active) {
            call(body, "setActive", true);
        }
        call(body, "setAwake", next.awake);
    }

    private static Object typeConstant(Object body, BodyState.Type type) {
        return Arrays.stream(Box2dCalls.load(body, Box2dCalls.PACKAGE + "BodyDef$BodyType")
                        .getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equals(type.name()))
                .findAny()
                .orElseThrow();
    }

    private static void writeMass(Object body, BodyState next) {
        List<Object> fixtures = Box2dObjects.fixturesOf(body);
        for (int i = 0; i < fixtures.size(); i++) {
            call(fixtures.get(i), "setDensity", next.fixtures.get(i).density);
        }
        BodyState.Mass override = next.massOverride;
        if (override == null || next.type != BodyState.Type.DynamicBody) {
            call(body, "resetMassData");
            return;
        }
        Object data = Box2dCalls.create(body, "MassData");
        setField(data, "mass", override.mass());
        Box2dCalls.setVector(field(data, "center"), override.center());
        setField(data, "I", FixtureMass.inertiaAtOrigin(override));
        call(body, "setMassData", data);
    }

    /**
     * Wakes what touches a body or is joined to it, which would otherwise sleep on where a static body was. A contact
     * also keeps the friction and restitution that it began with until it is told.
     */
    static void disturbNeighbours(Object body, boolean materialChanged) {
        for (Object contact : Box2dCalls.items(object(Box2dObjects.worldOf(body), "getContactList"))) {
            Object first = Box2dObjects.bodyOf(object(contact, "getFixtureA"));
            Object second = Box2dObjects.bodyOf(object(contact, "getFixtureB"));
            if (first == body || second == body) {
                call(first == body ? second : first, "setAwake", true);
                if (materialChanged) {
                    call(contact, "resetFriction");
                    call(contact, "ResetRestitution");
                }
            }
        }
        Box2dCalls.items(field(body, "joints")).forEach(edge -> call(field(edge, "other"), "setAwake", true));
    }
}
