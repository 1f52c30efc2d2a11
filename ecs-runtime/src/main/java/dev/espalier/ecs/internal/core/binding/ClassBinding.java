package dev.espalier.ecs.internal.core.binding;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.catalog.CatalogEntry;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.ObjectDecoder;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.mapping.ObjectSnapshot;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.migration.ValueUpgrade;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The binding of a type that has a class. The registry reflects on it only when more than storage is needed. */
public final class ClassBinding<T> implements PoolBinding {
    private static final int HEADER_BYTES = 12;

    private final Class<T> type;
    private final Registry registry;
    private final int fieldBytes;

    public ClassBinding(Class<T> type, Registry registry) {
        this.type = type;
        this.registry = registry;
        this.fieldBytes = fieldBytes(type);
    }

    private static int fieldBytes(Class<?> type) {
        int bytes = 0;
        for (Class<?> at = type; at != null; at = at.getSuperclass()) {
            for (Field field : at.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    bytes += PoolBinding.bytesOf(field.getType());
                }
            }
        }
        return bytes;
    }

    /** Whether all instances are alike, so that one bit can stand for one. */
    public boolean isTag() {
        // Interfaces and arrays count as abstract. A lambda has no fields, yet is not like another.
        return fieldBytes == 0 && !Modifier.isAbstract(type.getModifiers()) && !type.isHidden() && type != Object.class;
    }

    public TypeInfo<T> info() {
        return registry.type(type);
    }

    /**
     * A function that migrates a component that was loaded before this class was known to the class's version. It
     * throws {@link ValueException} where that cannot be done.
     *
     * @param declared the types that files gave the world
     */
    public UnaryOperator<Value> upgradeFrom(TypeDef loaded, Collection<TypeDef> declared) {
        Schema stored =
                Schema.of(Stream.concat(declared.stream(), Stream.of(loaded)).toList());
        info();
        RegistryInternals.learnSubtypes(registry, stored);
        try {
            return new ValueUpgrade(loaded, def(), stored, registry.schema(), registry)::apply;
        } catch (ValueException e) {
            return value -> {
                throw e;
            };
        }
    }

    @Override
    public TypeDef def() {
        return info().def();
    }

    @Override
    public Class<T> javaType() {
        return type;
    }

    @Override
    public String label() {
        return type.getSimpleName().isEmpty() ? type.getName() : type.getSimpleName();
    }

    @Override
    public int bytesEach() {
        return type.isEnum() ? 0 : (HEADER_BYTES + fieldBytes + 7) & ~7;
    }

    @Override
    public Value read(Object raw, FieldPath path) {
        return path.isRoot() ? info().toValue(type.cast(raw)) : info().read(type.cast(raw), path);
    }

    @Override
    public Object write(Object raw, FieldPath path, Value value) {
        return path.isRoot() && (value.isNull() || !model().isForeign())
                ? decode(value, raw)
                : info().write(type.cast(raw), path, value);
    }

    @Override
    public @Nullable Object remember(Object raw, FieldPath path) {
        try {
            return new Kept(path, ObjectPathAccess.remember(model(), raw, path));
        } catch (ValueException e) {
            // What lies inside a codec's value has no object of its own: a write replaces the codec's object.
            return remember(raw, path.prefix(path.steps().size() - 1));
        }
    }

    private record Kept(FieldPath path, ObjectSnapshot contents) {}

    public TypeModel model() {
        return entry().model();
    }

    @Override
    public Object restore(Object raw, FieldPath path, @Nullable Object remembered) {
        Kept kept = (Kept) Objects.requireNonNull(remembered);
        Object part = kept.contents.restore();
        return (kept.path.isRoot() && part != null) ? part : ObjectPathAccess.set(model(), raw, kept.path, part);
    }

    @Override
    public Object decode(Value value, @Nullable Object previous) {
        if (value.isNull()) {
            throw ValueException.expected("a " + label(), value);
        }
        return info().fromValue(value, type.cast(previous));
    }

    @Override
    public Object copy(Object raw, LongUnaryOperator relink) {
        return info().copy(type.cast(raw), relink);
    }

    /** Builds a component of a load, whose decoder knows the shared objects. */
    public static Object decode(TypeInfo<?> type, Value value, ObjectDecoder decoder) {
        Object component = value.isNull()
                ? null
                : decoder.decode(RegistryInternals.entryOf(type).model(), value, null);
        if (component == null) {
            throw ValueException.expected("a " + type.javaType().getSimpleName(), value);
        }
        return component;
    }

    /** Rewrites the references in a component, in place where it is mutable. */
    public Object relink(Object raw, LongUnaryOperator relink) {
        return info().relink(type.cast(raw), relink);
    }

    @Override
    public Value invoke(Object raw, String action, List<Value> arguments, Consumer<Object> replace) {
        List<String> actions =
                def().actions().stream().map(TypeDef.Action::name).toList();
        if (!actions.contains(action)) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_MEMBER,
                    label() + " has no editor action named \"" + action + "\"; it has "
                            + (actions.isEmpty() ? "none" : String.join(", ", actions)));
        }
        Value result = info().invokeAction(type.cast(raw), action, arguments);
        if (!Objects.requireNonNull(entry().actions().get(action)).replaces()) {
            return result;
        }
        replace.accept(decode(result, raw));
        return Value.ofNull();
    }

    private CatalogEntry entry() {
        return RegistryInternals.entryOf(info());
    }
}
