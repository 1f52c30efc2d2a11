package dev.espalier.ecs.internal.debug;

import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.query.Spot;
import dev.espalier.ecs.internal.query.Trigger;
import dev.espalier.reflect.internal.tree.ValueSize;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** A detected change to an entity. A value is null where the component was absent, or is not known. */
record Change(
        Trigger.Kind kind,
        long entity,
        @Nullable String name,
        @Nullable Spot spot,
        @Nullable Value old,
        @Nullable Value now) {
    long bytes() {
        return (old == null ? 0 : ValueSize.ofTree(old)) + (now == null ? 0 : ValueSize.ofTree(now));
    }

    Value.Struct.Builder describe(Value.Struct.Builder row) {
        row.put("entity", Lookup.text(entity)).put("name", name).put("kind", kind.word());
        if (spot != null) {
            row.put("component", spot.component()).put("path", spot.path());
        }
        if (old != null) {
            row.put("old", old);
        }
        return now == null ? row : row.put("new", now);
    }
}
