package dev.espalier.reflect.internal.mapping.library.box2d;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises Box2D's objects, and tells which of them may still be used. */
public final class Box2dObjects {
    public static final String BODY = Box2dCalls.PACKAGE + "Body";
    private static final String FIXTURE = Box2dCalls.PACKAGE + "Fixture";
    private static final String WORLD = Box2dCalls.PACKAGE + "World";

    private Box2dObjects() {}

    public static boolean isBody(Class<?> type) {
        return type.getName().equals(BODY);
    }

    public static boolean isFixture(Class<?> type) {
        return type.getName().equals(FIXTURE);
    }

    /** Whether Espalier itself builds such objects again for a copy or an undo. */
    public static boolean isBodyOrFixture(Class<?> type) {
        return isBody(type) || isFixture(type);
    }

    public static boolean isWorld(Class<?> type) {
        return type.getName().equals(WORLD);
    }

    /** Why a body may not be touched now, or null if it may. */
    public static @Nullable String whyUnusable(Object body) {
        Object world = worldOf(body);
        return PhysicsWorldStatus.isDisposed(world) || isListed(world, "bodies", body)
                ? PhysicsWorldStatus.whyUnusable(world)
                : "the game has destroyed it";
    }

    /** Whether a body is there, though its world may be in a step. This runs no native code. */
    public static boolean exists(Object body) {
        Object world = worldOf(body);
        return !PhysicsWorldStatus.isDisposed(world) && isListed(world, "bodies", body);
    }

    /** Whether a world's map of bodies, fixtures or joints has this object, as it does until that is destroyed. */
    static boolean isListed(Object world, String map, Object object) {
        return Box2dCalls.call(Box2dCalls.field(world, map), "get", Box2dCalls.field(object, "addr")) == object;
    }

    /** Takes a usable body that nothing holds out of the simulation. The game may still destroy it. */
    public static void abandon(Object body) {
        Box2dCalls.call(body, "setActive", false);
        setUserData(body, null);
    }

    public static Object worldOf(Object body) {
        return Box2dCalls.field(body, "world");
    }

    /** A world's bodies, in a list of their own. This runs no native code. */
    public static List<Object> bodiesOf(Object world) {
        Object array = Box2dCalls.construct(world, "com.badlogic.gdx.utils.Array");
        Box2dCalls.call(world, "getBodies", array);
        return Box2dCalls.items(array);
    }

    /** The body that a fixture has or last had. */
    public static Object bodyOf(Object fixture) {
        return Box2dCalls.field(fixture, "body");
    }

    /** A body's own list of its fixtures. */
    public static List<Object> fixturesOf(Object body) {
        return Box2dCalls.items(Box2dCalls.field(body, "fixtures"));
    }

    public static @Nullable Object userDataOf(Object bodyOrFixture) {
        return Box2dCalls.call(bodyOrFixture, "getUserData");
    }

    public static void setUserData(Object bodyOrFixture, @Nullable Object data) {
        Box2dCalls.call(bodyOrFixture, "setUserData", BodyWriter.stored(data));
    }
}
