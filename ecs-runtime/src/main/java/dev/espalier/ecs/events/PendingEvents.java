package dev.espalier.ecs.events;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The global that holds all that is queued or unread. Events are turned into values only when a save or the editor
 * looks, so that sending one costs no reflection.
 */
@StoredName(PendingEvents.NAME)
@Tooltip("Events that wait for a flush, and those that each receiver has yet to read")
final class PendingEvents {
    static final String NAME = "espalier.PendingEvents";

    /** Oldest first. A flush leaves nulls behind it until it ends. */
    final List<@Nullable Object> queued = new ArrayList<>();

    /** By receiver. */
    final Map<String, ArrayDeque<Object>> unread = new TreeMap<>();

    /** The number of events in both the queue and the unread lists. */
    int size;

    /** Whether some may still be {@link StoredEvent}s. */
    boolean anyStored;

    /** Registers the stored form with a registry, once however many worlds share it. */
    static void describeTo(Registry registry) {
        synchronized (PendingEvents.class) {
            if (registry.find(NAME) == null) {
                registry.configure(PendingEvents.class)
                        .codec(Kind.Scalar.ANY, pending -> pending.write(registry), PendingEvents::read);
            }
        }
    }

    private Value write(Registry registry) {
        Map<String, TypeDef> types = new HashMap<>();
        Value.Struct.Builder byReceiver = Value.struct();
        unread.forEach((name, events) -> {
            if (!events.isEmpty()) {
                byReceiver.put(name, write(events.stream(), registry, types));
            }
        });
        Value.Struct all = Value.struct()
                .put("queued", write(queued.stream().filter(Objects::nonNull), registry, types))
                .put("unread", byReceiver.build())
                .build();
        return types.isEmpty()
                ? all
                : all.with(StoredEvent.TYPES, Schema.of(types.values()).toValue());
    }

    private static Value write(Stream<Object> events, Registry registry, Map<String, TypeDef> types) {
        return Value.items(
                events.map(event -> StoredEvent.write(event, registry, types)).toList());
    }

    private static PendingEvents read(Value form) {
        PendingEvents pending = new PendingEvents();
        Value.Struct parts = form.asStruct();
        Schema types =
                parts.has(StoredEvent.TYPES) ? Schema.fromValue(parts.get(StoredEvent.TYPES)) : StoredEvent.NO_TYPES;
        pending.queued.addAll(pending.readList(parts.get("queued"), types));
        if (!parts.get("unread").isNull()) {
            parts.get("unread")
                    .asStruct()
                    .fields()
                    .forEach((name, list) -> pending.unread.put(name, new ArrayDeque<>(pending.readList(list, types))));
        }
        pending.anyStored = pending.size > 0;
        return pending;
    }

    private List<StoredEvent> readList(Value list, Schema types) {
        // An event that was opaque as a whole is saved as null, which the save has reported.
        List<StoredEvent> events = list.isNull()
                ? List.of()
                : list.asList().stream()
                        .map(form -> StoredEvent.read(form, types))
                        .filter(event -> !event.value().isNull())
                        .toList();
        for (StoredEvent event : events) {
            if (ValueTrees.holdsHole(event.value())) {
                throw new ValueException(
                        FieldPath.root(),
                        "a pending " + event.type() + " event holds something that only the game can make");
            }
        }
        size += events.size();
        return events;
    }

    /** Turns the stored events whose classes are known by now into objects. */
    void revive(Registry registry) {
        queued.replaceAll(event -> event instanceof StoredEvent stored ? stored.revive(registry) : event);
        for (ArrayDeque<Object> events : unread.values()) {
            for (int left = events.size(); left > 0; left--) {
                Object event = events.remove();
                events.add(event instanceof StoredEvent stored ? stored.revive(registry) : event);
            }
        }
        anyStored = stored().anyMatch(event -> event.problem() == null);
    }

    Stream<StoredEvent> stored() {
        return Stream.concat(queued.stream(), unread.values().stream().flatMap(Collection::stream))
                .filter(StoredEvent.class::isInstance)
                .map(StoredEvent.class::cast);
    }

    /** Whether a queue entry holds an event of this type that can be handed out. */
    static boolean isA(Class<?> type, @Nullable Object event) {
        return type.isInstance(event) && !(event instanceof StoredEvent);
    }
}
