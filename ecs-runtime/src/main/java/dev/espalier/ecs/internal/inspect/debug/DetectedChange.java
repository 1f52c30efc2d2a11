package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.ObservedChange;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** A detected change to an entity. A value is null where the component was absent, or is not known. */
record DetectedChange(
        BreakpointTrigger.Kind kind,
        long entity,
        @Nullable String name,
        @Nullable FieldLocation location,
        @Nullable Value old,
        @Nullable Value now) {
    long bytes() {
        return (old == null ? 0 : ValueSize.ofTree(old)) + (now == null ? 0 : ValueSize.ofTree(now));
    }

    ObservedChange describe() {
        String component = location == null ? null : location.component();
        String path = location == null ? null : location.path();
        return new ObservedChange(WorldLookup.text(entity), name, kind.word(), component, path, old, now);
    }
}
