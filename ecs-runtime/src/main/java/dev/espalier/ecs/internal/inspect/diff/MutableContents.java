package dev.espalier.ecs.internal.inspect.diff;

import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A mutable copy of {@link SceneContents} for applying changes. The remaining descendants of removed entities are dropped.
 */
final class MutableContents {
    private final SceneContents start;
    private final Map<String, EntityContents> items;
    private final Map<@Nullable String, List<String>> children = new HashMap<>();

    MutableContents(SceneContents start) {
        this.start = start;
        items = new HashMap<>(start.entities());
        items.put(EntityContents.GLOBALS, start.globals());
        start.entities().values().forEach(item -> childrenOf(item.parent()).add(item.id()));
    }

    void apply(EntityChange change) {
        EntityContents item = items.get(change.id());
        if (item == null) {
            if (change instanceof EntityChange.Added added
                    && exists(added.item().parent())) {
                place(added.item(), added.follows());
            }
        } else if (change instanceof EntityChange.Removed) {
            childrenOf(item.parent()).remove(item.id());
            items.remove(item.id());
        } else if (change instanceof EntityChange.Renamed renamed) {
            items.put(
                    item.id(),
                    new EntityContents(item.id(), item.origin(), renamed.after(), item.parent(), item.components()));
        } else if (change instanceof EntityChange.Moved moved) {
            if (exists(moved.parent()) && !isWithin(moved.parent(), item.id())) {
                childrenOf(item.parent()).remove(item.id());
                place(
                        new EntityContents(item.id(), item.origin(), item.name(), moved.parent(), item.components()),
                        moved.follows());
            }
        } else if (change instanceof EntityChange.OfComponent inside && isOfGame(item, inside)) {
            write(inside);
        } else if (change instanceof EntityChange.OfComponent inside) {
            Map<String, Value> components = new TreeMap<>(item.components());
            components.compute(inside.component(), (key, value) -> changed(value, inside));
            items.put(item.id(), item.with(components));
        }
    }

    /**
     * An edit made in a game has no old value, and uses the inspector's view, which may differ from the stored form.
     */
    private static boolean isOfGame(EntityContents item, EntityChange.OfComponent change) {
        Value old = item.components().get(change.component());
        return old != null
                && StoredValueNavigator.differsFromView(old)
                && (change instanceof EntityChange.FieldChanged field
                        ? field.before() == null
                        : change instanceof EntityChange.ComponentAdded);
    }

    private void write(EntityChange.OfComponent change) {
        StoredValueNavigator values = SceneContents.valuesOf(start.schema(), items::get);
        FieldPath path = change instanceof EntityChange.FieldChanged field ? field.path() : FieldPath.root();
        Value shown = change instanceof EntityChange.FieldChanged field
                ? field.after()
                : ((EntityChange.ComponentAdded) change).value();
        StoredValueNavigator.Location at = values.locate(
                change.id().equals(EntityContents.GLOBALS) ? null : change.id(), change.component(), path);
        if (shown == null) {
            set(at, null);
        } else {
            values.write(at, shown, this::set);
        }
    }

    private void set(StoredValueNavigator.Location at, @Nullable Value part) {
        items.computeIfPresent(Objects.requireNonNullElse(at.holder(), EntityContents.GLOBALS), (id, item) -> {
            Map<String, Value> components = new TreeMap<>(item.components());
            components.computeIfPresent(
                    at.component(),
                    (key, whole) -> Objects.requireNonNullElse(FieldChangeApplier.with(whole, at.path(), part), whole));
            return item.with(components);
        });
    }

    private static @Nullable Value changed(@Nullable Value value, EntityChange.OfComponent change) {
        if (change instanceof EntityChange.ComponentAdded added) {
            return added.value();
        }
        if (value != null && change instanceof EntityChange.FieldChanged field) {
            Value next = FieldChangeApplier.with(value, field.path(), field.after());
            return next == null ? value : next;
        }
        if (value instanceof Value.Struct layer && change instanceof EntityChange.Painted painted) {
            Cells cells = Cells.fromValue(layer.get(LayerCells.FIELD));
            CellRuns.read(painted.cells(), cells::set);
            return layer.with(LayerCells.FIELD, cells.toValue());
        }
        return change instanceof EntityChange.ComponentRemoved ? null : value;
    }

    private boolean exists(@Nullable String parent) {
        return parent == null || items.containsKey(parent);
    }

    private boolean isWithin(@Nullable String id, String top) {
        EntityContents at = items.get(id);
        while (at != null && !at.id().equals(top)) {
            at = items.get(at.parent());
        }
        return at != null;
    }

    private void place(EntityContents item, @Nullable String follows) {
        items.put(item.id(), item);
        List<String> siblings = childrenOf(item.parent());
        int before = follows == null ? -1 : siblings.lastIndexOf(follows);
        siblings.add(follows != null && before < 0 ? siblings.size() : before + 1, item.id());
    }

    private List<String> childrenOf(@Nullable String parent) {
        return children.computeIfAbsent(parent, absent -> new ArrayList<>());
    }

    SceneContents toContents() {
        return new SceneContents(
                start.schema(),
                Collections.unmodifiableMap(SceneContents.preorder(items, children)),
                items.getOrDefault(EntityContents.GLOBALS, start.globals()));
    }
}
