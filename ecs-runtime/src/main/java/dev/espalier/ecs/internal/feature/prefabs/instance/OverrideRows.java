package dev.espalier.ecs.internal.feature.prefabs.instance;

import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.ecs.internal.feature.prefabs.OverrideFinder;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverlay;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.SharedOverrides;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instance's overrides, as {@code prefab.overrides} lists them. A row holds the params that select it. */
record OverrideRows(InstanceFinder instances, LiveInstance instance) {
    List<Value> list() {
        OverrideFinder differences = instance.differences();
        List<PrefabOverride> changes = differences.changes();
        List<PrefabOverride> unused =
                new PrefabOverlay(instance.normalizer(), differences.base(), false, changes).unused();
        StoredValueNavigator values = SharedOverrides.valuesOf(instance.normalizer(), differences.base());
        List<Value> rows = new ArrayList<>();
        for (PrefabOverride change : changes) {
            Long entity = instance.parts().entities().get(change.part());
            PrefabNode base = differences.base().get(change.part());
            rows.add(row(entity == null ? instance.root() : entity, change)
                    .put("name", base == null ? null : base.name())
                    .put("inherited", inWorld(inherited(change, base, values)))
                    .put("unused", unused.contains(change))
                    .build());
        }
        for (long added : instance.added(OverrideFilter.ALL)) {
            String parent = instance.parts().idOf(instances.world.tree().parent(added));
            rows.add(row(added, PrefabOverride.of(PrefabOverride.Kind.ADDED_ENTITY, parent, Value.ofNull()))
                    .put("name", instances.world.tree().name(added))
                    .put("inherited", Value.ofNull())
                    .put("unused", false)
                    .build());
        }
        return rows;
    }

    private Value.Struct.Builder row(long entity, PrefabOverride change) {
        boolean ofComponent = !change.component().isEmpty();
        return Value.struct()
                .put("entity", HandleBits.text(entity))
                .put("part", change.part())
                .put("kind", change.kind().text())
                .put("component", ofComponent ? instance.normalizer().shortName(change.component()) : null)
                .put(
                        "path",
                        change.kind() == PrefabOverride.Kind.FIELD
                                ? change.path().toString()
                                : null)
                .put("value", inWorld(change.value()));
    }

    private static Value inherited(PrefabOverride change, @Nullable PrefabNode base, StoredValueNavigator values) {
        if (base == null) {
            return Value.ofNull();
        }
        return change.kind() == PrefabOverride.Kind.NAME
                ? Value.of(base.name())
                : Objects.requireNonNullElse(
                        values.locate(PrefabNode.inner(change.part()), change.component(), change.path())
                                .value(),
                        Value.ofNull());
    }

    private Value inWorld(Value value) {
        return ValueTrees.mapRefs(value, ref -> {
            if (!PrefabNode.isInner(ref.target())) {
                return new Value.Ref(PrefabNode.bare(ref.target()));
            }
            Long part = instance.parts().entities().get(PrefabNode.bare(ref.target()));
            return part == null ? Value.ofNull() : new Value.Ref(HandleBits.text(part));
        });
    }
}
