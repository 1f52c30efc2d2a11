package dev.espalier.ecs.internal.feature.prefabs.instance;

import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A filter that selects some of an instance's overrides. A null field matches anything.
 *
 * @param part an inner id
 * @param component a type's full name
 */
public record OverrideFilter(
        @Nullable String part,
        PrefabOverride.@Nullable Kind kind,
        @Nullable String component,
        FieldPath path) {
    /** Every override, except those for this instance's own placement and name. */
    public static final OverrideFilter ALL = new OverrideFilter(null, null, null, FieldPath.root());

    boolean matches(PrefabOverride change, String root) {
        if (kind == null && component == null && change.part().equals(root) && isPlacement(change)) {
            return false;
        }
        return (part == null || part.equals(change.part()))
                && (kind == null || kind == change.kind())
                && (component == null || (component.equals(change.component()) && change.touches(path)));
    }

    /** Whether it selects the entities that were added under a part. */
    boolean matchesAddedUnder(String parent) {
        return component == null
                && (kind == null || kind == PrefabOverride.Kind.ADDED_ENTITY)
                && (part == null || part.equals(parent));
    }

    private static boolean isPlacement(PrefabOverride change) {
        return change.kind() == PrefabOverride.Kind.NAME
                || change.component().equals(TypeNames.IN_CLUSTER)
                || (change.component().equals(TypeNames.TRANSFORM)
                        && Set.of("", "x", "y").contains(change.path().toString()));
    }
}
