package dev.espalier.reflect.internal.access;

import dev.espalier.reflect.internal.io.HeapBudget;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Creates instances of one concrete class or record. A constructor's exception passes through unchanged. A Kotlin
 * {@code object} is never instantiated a second time.
 */
public final class ObjectInstantiator {
    /** For fewer instances, generating a specialised loop costs more time (milliseconds) than it saves. */
    private static final int MIN_BULK_INSTANCES = 1024;

    private final Class<?> type;
    private final @Nullable Class<?> extended;
    private final @Nullable Field singleton;
    private final @Nullable Constructor<?> noArguments;
    private volatile @Nullable Constructor<?> direct;
    private volatile @Nullable Consumer<Object[]> maker;

    public ObjectInstantiator(Class<?> type) {
        this(type, null);
    }

    /** @param extended a superclass that works only once one of its constructors has run, such as a collection */
    public ObjectInstantiator(Class<?> type, @Nullable Class<?> extended) {
        this.type = type;
        this.extended = extended;
        this.singleton = singletonOf(type);
        this.noArguments = Arrays.stream(type.getDeclaredConstructors())
                .filter(constructor -> constructor.getParameterCount() == 0 && constructor.trySetAccessible())
                .findAny()
                .orElse(null);
    }

    public boolean canConstruct() {
        return singleton != null || noArguments != null;
    }

    /** An instance from the constructor without arguments, or null if there is none. */
    public @Nullable Object construct() {
        if (singleton != null || noArguments == null) {
            return singleton != null ? allocate() : null;
        }
        Object made = call(noArguments);
        HeapBudget.chargeConstructed(made);
        return made;
    }

    /** Fills an array as {@link #construct} would, if there is a quicker way to; false leaves it untouched. */
    public boolean constructAll(Object[] into) {
        if (singleton != null || noArguments == null || into.length < MIN_BULK_INSTANCES || HeapBudget.isActive()) {
            return false;
        }
        Consumer<Object[]> found = maker;
        if (found == null) {
            found = makerFor(noArguments);
            maker = found;
        }
        found.accept(into);
        return true;
    }

    @SuppressWarnings("unchecked") // The template is such a consumer.
    private Consumer<Object[]> makerFor(Constructor<?> constructor) {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            MethodHandle make = lookup.unreflectConstructor(constructor).asType(MethodType.methodType(Object.class));
            return (Consumer<Object[]>) HiddenClassTemplates.copy(lookup, "BulkConstructorTemplate", List.of(make))
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make a " + type.getName() + ": " + e, e);
        }
    }

    /** False for a collection whose order depends on arguments that only its own constructor knows. */
    public boolean canAllocate() {
        return extended == null
                || noArguments != null
                || !extended.getSimpleName().matches("LinkedHashMap|Tree.*|Priority.*|.*SkipList.*");
    }

    /** An instance of a class, not a record, with every field zero: no constructor runs, unless it extends a collection. */
    public Object allocate() {
        return singleton != null ? Objects.requireNonNull(ReflectiveFields.get(singleton, type)) : call(direct());
    }

    /** An instance on which only this constructor of a superclass has run. */
    public Object constructAs(Class<?> superclass, List<Class<?>> parameters, Object... arguments) {
        try {
            return call(bypassing(superclass.getConstructor(parameters.toArray(Class<?>[]::new))), arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make a " + type.getName() + ": " + e, e);
        }
    }

    /** A record from its components, in declared order. */
    public Object record(@Nullable Object[] components) {
        return call(direct(), components);
    }

    private Constructor<?> direct() {
        Constructor<?> found = direct;
        if (found == null) {
            try {
                found = type.isRecord()
                        ? canonical()
                        : extended != null && noArguments != null
                                ? noArguments
                                : bypassing(Objects.<Class<?>>requireNonNullElse(extended, Object.class)
                                        .getConstructor());
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot make a " + type.getName() + ": " + e, e);
            }
            found.setAccessible(true);
            direct = found;
        }
        return found;
    }

    private Constructor<?> canonical() throws NoSuchMethodException {
        return type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new));
    }

    // The factory is exported by jdk.unsupported for this use; naming it causes an unsuppressible warning.
    private Constructor<?> bypassing(Constructor<?> inherited) throws ReflectiveOperationException {
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        return (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, inherited);
    }

    private static Object call(Constructor<?> constructor, @Nullable Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private static @Nullable Field singletonOf(Class<?> type) {
        boolean kotlin = Arrays.stream(type.getDeclaredAnnotations())
                .anyMatch(annotation -> annotation.annotationType().getName().equals("kotlin.Metadata"));
        return Arrays.stream(kotlin ? type.getDeclaredFields() : new Field[0])
                .filter(field -> field.getName().equals("INSTANCE") && ReflectiveFields.isConstant(field))
                .findAny()
                .orElse(null);
    }
}
