package dev.espalier.ecs.internal.instance;

import dev.espalier.ecs.internal.cluster.Unloading;
import dev.espalier.ecs.internal.prefab.Change;
import dev.espalier.reflect.value.FieldPath;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A filter that selects some of an instance's overrides. A null field matches anything.
 *
 * @param part an inner id
 * @param component a type's full name
 */
public record Choice(
        @Nullable String part,
        Change.@Nullable Kind kind,
        @Nullable String component,
        FieldPath path) {
    /** Every override, except those for this instance's own placement and name. */
    public static final Choice ALL = new Choice(null, null, null, FieldPath.root());

    private static final String TRANSFORM = "dev.espalier.ecs.level.Transform2D";

    boolean takes(Change change, String root) {
        if (kind == null && component == null && change.part().equals(root) && isPlacement(change)) {
            return false;
        }
        return (part == null || part.equals(change.part()))
                && (kind == null || kind == change.kind())
                && (component == null || (component.equals(change.component()) && change.touches(path)));
    }

    /** Whether it selects the entities that were added under a part. */
    boolean takesAddedUnder(String parent) {
        return component == null
                && (kind == null || kind == Change.Kind.ADDED_ENTITY)
                && (part == null || part.equals(parent));
    }

    private static boolean isPlacement(Change change) {
        return change.kind() == Change.Kind.NAME
                || change.component().equals(Unloading.MEMBER)
                || (change.component().equals(TRANSFORM)
                        && Set.of("", "x", "y").contains(change.path().toString()));
    }
}
