package dev.espalier.ecs.internal.instance;

import dev.espalier.ecs.internal.binding.StoredValues;
import dev.espalier.ecs.internal.prefab.Change;
import dev.espalier.ecs.internal.prefab.Differences;
import dev.espalier.ecs.internal.prefab.Node;
import dev.espalier.ecs.internal.prefab.Overlay;
import dev.espalier.ecs.internal.prefab.SharedOverrides;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instance's overrides, as {@code prefab.overrides} lists them. A row holds the params that select it. */
record OverrideRows(Instances instances, Instance instance) {
    List<Value> list() {
        Differences differences = instance.differences();
        List<Change> changes = differences.changes();
        List<Change> unused = new Overlay(instance.dialect(), differences.base(), false, changes).unused();
        StoredValues values = SharedOverrides.valuesOf(instance.dialect(), differences.base());
        List<Value> rows = new ArrayList<>();
        for (Change change : changes) {
            Long entity = instance.parts().entities().get(change.part());
            Node base = differences.base().get(change.part());
            rows.add(row(entity == null ? instance.root() : entity, change)
                    .put("name", base == null ? null : base.name())
                    .put("inherited", inWorld(inherited(change, base, values)))
                    .put("unused", unused.contains(change))
                    .build());
        }
        for (long added : instance.added(Choice.ALL)) {
            String parent = instance.parts().idOf(instances.world.tree().parent(added));
            rows.add(row(added, Change.of(Change.Kind.ADDED_ENTITY, parent, Value.ofNull()))
                    .put("name", instances.world.tree().name(added))
                    .put("inherited", Value.ofNull())
                    .put("unused", false)
                    .build());
        }
        return rows;
    }

    private Value.Struct.Builder row(long entity, Change change) {
        boolean ofComponent = !change.component().isEmpty();
        return Value.struct()
                .put("entity", Handles.text(entity))
                .put("part", change.part())
                .put("kind", change.kind().text())
                .put("component", ofComponent ? instance.dialect().shortName(change.component()) : null)
                .put("path", change.kind() == Change.Kind.FIELD ? change.path().toString() : null)
                .put("value", inWorld(change.value()));
    }

    private static Value inherited(Change change, @Nullable Node base, StoredValues values) {
        if (base == null) {
            return Value.ofNull();
        }
        return change.kind() == Change.Kind.NAME
                ? Value.of(base.name())
                : Objects.requireNonNullElse(
                        values.locate(Node.inner(change.part()), change.component(), change.path())
                                .value(),
                        Value.ofNull());
    }

    private Value inWorld(Value value) {
        return Trees.mapRefs(value, ref -> {
            if (!Node.isInner(ref.target())) {
                return new Value.Ref(Node.bare(ref.target()));
            }
            Long part = instance.parts().entities().get(Node.bare(ref.target()));
            return part == null ? Value.ofNull() : new Value.Ref(Handles.text(part));
        });
    }
}
