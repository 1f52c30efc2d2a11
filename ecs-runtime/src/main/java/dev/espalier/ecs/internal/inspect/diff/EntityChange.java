package dev.espalier.ecs.internal.inspect.diff;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** One difference between two {@link SceneContents}. Entities are ids, and components are keys of {@link EntityContents#components}. */
public sealed interface EntityChange {
    /** The entity concerned, or {@link EntityContents#GLOBALS}. */
    String id();

    /** A change inside one component. */
    sealed interface OfComponent extends EntityChange {
        String component();
    }

    /** A new entity, whose children are changes of their own. It follows a sibling, or for null comes first. */
    record Added(EntityContents item, @Nullable String follows) implements EntityChange {
        @Override
        public String id() {
            return item.id();
        }
    }

    /** An entity that is gone. Each of its children is removed or moved by a change of its own. */
    record Removed(String id) implements EntityChange {}

    record Renamed(
            String id, @Nullable String before, @Nullable String after) implements EntityChange {}

    /** An entity with another parent, or out of order among its siblings. It follows one, or for null comes first. */
    record Moved(
            String id, @Nullable String parent, @Nullable String follows) implements EntityChange {}

    record ComponentAdded(String id, String component, Value value) implements OfComponent {}

    record ComponentRemoved(String id, String component) implements OfComponent {}

    /** One place in a component; a list counts as one place. A side is null where its object lacks the key. */
    record FieldChanged(
            String id,
            String component,
            FieldPath path,
            @Nullable Value before,
            @Nullable Value after) implements OfComponent {}

    /** The cells of a layer that differ, as the runs of a {@code paint} edit. */
    record Painted(String id, String component, Value.Struct cells) implements OfComponent {}
}
