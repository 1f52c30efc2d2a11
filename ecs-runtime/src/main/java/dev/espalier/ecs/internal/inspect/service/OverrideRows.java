package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.ecs.internal.feature.prefabs.OverrideFinder;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverlay;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.SharedOverrides;
import dev.espalier.ecs.internal.feature.prefabs.instance.LiveInstance;
import dev.espalier.ecs.internal.feature.prefabs.instance.OverrideFilter;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.OverrideRow;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instance's overrides, as {@code prefab.overrides} lists them. A row holds the params that select it. */
record OverrideRows(HierarchyAccess tree, LiveInstance instance) {
    List<OverrideRow> list() {
        OverrideFinder differences = instance.differences();
        List<PrefabOverride> changes = differences.changes();
        List<PrefabOverride> unused =
                new PrefabOverlay(instance.normalizer(), differences.base(), false, changes).unused();
        StoredValueNavigator values = SharedOverrides.valuesOf(instance.normalizer(), differences.base());
        List<OverrideRow> rows = new ArrayList<>();
        for (PrefabOverride change : changes) {
            Long entity = instance.parts().entities().get(change.part());
            PrefabNode base = differences.base().get(change.part());
            rows.add(row(
                    entity == null ? instance.root() : entity,
                    change,
                    base == null ? null : base.name(),
                    inherited(change, base, values),
                    unused.contains(change)));
        }
        for (long added : instance.added(OverrideFilter.ALL)) {
            String parent = instance.parts().idOf(tree.parent(added));
            PrefabOverride change = PrefabOverride.of(PrefabOverride.Kind.ADDED_ENTITY, parent, Value.ofNull());
            rows.add(row(added, change, tree.name(added), Value.ofNull(), false));
        }
        return rows;
    }

    private OverrideRow row(
            long entity, PrefabOverride change, @Nullable String name, Value inherited, boolean unused) {
        return new OverrideRow(
                HandleBits.text(entity),
                change.part(),
                change.kind().text(),
                change.component().isEmpty() ? null : instance.normalizer().shortName(change.component()),
                change.kind() == PrefabOverride.Kind.FIELD ? change.path().toString() : null,
                inWorld(change.value()),
                name,
                inWorld(inherited),
                unused);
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
