package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.internal.inspect.objects.ObjectPlace.Trait;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyChanges;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyReader;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import dev.espalier.reflect.internal.mapping.library.box2d.PhysicsWorldStatus;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The state that Box2D keeps in native memory, as places. A freed body and a disposed or locked world are not touched. */
final class Box2dParts {
    private static final PartAccessor BODY = new PartAccessor(
            body -> BodyReader.read(usable(body)),
            (body, state) -> BodyChanges.edit(usable(body), (BodyState) Objects.requireNonNull(state)));

    private static final PartAccessor GRAVITY = new PartAccessor(Box2dParts::gravity, Box2dParts::setGravity);

    private Box2dParts() {}

    /** For a usable body, the place of its state. Any other place is returned as it is. */
    static ObjectPlace asState(ObjectPlace place) {
        Object body = place.value();
        if (body == null || !Box2dObjects.isBody(body.getClass())) {
            return place;
        }
        return whyUnusable(body) != null
                ? ObjectPlace.readOnly(place.step(), null, "the body cannot be used")
                : new ObjectPlace(
                        place.step(), BodyReader.read(body), BodyState.class, body, BODY, null, Set.of(Trait.COPY));
    }

    static List<ObjectPlace> ofWorld(Object world) {
        if (!Box2dObjects.isWorld(world.getClass()) || whyUnusable(world) != null) {
            return List.of();
        }
        return List.of(new ObjectPlace(
                new FieldPath.Key("gravity"),
                gravity(world),
                BodyState.Vec2.class,
                world,
                GRAVITY,
                null,
                Set.of(Trait.COPY)));
    }

    /** Why a body, a fixture or a world may not be touched; null if it may, or is something else. */
    static @Nullable String whyUnusable(Object object) {
        Class<?> type = object.getClass();
        if (Box2dObjects.isFixture(type)) {
            Object body = Box2dObjects.bodyOf(object);
            return Box2dObjects.fixturesOf(body).contains(object) ? whyUnusable(body) : "the fixture was destroyed";
        }
        return Box2dObjects.isBody(type)
                ? Box2dObjects.whyUnusable(object)
                : Box2dObjects.isWorld(type) ? PhysicsWorldStatus.whyUnusable(object) : null;
    }

    /** Whether {@link #whyUnusable} can tell that an object of this class is still there. */
    static boolean isChecked(Class<?> type) {
        return Box2dObjects.isBodyOrFixture(type) || Box2dObjects.isWorld(type);
    }

    static Object usable(Object object) {
        String why = whyUnusable(object);
        if (why != null) {
            throw new ValueException(
                    FieldPath.root(), "this " + GameClasses.shortNameOf(object.getClass()) + " cannot be used: " + why);
        }
        return object;
    }

    private static Object vector(Object world) {
        return Objects.requireNonNull(
                ObjectFields.invoke(ObjectFields.method(world.getClass(), "getGravity"), usable(world)));
    }

    private static BodyState.Vec2 gravity(Object world) {
        Object vector = vector(world);
        List<ObjectFields.NamedField> axes = ObjectFields.of(vector.getClass());
        return new BodyState.Vec2(
                (float) Objects.requireNonNull(ReflectiveFields.get(axes.get(0).field(), vector)),
                (float) Objects.requireNonNull(ReflectiveFields.get(axes.get(1).field(), vector)));
    }

    /** Sleeping bodies would not notice the change, so they are woken. */
    private static void setGravity(Object world, @Nullable Object value) {
        BodyState.Vec2 next = (BodyState.Vec2) Objects.requireNonNull(value);
        if (!Float.isFinite(next.x()) || !Float.isFinite(next.y())) {
            throw new ValueException(FieldPath.root(), "gravity must be finite");
        }
        Object vector = vector(world);
        ObjectFields.invoke(
                ObjectFields.method(vector.getClass(), "set", float.class, float.class), vector, next.x(), next.y());
        ObjectFields.invoke(ObjectFields.method(world.getClass(), "setGravity", vector.getClass()), world, vector);
        for (Object body : Box2dObjects.bodiesOf(world)) {
            ObjectFields.invoke(ObjectFields.method(body.getClass(), "setAwake", boolean.class), body, true);
        }
    }
}
