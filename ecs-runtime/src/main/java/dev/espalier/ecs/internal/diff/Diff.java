package dev.espalier.ecs.internal.diff;

import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.ecs.internal.cells.Layers;
import dev.espalier.reflect.internal.kinds.Kinds;
import dev.espalier.reflect.internal.kinds.MapOrder;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the changes that turn one {@link Contents} into another. Any thread. */
public final class Diff {
    private final Schema schema;
    private final List<Change> changes = new ArrayList<>();

    private Diff(Schema schema) {
        this.schema = schema;
    }

    /**
     * The changes in an order in which they can be made: the globals, the entities of {@code after} from the top, and
     * then the removals. As few entities as possible count as moved. Both sides must name their types alike, which
     * {@link Contents#readBy} ensures.
     */
    public static List<Change> between(Contents before, Contents after) {
        Diff diff = new Diff(after.schema());
        diff.components(before.globals(), after.globals());
        Set<String> moved = SiblingOrder.moved(before, after);
        Map<@Nullable String, String> lastChild = new HashMap<>();
        for (Item now : after.entities().values()) {
            String follows = lastChild.put(now.parent(), now.id());
            Item was = before.entities().get(now.id());
            if (was == null) {
                diff.changes.add(new Change.Added(now, follows));
                continue;
            }
            if (moved.contains(now.id())) {
                diff.changes.add(new Change.Moved(now.id(), now.parent(), follows));
            }
            if (!Objects.equals(was.name(), now.name())) {
                diff.changes.add(new Change.Renamed(now.id(), was.name(), now.name()));
            }
            diff.components(was, now);
        }
        before.entities().keySet().stream()
                .filter(id -> !after.entities().containsKey(id))
                .forEach(id -> diff.changes.add(new Change.Removed(id)));
        return List.copyOf(diff.changes);
    }

    /** The changes between two values of one place in a component. */
    public static List<Change> within(
            Schema schema, String id, String component, FieldPath path, Value before, Value after) {
        Diff diff = new Diff(schema);
        diff.place(id, component, path, Kind.Scalar.ANY, before, after);
        return List.copyOf(diff.changes);
    }

    private void components(Item was, Item now) {
        now.components().forEach((component, value) -> {
            Value old = was.components().get(component);
            if (old == null) {
                changes.add(new Change.ComponentAdded(now.id(), component, value));
            } else {
                place(now.id(), component, FieldPath.root(), new Kind.Named(Item.typeOf(component)), old, value);
            }
        });
        was.components().keySet().stream()
                .filter(component -> !now.components().containsKey(component))
                .forEach(component -> changes.add(new Change.ComponentRemoved(now.id(), component)));
    }

    private void place(
            String id, String component, FieldPath path, Kind kind, @Nullable Value before, @Nullable Value after) {
        if (before != null && after != null && MapOrder.areSame(schema, kind, before, after)) {
            return;
        }
        if (!(before instanceof Value.Struct old && after instanceof Value.Struct now && Trees.areAlike(old, now))
                || (MapOrder.isOrdered(schema, kind, now) && MapOrder.isReordered(old, now))) {
            changes.add(new Change.FieldChanged(id, component, path, before, after));
        } else if (isCells(component, path)) {
            cells(id, component, path, old, now);
        } else {
            Set<String> keys = new LinkedHashSet<>(now.fields().keySet());
            keys.addAll(old.fields().keySet());
            keys.forEach(key -> place(
                    id,
                    component,
                    path.key(key),
                    Kinds.ofKey(schema, kind, now, key),
                    old.fields().get(key),
                    now.fields().get(key)));
        }
    }

    private boolean isCells(String component, FieldPath path) {
        TypeDef type = schema.find(component);
        return type != null
                && Layers.isLayer(type)
                && path.equals(FieldPath.root().key(Layers.FIELD));
    }

    private void cells(String id, String component, FieldPath path, Value old, Value now) {
        try {
            Value.Struct runs = Cells.fromValue(old).changesTo(Cells.fromValue(now));
            if (!runs.fields().isEmpty()) {
                changes.add(new Change.Painted(id, component, runs));
            }
        } catch (ValueException notCells) {
            changes.add(new Change.FieldChanged(id, component, path, old, now));
        }
    }
}
