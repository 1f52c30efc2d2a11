package dev.espalier.ecs.events;

import dev.espalier.ecs.internal.binding.Extras;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.catalog.Backstage;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An event as a file or a patch gave it. It keeps its place in line until its class is known.
 *
 * @param problem why it does not fit that class, once that was tried
 */
record StoredEvent(
        String type, int version, Value value, @Nullable String problem) {
    static StoredEvent read(Value form) {
        if (form instanceof Value.Struct struct && struct.get("type") instanceof Value.Text type) {
            int version = struct.has("version") ? struct.get("version").asInt() : 1;
            return new StoredEvent(type.value(), version, struct.get("event"), null);
        }
        throw ValueException.expected("an object with \"type\" and \"event\"", form);
    }

    /** The stored form of an event, or of one of these. */
    static Value write(Object event, Registry registry) {
        StoredEvent stored = event instanceof StoredEvent kept ? kept : of(registry.type(event.getClass()), event);
        Value.Struct.Builder form = Value.struct().put("type", stored.type);
        if (stored.version != 1) {
            form.put("version", Value.of(stored.version));
        }
        return form.put("event", stored.value).build();
    }

    private static <E> StoredEvent of(TypeInfo<E> info, Object event) {
        return new StoredEvent(
                info.name(), info.def().version(), info.toValue(info.javaType().cast(event)), null);
    }

    /** The event itself; or one of these, if its class is unknown or it does not fit. */
    Object revive(Registry registry) {
        TypeInfo<?> info = problem == null ? classIn(registry) : null;
        if (info == null) {
            return this;
        }
        Schema schema = registry.schema();
        Kind kind = new Kind.Named(info.name());
        try {
            Value known = Extras.split(schema, kind, schema.conform(kind, migrated(info), misfit -> {}))
                    .known();
            return info.fromValue(schema.conform(kind, known), null);
        } catch (ValueException e) {
            String why = "a pending " + type + " event is held back, as it does not fit its class: " + e.getMessage()
                    + "; correct or remove it in the global PendingEvents";
            System.getLogger("dev.espalier").log(System.Logger.Level.WARNING, why);
            return new StoredEvent(type, version, value, why);
        }
    }

    private Value migrated(TypeInfo<?> info) {
        int current = info.def().version();
        if (version > current) {
            throw new ValueException(FieldPath.root(), "it is of version " + version + ", and the class of " + current);
        }
        Map<Integer, UnaryOperator<Value>> steps = Backstage.entryOf(info).migrations();
        Value result = value;
        for (int from = Math.max(version, 0); from < current; from++) {
            try {
                result = Objects.requireNonNull(
                        steps.getOrDefault(from, UnaryOperator.identity()).apply(result));
            } catch (RuntimeException e) {
                throw new ValueException(FieldPath.root(), "its migration from version " + from + " failed: " + e);
            }
        }
        return result;
    }

    private @Nullable TypeInfo<?> classIn(Registry registry) {
        TypeInfo<?> named = registry.find(type);
        return named != null ? named : registry.find(type.substring(type.lastIndexOf('.') + 1));
    }
}
