package dev.espalier.reflect.internal.mapping.library.box2d;

import org.jspecify.annotations.Nullable;

/**
 * Makes body objects that hold a definition and have no native body, for a clipboard. A component can hold one, but the
 * game must never be given it.
 */
public final class DetachedBodies {
    private record Definition(BodyState state) {}

    private DetachedBodies() {}

    public static Object create(Object world, BodyState state) {
        Object body = Box2dCalls.createWrapper(world, "Body", 0);
        Box2dObjects.setUserData(body, new Definition(state));
        for (int i = 0; i < state.fixtures.size(); i++) {
            Box2dCalls.call(Box2dCalls.field(body, "fixtures"), "add", Box2dCalls.createWrapper(body, "Fixture", 0));
        }
        return body;
    }

    /** The definition, which must not be changed; null for a real body. */
    public static @Nullable BodyState stateOf(Object body) {
        return Box2dObjects.userDataOf(body) instanceof Definition definition ? definition.state : null;
    }
}
