package dev.espalier.ecs.events;

import dev.espalier.ecs.internal.binding.Extras;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import org.jspecify.annotations.Nullable;

/**
 * An event as a file or a patch gave it. It keeps its place in line until its class is known.
 *
 * @param problem why it does not fit that class, once that was tried
 */
record StoredEvent(String type, Value value, @Nullable String problem) {
    static StoredEvent read(Value form) {
        if (form instanceof Value.Struct struct && struct.get("type") instanceof Value.Text type) {
            return new StoredEvent(type.value(), struct.get("event"), null);
        }
        throw ValueException.expected("an object with \"type\" and \"event\"", form);
    }

    /** The stored form of an event, or of one of these. */
    static Value write(Object event, Registry registry) {
        StoredEvent stored = event instanceof StoredEvent kept ? kept : of(registry.type(event.getClass()), event);
        return Value.struct()
                .put("type", stored.type)
                .put("event", stored.value)
                .build();
    }

    private static <E> StoredEvent of(TypeInfo<E> info, Object event) {
        return new StoredEvent(info.name(), info.toValue(info.javaType().cast(event)), null);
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
            Value known = Extras.split(schema, kind, schema.conform(kind, value, misfit -> {}))
                    .known();
            return info.fromValue(schema.conform(kind, known), null);
        } catch (ValueException e) {
            String why = "a pending " + type + " event is held back, as it does not fit its class: " + e.getMessage()
                    + "; correct or remove it in the global PendingEvents";
            System.getLogger("dev.espalier").log(System.Logger.Level.WARNING, why);
            return new StoredEvent(type, value, why);
        }
    }

    private @Nullable TypeInfo<?> classIn(Registry registry) {
        TypeInfo<?> named = registry.find(type);
        return named != null ? named : registry.find(type.substring(type.lastIndexOf('.') + 1));
    }
}
