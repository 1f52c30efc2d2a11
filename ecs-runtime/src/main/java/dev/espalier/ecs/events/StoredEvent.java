package dev.espalier.ecs.events;

import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.GraphEncoder;
import dev.espalier.reflect.internal.migration.ReachableTypes;
import dev.espalier.reflect.internal.migration.ValueUpgrade;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An event in the form that a file or a patch gave it. It keeps its position in the queue until its class is known.
 *
 * @param types describes it and its parts, if it has parts with types of their own
 * @param problem why it does not fit that class, once that was tried
 */
record StoredEvent(
        String type,
        int version,
        Value value,
        Schema types,
        @Nullable String problem) {
    static final String TYPES = "types";
    static final Schema NO_TYPES = Schema.of(List.of());

    /** @param shared the types that the events of one file have in common */
    static StoredEvent read(Value form, Schema shared) {
        if (form instanceof Value.Struct struct && struct.get("type") instanceof Value.Text type) {
            int version = struct.has("version") ? struct.get("version").asInt() : 1;
            Schema types = struct.has(TYPES) ? Schema.fromValue(struct.get(TYPES)) : shared;
            return new StoredEvent(type.value(), version, struct.get("event"), types, null);
        }
        throw ValueException.expected("an object with \"type\" and \"event\"", form);
    }

    /** The stored form of an event, or of one of these. Its types join the shared ones, unless they contradict those. */
    static Value write(Object event, Registry registry, Map<String, TypeDef> shared) {
        StoredEvent stored =
                event instanceof StoredEvent kept ? kept : of(registry, registry.type(event.getClass()), event);
        Value.Struct.Builder form = Value.struct().put("type", stored.type);
        if (stored.version != 1) {
            form.put("version", Value.of(stored.version));
        }
        List<TypeDef> own = ReachableTypes.from(
                stored.types, Stream.ofNullable(stored.types.find(stored.type)).toList());
        if (own.size() > 1
                && own.stream()
                        .allMatch(each -> shared.getOrDefault(each.name(), each).equals(each))) {
            own.forEach(each -> shared.put(each.name(), each));
        } else if (own.size() > 1) {
            form.put(TYPES, Schema.of(own).toValue());
        }
        return form.put("event", stored.value).build();
    }

    private static <E> StoredEvent of(Registry registry, TypeInfo<E> info, Object event) {
        Value value = GraphEncoder.standalone(RegistryInternals.entryOf(info).model(), event);
        return new StoredEvent(info.name(), info.def().version(), value, registry.schema(), null);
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
            TypeDef described = types.find(type);
            boolean known = described != null && described.version() == version;
            TypeDef stored = known ? Objects.requireNonNull(described) : guessed(info.def());
            Value current = new ValueUpgrade(
                            stored, info.def(), known ? types : Schema.of(List.of(stored)), schema, registry)
                    .apply(value);
            return info.fromValue(
                    schema.conform(
                            kind,
                            ExtraFields.split(schema, kind, schema.conform(kind, current, misfit -> {}))
                                    .known()),
                    null);
        } catch (ValueException e) {
            String why = "a pending " + type + " event is held back, as it does not fit its class: " + e.getMessage()
                    + "; correct or remove it in the global PendingEvents";
            System.getLogger("dev.espalier").log(System.Logger.Level.WARNING, why);
            return new StoredEvent(type, version, value, types, why);
        }
    }

    /** An event is written whole, so one without a description had just the fields that it holds. */
    private TypeDef guessed(TypeDef current) {
        Value.Struct.Builder stored = Value.struct().put("version", version);
        if (current.form() != TypeDef.Form.STRUCT || !(value instanceof Value.Struct given)) {
            return TypeDef.of(type, stored.put("form", "value").build());
        }
        List<Value> fields = given.fields().keySet().stream()
                .<Value>map(name ->
                        Value.struct().put("name", name).put("kind", "any").build())
                .toList();
        return TypeDef.of(
                type,
                stored.put("form", "struct").put("fields", Value.items(fields)).build());
    }

    private @Nullable TypeInfo<?> classIn(Registry registry) {
        TypeInfo<?> named = registry.find(type);
        return named != null ? named : registry.find(TypeNames.shorten(type));
    }
}
