package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.internal.inspect.objects.GameClasses.Author;
import dev.espalier.ecs.internal.inspect.objects.ObjectPlace.Trait;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.internal.access.ObjectInstantiator;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.ScalarModel;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.LibraryContainer;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of objects and classes, as places. Reading one runs no code. */
final class ObjectFields {
    private static final String CAMERA = "com.badlogic.gdx.graphics.Camera";

    /** A field with the name that a path gives it. {@code fixed} says why it cannot be written. */
    record NamedField(
            FieldPath.Key key,
            Field field,
            boolean erased,
            @Nullable String fixed) {}

    /** A subclass's own fields come first, since they say most about it. */
    private static final ClassValue<List<NamedField>> OF_INSTANCES = new ClassValue<>() {
        @Override
        protected List<NamedField> computeValue(Class<?> type) {
            Map<String, NamedField> fields = new LinkedHashMap<>();
            Class<?> container = LibraryContainer.libraryClassOf(type);
            for (Class<?> owner = type;
                    owner != null && owner != container && GameClasses.authorOf(owner) != Author.JDK;
                    owner = owner.getSuperclass()) {
                for (Field field : declared(owner, false)) {
                    String name = (fields.containsKey(field.getName()) ? GameClasses.shortNameOf(owner) + "_" : "")
                            + field.getName();
                    fields.put(name, named(name, field));
                }
            }
            return List.copyOf(fields.values());
        }
    };

    private static final ClassValue<List<NamedField>> OF_CLASSES = new ClassValue<>() {
        @Override
        protected List<NamedField> computeValue(Class<?> type) {
            return declared(type, true).stream()
                    .filter(field -> !field.isSynthetic())
                    .map(field -> named(field.getName(), field))
                    .toList();
        }
    };

    private ObjectFields() {}

    static List<NamedField> of(Class<?> type) {
        return OF_INSTANCES.get(type);
    }

    static List<NamedField> staticsOf(Class<?> type) {
        return OF_CLASSES.get(type);
    }

    private static List<Field> declared(Class<?> owner, boolean statics) {
        try {
            return Arrays.stream(owner.getDeclaredFields())
                    .filter(field -> Modifier.isStatic(field.getModifiers()) == statics && field.trySetAccessible())
                    .toList();
        } catch (LinkageError absentClass) {
            return List.of();
        }
    }

    private static NamedField named(String name, Field field) {
        boolean erased;
        try {
            erased = !(field.getGenericType() instanceof Class<?>
                    || field.getGenericType() instanceof ParameterizedType);
        } catch (TypeNotPresentException | LinkageError absentArgument) {
            erased = false;
        }
        return new NamedField(new FieldPath.Key(name), field, erased, whyFixed(field));
    }

    private static @Nullable String whyFixed(Field field) {
        Class<?> owner = field.getDeclaringClass();
        Author author = GameClasses.authorOf(owner);
        if (author == Author.LIBRARY) {
            return "it belongs to a library, and only the game's fields and libGDX's can be written";
        }
        if (field.isAnnotationPresent(ReadOnly.class)) {
            return "this field is read-only";
        }
        // In libGDX a private long or int is often an address or an OpenGL name.
        if (author == Author.LIBGDX
                && !Modifier.isPublic(field.getModifiers())
                && !isPlain(field)
                && setterOf(field) == null) {
            return "it is libGDX's own state, and has no setter";
        }
        if (LibraryClasses.hasNativeMethod(owner) && author != Author.GAME) {
            return "it stands for native memory";
        }
        boolean replaceable =
                ScalarModel.isScalar(field.getType()) || field.getType().isEnum();
        if (Modifier.isFinal(field.getModifiers())
                && !owner.isRecord()
                && (Modifier.isStatic(field.getModifiers())
                        || owner.isHidden()
                        || author != Author.GAME
                        || !replaceable)) {
            return "this field is final";
        }
        return null;
    }

    private static boolean isPlain(Field field) {
        Class<?> type = field.getType();
        return type == float.class
                || type == double.class
                || type == boolean.class
                || type.isEnum()
                || type.isInterface()
                || type == Object.class;
    }

    /** libGDX keeps other state in step with many of its fields, so those are written through their setters. */
    private static @Nullable Method setterOf(Field field) {
        if (GameClasses.authorOf(field.getDeclaringClass()) != Author.LIBGDX
                || Modifier.isPublic(field.getModifiers())
                || Modifier.isStatic(field.getModifiers())) {
            return null;
        }
        String name = field.getName();
        try {
            return field.getDeclaringClass()
                    .getMethod("set" + Character.toUpperCase(name.charAt(0)) + name.substring(1), field.getType());
        } catch (NoSuchMethodException | LinkageError none) {
            return null;
        }
    }

    /** @param owner the parent's value, or the class of a static field */
    static ObjectPlace place(ObjectPlace parent, Object owner, NamedField named) {
        Field field = named.field();
        Object value = ReflectiveFields.get(field, owner);
        Class<?> type = named.erased() ? ObjectPlace.classOf(value) : field.getType();
        if (field.isAnnotationPresent(ReadOnly.class)) {
            return ObjectPlace.readOnly(named.key(), value, "this field is read-only", Trait.SEALED);
        }
        if (field.getDeclaringClass().isRecord() && !Modifier.isStatic(field.getModifiers())) {
            PartAccessor rebuilding = parent.accessor()
                    .rebuilding(whole -> ReflectiveFields.get(field, whole), (whole, part) -> with(whole, field, part));
            String fixed = named.fixed() != null ? named.fixed() : parent.fixed();
            return new ObjectPlace(
                    named.key(),
                    value,
                    type,
                    parent.owner(),
                    rebuilding,
                    fixed,
                    parent.is(Trait.SEALED)
                            ? Set.of(Trait.SEALED)
                            : parent.is(Trait.COPY) ? Set.of(Trait.COPY) : Set.of());
        }
        boolean nullable = GameClasses.authorOf(field.getDeclaringClass()) == Author.GAME
                && !Modifier.isFinal(field.getModifiers())
                && !field.getType().isPrimitive();
        return parent.adopt(new ObjectPlace(
                named.key(),
                value,
                type,
                owner,
                new PartAccessor(
                        holder -> ReflectiveFields.get(field, holder), (holder, next) -> write(field, holder, next)),
                named.fixed(),
                nullable ? Set.of(Trait.NULLABLE) : Set.of()));
    }

    private static Object with(Object record, Field changed, @Nullable Object part) {
        return new ObjectInstantiator(record.getClass())
                .record(of(record.getClass()).stream()
                        .map(each -> each.field().equals(changed) ? part : ReflectiveFields.get(each.field(), record))
                        .toArray());
    }

    private static void write(Field field, Object owner, @Nullable Object value) {
        if (LibraryClasses.isConstant(owner)) {
            throw new ValueException(
                    FieldPath.root(), "this object is one of libGDX's constants, which the whole game shares");
        }
        Method setter = setterOf(field);
        if (setter != null && setter.trySetAccessible()) {
            invoke(setter, owner, value);
        } else {
            ReflectiveFields.set(field, owner, value);
            LibraryClasses.afterWrite(owner, field);
        }
    }

    /** A camera draws with its matrices, which follow its fields only when it is updated. */
    static void updateIfCamera(Object object) {
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals(CAMERA)) {
                invoke(method(type, "update"), object);
            }
        }
    }

    static Method method(Class<?> owner, String name, Class<?>... parameters) {
        try {
            return owner.getMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    static @Nullable Object invoke(Method method, Object target, @Nullable Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }
}
