package dev.espalier.reflect.internal.mapping.library.box2d;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a body's object still stands for the same body. libGDX gives the object of a destroyed body to the next
 * new one, and Box2D gives it the same address. A fixture's shape object is never reused, so those are compared.
 */
public final class BodyIdentity {
    private final Object body;
    private final List<Object> shapes;
    private final @Nullable Object userData;

    /** The body must be usable. */
    public BodyIdentity(Object body) {
        this.body = body;
        shapes = shapesOf(body);
        userData = Box2dObjects.userDataOf(body);
    }

    private static List<Object> shapesOf(Object body) {
        return Box2dObjects.fixturesOf(body).stream()
                .map(fixture -> Box2dCalls.object(fixture, "getShape"))
                .toList();
    }

    /** A test for whether a body's object still stands for the body that it does now, which keeps neither alive. */
    public static Predicate<Object> weakTestOf(Object body) {
        List<WeakReference<Object>> shapes =
                shapesOf(body).stream().map(WeakReference::new).toList();
        return same -> Box2dObjects.whyUnusable(same) == null
                && (shapes.isEmpty()
                        ? shapesOf(same).isEmpty()
                        : shapesOf(same).stream()
                                .anyMatch(shape -> shapes.stream().anyMatch(known -> known.refersTo(shape))));
    }

    public Object body() {
        return body;
    }

    /** Whether the same body is still there and usable. */
    public boolean isCurrent() {
        if (Box2dObjects.whyUnusable(body) != null) {
            return false;
        }
        List<Object> now = shapesOf(body);
        return shapes.isEmpty()
                ? now.isEmpty() && Box2dObjects.userDataOf(body) == userData
                : now.stream().anyMatch(shapes::contains);
    }

    /** Whether both were taken of the same body. */
    boolean isSameAs(BodyIdentity other) {
        return body == other.body
                && (shapes.isEmpty()
                        ? other.shapes.isEmpty() && userData == other.userData
                        : shapes.stream().anyMatch(other.shapes::contains));
    }
}
