package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The model of a JDK class that only holds other objects, which is stored as an equivalent Espalier record. */
public final class StandInModel extends TypeModel {
    /** Stands in for an {@code AtomicReference}. */
    @StoredName("java.util.concurrent.atomic.Referent")
    public record Referent<T>(@Nullable T value) {}

    /** Stands in for an entry of a map. */
    @StoredName("java.util.KeyAndValue")
    public record KeyAndValue<K, V>(
            @Nullable K key, @Nullable V value) {}

    private final TypeModel record;

    public StandInModel(Class<?> type, String name, TypeModel record) {
        super(type, new Kind.Named(name));
        this.record = record;
    }

    /** The record that stands in for a class, with the same type parameters; null if none does. */
    public static @Nullable Class<?> recordFor(Class<?> type) {
        boolean entry = type == AbstractMap.SimpleEntry.class
                || type == AbstractMap.SimpleImmutableEntry.class
                || type == Map.Entry.class;
        return entry ? KeyAndValue.class : type == AtomicReference.class ? Referent.class : null;
    }

    /** The kind of the values. */
    public Kind written() {
        return record.kind();
    }

    private static Object toRecord(Object object) {
        return object instanceof Map.Entry<?, ?> entry
                ? new KeyAndValue<>(entry.getKey(), entry.getValue())
                : new Referent<>(((AtomicReference<?>) object).get());
    }

    private Object fromRecord(@Nullable Object made) {
        if (made instanceof KeyAndValue<?, ?> entry) {
            return type() == AbstractMap.SimpleImmutableEntry.class
                    ? new AbstractMap.SimpleImmutableEntry<>(entry.key(), entry.value())
                    : new AbstractMap.SimpleEntry<>(entry.key(), entry.value());
        }
        return new AtomicReference<>(((Referent<?>) Objects.requireNonNull(made)).value());
    }

    @Override
    List<TypeModel> parts() {
        return List.of(record);
    }

    @Override
    boolean nests() {
        return true;
    }

    @Override
    boolean describes(Object object) {
        return type().isInterface() ? type().isInstance(object) : object.getClass() == type();
    }

    @Override
    void eachPart(Object object, BiConsumer<TypeModel, Object> visitor) {
        record.eachPart(toRecord(object), visitor);
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        return record.encode(toRecord(object), encoder);
    }

    @Override
    @SuppressWarnings("unchecked") // The record's model has made the referent.
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        Object empty =
                fromRecord(record.type() == Referent.class ? new Referent<>(null) : new KeyAndValue<>(null, null));
        boolean settable = empty instanceof AtomicReference;
        decoder.created(this, settable ? empty : null);
        Object made = record.decode(value, previous == null ? null : toRecord(previous), decoder);
        if (settable) {
            ((AtomicReference<@Nullable Object>) empty).set(((Referent<?>) Objects.requireNonNull(made)).value());
        }
        return settable ? empty : fromRecord(made);
    }

    @Override
    @SuppressWarnings("unchecked") // The referent is the old one, or its copy.
    Object map(Object object, ObjectCopier mapper) {
        Object before = toRecord(object);
        if (object instanceof AtomicReference) {
            Object result = mapper.copying() ? new AtomicReference<>() : object;
            mapper.remember(object, result);
            Object after = Objects.requireNonNull(record.map(before, mapper));
            ((AtomicReference<@Nullable Object>) result).set(((Referent<?>) after).value());
            return result;
        }
        Object after = record.map(before, mapper);
        return after == before && !mapper.copying() ? object : fromRecord(after);
    }
}
