package dev.espalier.ecs.internal.inspect.diff;

import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.internal.values.kinds.ValueDiff;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the changes that turn one {@link SceneContents} into another. Any thread. */
public final class ContentsDiffer {
    private final Schema schema;
    private final List<EntityChange> changes = new ArrayList<>();

    private ContentsDiffer(Schema schema) {
        this.schema = schema;
    }

    /**
     * The changes in an order in which they can be made: the globals, the entities of {@code after} from the top, and
     * then the removals. As few entities as possible count as moved. Both sides must name their types alike, which
     * {@link SceneContents#readBy} ensures.
     */
    public static List<EntityChange> between(SceneContents before, SceneContents after) {
        ContentsDiffer diff = new ContentsDiffer(after.schema());
        diff.components(before.globals(), after.globals());
        Set<String> moved = SiblingOrderDiff.moved(before, after);
        Map<@Nullable String, String> lastChild = new HashMap<>();
        for (EntityContents now : after.entities().values()) {
            String follows = lastChild.put(now.parent(), now.id());
            EntityContents was = before.entities().get(now.id());
            if (was == null) {
                diff.changes.add(new EntityChange.Added(now, follows));
                continue;
            }
            if (moved.contains(now.id())) {
                diff.changes.add(new EntityChange.Moved(now.id(), now.parent(), follows));
            }
            if (!Objects.equals(was.name(), now.name())) {
                diff.changes.add(new EntityChange.Renamed(now.id(), was.name(), now.name()));
            }
            diff.components(was, now);
        }
        before.entities().keySet().stream()
                .filter(id -> !after.entities().containsKey(id))
                .forEach(id -> diff.changes.add(new EntityChange.Removed(id)));
        return List.copyOf(diff.changes);
    }

    /** The changes between two values of one place in a component. */
    public static List<EntityChange> within(
            Schema schema, String id, String component, FieldPath path, Value before, Value after) {
        ContentsDiffer diff = new ContentsDiffer(schema);
        diff.place(id, component, path, Kind.Scalar.ANY, before, after);
        return List.copyOf(diff.changes);
    }

    private void components(EntityContents was, EntityContents now) {
        now.components().forEach((component, value) -> {
            Value old = was.components().get(component);
            if (old == null) {
                changes.add(new EntityChange.ComponentAdded(now.id(), component, value));
            } else {
                place(
                        now.id(),
                        component,
                        FieldPath.root(),
                        new Kind.Named(EntityContents.typeOf(component)),
                        old,
                        value);
            }
        });
        was.components().keySet().stream()
                .filter(component -> !now.components().containsKey(component))
                .forEach(component -> changes.add(new EntityChange.ComponentRemoved(now.id(), component)));
    }

    private void place(String id, String component, FieldPath path, Kind kind, Value before, Value after) {

        ValueDiff diff = ValueDiff.with().orderedBy(schema, kind).stoppingAt(at -> isCells(component, at));
        for (ValueDiff.Difference found : diff.between(path, before, after)) {
            if (isCells(component, found.path())
                    && found.before() instanceof Value.Struct old
                    && found.after() instanceof Value.Struct now) {
                cells(id, component, found.path(), old, now);
            } else {
                changes.add(new EntityChange.FieldChanged(id, component, found.path(), found.before(), found.after()));
            }
        }
    }

    private boolean isCells(String component, FieldPath path) {
        TypeDef type = schema.find(component);
        return type != null
                && LayerCells.isLayer(type)
                && path.equals(FieldPath.root().key(LayerCells.FIELD));
    }

    private void cells(String id, String component, FieldPath path, Value old, Value now) {
        try {
            Value.Struct runs = Cells.fromValue(old).changesTo(Cells.fromValue(now));
            if (!runs.fields().isEmpty()) {
                changes.add(new EntityChange.Painted(id, component, runs));
            }
        } catch (ValueException notCells) {
            changes.add(new EntityChange.FieldChanged(id, component, path, old, now));
        }
    }
}
