package dev.espalier.reflect;

import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.access.InternalMembers;
import dev.espalier.reflect.internal.catalog.ActionMethod;
import dev.espalier.reflect.internal.catalog.CatalogEntry;
import dev.espalier.reflect.internal.catalog.CatalogManager;
import dev.espalier.reflect.internal.catalog.MethodInvoker;
import dev.espalier.reflect.internal.mapping.ObjectCopier;
import dev.espalier.reflect.internal.mapping.ObjectDecoder;
import dev.espalier.reflect.internal.mapping.ObjectEncoder;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.mapping.StructModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One Java type of a {@link Registry}: its description, and everything that can be done to its objects without naming
 * their class. There is one instance per type and registry. It is thread-safe; the objects that it is given belong to
 * the caller's thread.
 *
 * <p>A path follows the shape of the type's {@link Value}. A faulty path or value is a {@link ValueException} that
 * names the place, and leaves the object as it was.
 */
@Opaque
public final class TypeInfo<T> {
    static {
        InternalMembers.registerGetter(TypeInfo.class, CatalogEntry.class, (TypeInfo<?> type) -> type.entry());
    }

    private final CatalogManager catalogs;
    private final Class<T> javaType;
    private volatile CatalogEntry entry;

    @SuppressWarnings("unchecked") // The registry hands this out only as the type of the entry's class.
    TypeInfo(CatalogManager catalogs, CatalogEntry entry) {
        this.catalogs = catalogs;
        this.javaType = (Class<T>) entry.type().raw();
        this.entry = entry;
    }

    private CatalogEntry entry() {
        CatalogEntry known = entry;
        if (known.isStale()) {
            known = catalogs.entry(known.type());
            entry = known;
        }
        return known;
    }

    private TypeModel model() {
        return entry().model();
    }

    /** The description. A new instance is returned after the type is configured or gains an asset. */
    public TypeDef def() {
        return entry().def();
    }

    public Class<T> javaType() {
        return javaType;
    }

    /** The full name: the canonical class name, or the stored name that the type declares. */
    public String name() {
        return entry.name();
    }

    /** The 64-bit FNV-1a hash of the full name's UTF-8 bytes. */
    public long nameHash() {
        return entry.nameHash();
    }

    /** Whether this is a class or record with no instance fields at all, transient ones included. */
    public boolean isTag() {
        return model() instanceof StructModel struct && struct.isTag();
    }

    /**
     * The configured default; else an object from the constructor without arguments; else one whose fields are zero,
     * empty or the first constant, and null for nested objects.
     *
     * @throws IllegalStateException if there is none, as when a record's constructor refuses zeros
     */
    public T newDefault() {
        return javaType.cast(entry().newDefault());
    }

    /** The object as plain data. A part that is opaque, unreadable, too deep or a cycle is {@code {"$opaque": text}}. */
    public Value toValue(T object) {
        return new ObjectEncoder().encode(model(), object);
    }

    /**
     * Builds a new object. Absent fields take their defaults. Opaque and transient parts come from {@code previous},
     * which is never changed, and so do the items of its collections whose value is the same.
     */
    public T fromValue(Value value, @Nullable T previous) {
        Object object = new ObjectDecoder().decode(model(), value, previous);
        if (object == null) {
            throw ValueException.expected("a " + javaType.getSimpleName(), value);
        }
        return javaType.cast(object);
    }

    /** The value at a path, without encoding the rest. */
    public Value read(T object, FieldPath path) {
        return ObjectPathAccess.read(model(), object, path);
    }

    /**
     * Puts a new object, built from {@code value}, at a path; the last step may name a new key of a map. Its owner is
     * changed in place if it is mutable. Records and immutable collections on the way are rebuilt, and so is a set or
     * a map when the path leads into one of its items or keys. A mutable object in a final field is not replaced, but
     * given the new contents.
     *
     * @return the object, or its replacement if it had to be rebuilt or the path is empty
     */
    public T write(T object, FieldPath path, Value value) {
        return javaType.cast(ObjectPathAccess.write(model(), object, path, value));
    }

    /** The Java object at a path such as {@code items[2].count}, boxed if it is primitive. */
    public @Nullable Object get(T object, String path) {
        return ObjectPathAccess.get(model(), object, FieldPath.parse(path));
    }

    /** Puts this Java object itself at a path, and returns the root or its replacement, as {@link #write} does. */
    public T set(T object, String path, @Nullable Object part) {
        return javaType.cast(ObjectPathAccess.set(model(), object, FieldPath.parse(path), part));
    }

    /**
     * Calls any instance method, by name ({@code heal}) or on a part ({@code items[2].use}), and returns its result.
     * The method's own exception passes through. For names from outside the program, use {@link #invokeAction}.
     *
     * @throws IllegalArgumentException if no method of that name takes these arguments
     */
    public @Nullable Object invoke(T object, String method, @Nullable Object... arguments) {
        int dot = method.lastIndexOf('.');
        FieldPath path = FieldPath.parse(method.substring(0, Math.max(dot, 0)));
        Object target = ObjectPathAccess.get(model(), object, path);
        if (target == null) {
            throw new ValueException(path, "null has no method " + method.substring(dot + 1));
        }
        return MethodInvoker.invoke(target, method.substring(dot + 1), arguments);
    }

    /**
     * Calls a method that is marked as an editor action, and returns its result, or the null value. The method's own
     * exception passes through. A record is not changed: an action that returns its type gives the replacement.
     *
     * @throws ValueException if there is no such action, or an argument does not fit
     */
    public Value invokeAction(T object, String action, List<Value> arguments) {
        return action(action).invoke(object, arguments);
    }

    private ActionMethod action(String name) {
        Map<String, ActionMethod> actions = entry().actions();
        ActionMethod action = actions.get(name);
        if (action == null) {
            String known = actions.isEmpty() ? "none" : String.join(", ", actions.keySet());
            throw new ValueException(
                    FieldPath.root(), javaType.getSimpleName() + " has no editor action " + name + "; it has " + known);
        }
        return action;
    }

    /** A deep copy, which keeps sharing and cycles. Opaque parts, assets and transient fields are shared with it. */
    public T copy(T object) {
        return whole(ObjectCopier.copy(model(), object, null), object);
    }

    /**
     * A deep copy whose references are passed through {@code links}, from handle to handle. One that becomes 0 is null;
     * a set or a queue drops it, and a map drops the entry that it was the key of. An object that is itself a reference
     * cannot be null, and stays as it is.
     */
    public T copy(T object, LongUnaryOperator links) {
        return whole(ObjectCopier.copy(model(), object, links), object);
    }

    /**
     * Relinks as {@link #copy(Object, LongUnaryOperator)} does, but in place wherever an object is mutable, and returns
     * the object or its replacement. Costs nothing for a type that cannot hold references.
     */
    public T relink(T object, LongUnaryOperator links) {
        return whole(ObjectCopier.relink(model(), object, links), object);
    }

    private T whole(@Nullable Object mapped, T original) {
        return mapped == null ? original : javaType.cast(mapped);
    }

    /** Visits the object's value and every part of it, outermost first. */
    public void walk(T object, BiConsumer<FieldPath, Value> visitor) {
        ValueTrees.walk(toValue(object), visitor);
    }

    /** Whether two objects have the same value, whatever their own {@code equals} says. Opaque parts match by text. */
    public boolean equal(T first, T second) {
        return toValue(first).equals(toValue(second));
    }

    /** A hash that agrees with {@link #equal}. */
    public int hash(T object) {
        return toValue(object).hashCode();
    }

    @Override
    public String toString() {
        return name();
    }
}
