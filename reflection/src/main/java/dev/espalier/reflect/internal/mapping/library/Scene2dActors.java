package dev.espalier.reflect.internal.mapping.library;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recognises scene2d's actors, and reaches into them by reflection. Reads run none of the game's code. */
public final class Scene2dActors {
    public static final String PACKAGE = "com.badlogic.gdx.scenes.scene2d.";

    /** The groups that keep no record of their children besides the list. */
    private static final Set<String> PLAIN_GROUPS = Set.of("Group", "ui.WidgetGroup", "ui.Stack");

    private static final Set<String> PLAIN_LEAVES = Set.of("Actor", "ui.Widget", "ui.Image", "ui.Label");

    /** @param ancestry the names, below {@link #PACKAGE}, of the class and its superclasses that lie there */
    private record Shape(List<String> ancestry, Map<String, Field> fields) {}

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            Shape shape = new Shape(new ArrayList<>(), new HashMap<>());
            for (Class<?> at = type; at != null; at = at.getSuperclass()) {
                if (isLibraryClass(at)) {
                    shape.ancestry.add(at.getName().substring(PACKAGE.length()));
                    for (Field field : at.getDeclaredFields()) {
                        field.setAccessible(true);
                        shape.fields.put(field.getName(), field);
                    }
                }
            }
            return shape;
        }
    };

    private Scene2dActors() {}

    public static boolean isLibraryClass(Class<?> type) {
        return type.getName().startsWith(PACKAGE);
    }

    /** Whether a class is, or extends, the one with this name below {@link #PACKAGE}. */
    public static boolean is(Class<?> type, String name) {
        return SHAPES.get(type).ancestry.contains(name);
    }

    public static boolean isActor(Class<?> type) {
        return is(type, "Actor");
    }

    public static boolean isPlainGroup(Class<?> actor) {
        return PLAIN_GROUPS.contains(SHAPES.get(actor).ancestry.get(0));
    }

    /** Whether the properties that a value has are all that libGDX's part of such an actor needs. */
    public static boolean hasDefinition(Class<?> actor) {
        return isPlainGroup(actor)
                || PLAIN_LEAVES.contains(SHAPES.get(actor).ancestry.get(0));
    }

    /** Whether an object is an actor that can leave its parent and return, and that has nothing to be disposed of. */
    public static boolean isMovable(Object object) {
        if (!isActor(object.getClass()) || LibraryClasses.isDisposable(object.getClass())) {
            return false;
        }
        Object parent = parentOf(object);
        // An actor with a stage and no parent is that stage's root.
        return parent == null ? get(object, "stage") == null : isPlainGroup(parent.getClass());
    }

    /** A field that scene2d declares, in any of its classes; null if this release has none. */
    public static @Nullable Field field(Class<?> type, String name) {
        return SHAPES.get(type).fields.get(name);
    }

    public static @Nullable Object get(Object owner, String name) {
        Field field = field(owner.getClass(), name);
        return field == null ? null : ReflectiveFields.get(field, owner);
    }

    public static void set(Object owner, String name, @Nullable Object value) {
        ReflectiveFields.set(Objects.requireNonNull(field(owner.getClass(), name), name), owner, value);
    }

    public static @Nullable Object parentOf(Object actor) {
        return get(actor, "parent");
    }

    /** The items of one of an actor's arrays, such as {@code children}, in a list of their own. */
    public static List<Object> items(Object actor, String name) {
        List<Object> items = new ArrayList<>();
        Object array = get(actor, name);
        for (int i = 0; array != null && i < (int) publicField(array, "size"); i++) {
            items.add(((Object[]) publicField(array, "items"))[i]);
        }
        return items;
    }

    private static Object publicField(Object owner, String name) {
        try {
            return owner.getClass().getField(name).get(owner);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    /** Calls a public method that scene2d declares. What the game's override throws passes through. */
    public static @Nullable Object call(Object owner, String name, @Nullable Object... arguments) {
        Class<?> library = owner.getClass();
        while (!isLibraryClass(library)) {
            library = library.getSuperclass();
        }
        for (Method method : library.getMethods()) {
            if (method.getName().equals(name) && takes(method.getParameterTypes(), arguments)) {
                try {
                    return method.invoke(owner, arguments);
                } catch (ReflectiveOperationException e) {
                    throw ReflectiveFields.unchecked(e);
                }
            }
        }
        throw new IllegalStateException(library.getName() + " has no " + name + " in this release of libGDX");
    }

    private static boolean takes(Class<?>[] parameters, @Nullable Object[] arguments) {
        return parameters.length == arguments.length
                && IntStream.range(0, parameters.length)
                        .allMatch(i -> arguments[i] == null
                                ? !parameters[i].isPrimitive()
                                : ReflectiveFields.boxed(parameters[i]).isInstance(arguments[i]));
    }
}
