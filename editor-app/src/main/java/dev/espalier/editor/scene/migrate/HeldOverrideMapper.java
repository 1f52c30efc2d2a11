package dev.espalier.editor.scene.migrate;

import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Maps an override that is in no component, because its prefab has been migrated and has no place for it. */
final class HeldOverrideMapper {

    private HeldOverrideMapper() {}

    /**
     * The override under the names of a type.
     *
     * @param fit fits a part of a component to that type; a null result drops it
     * @return null if what it overrides was dropped
     */
    static @Nullable PrefabOverride refitted(PrefabOverride change, Function<Value, @Nullable Value> fit) {
        if (change.kind() == PrefabOverride.Kind.REMOVED_COMPONENT) {
            return change;
        }
        Value at = fit.apply(ValueTrees.nested(change.path(), change.value()));
        List<FieldPath.Step> steps = new ArrayList<>();
        for (FieldPath.Step step : change.path().steps()) {
            if (at instanceof Value.Struct struct && !struct.fields().isEmpty()) {
                String key = struct.fields().keySet().iterator().next();
                steps.add(new FieldPath.Key(key));
                at = struct.get(key);
            } else if (at instanceof Value.Items list && !list.items().isEmpty()) {
                steps.add(step);
                at = list.items().get(0);
            } else {
                return null;
            }
        }
        return at == null
                ? null
                : new PrefabOverride(change.kind(), change.part(), change.component(), new FieldPath(steps), at);
    }
}
