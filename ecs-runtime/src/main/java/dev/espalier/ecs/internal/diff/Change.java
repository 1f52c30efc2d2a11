package dev.espalier.ecs.internal.diff;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** One difference between two {@link Contents}. Entities are ids, and components are keys of {@link Item#components}. */
public sealed interface Change {
    /** The entity concerned, or {@link Item#GLOBALS}. */
    String id();

    /** A change inside one component. */
    sealed interface OfComponent extends Change {
        String component();
    }

    /** A new entity, whose children are changes of their own. It follows a sibling, or for null comes first. */
    record Added(Item item, @Nullable String follows) implements Change {
        @Override
        public String id() {
            return item.id();
        }
    }

    /** An entity that is gone. Each of its children is removed or moved by a change of its own. */
    record Removed(String id) implements Change {}

    record Renamed(
            String id, @Nullable String before, @Nullable String after) implements Change {}

    /** An entity with another parent, or out of order among its siblings. It follows one, or for null comes first. */
    record Moved(
            String id, @Nullable String parent, @Nullable String follows) implements Change {}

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
