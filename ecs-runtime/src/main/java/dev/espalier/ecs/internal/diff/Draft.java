package dev.espalier.ecs.internal.diff;

import dev.espalier.ecs.internal.binding.StoredValues;
import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.ecs.internal.cells.Layers;
import dev.espalier.ecs.internal.cells.Runs;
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
 * A mutable copy of {@link Contents} for applying changes. The remaining descendants of removed entities are dropped.
 */
final class Draft {
    private final Contents start;
    private final Map<String, Item> items;
    private final Map<@Nullable String, List<String>> children = new HashMap<>();

    Draft(Contents start) {
        this.start = start;
        items = new HashMap<>(start.entities());
        items.put(Item.GLOBALS, start.globals());
        start.entities().values().forEach(item -> childrenOf(item.parent()).add(item.id()));
    }

    void apply(Change change) {
        Item item = items.get(change.id());
        if (item == null) {
            if (change instanceof Change.Added added && exists(added.item().parent())) {
                place(added.item(), added.follows());
            }
        } else if (change instanceof Change.Removed) {
            childrenOf(item.parent()).remove(item.id());
            items.remove(item.id());
        } else if (change instanceof Change.Renamed renamed) {
            items.put(item.id(), new Item(item.id(), item.origin(), renamed.after(), item.parent(), item.components()));
        } else if (change instanceof Change.Moved moved) {
            if (exists(moved.parent()) && !isWithin(moved.parent(), item.id())) {
                childrenOf(item.parent()).remove(item.id());
                place(
                        new Item(item.id(), item.origin(), item.name(), moved.parent(), item.components()),
                        moved.follows());
            }
        } else if (change instanceof Change.OfComponent inside && isOfGame(item, inside)) {
            write(inside);
        } else if (change instanceof Change.OfComponent inside) {
            Map<String, Value> components = new TreeMap<>(item.components());
            components.compute(inside.component(), (key, value) -> changed(value, inside));
            items.put(item.id(), item.with(components));
        }
    }

    /**
     * An edit made in a game has no old value, and uses the inspector's view, which may differ from the stored form.
     */
    private static boolean isOfGame(Item item, Change.OfComponent change) {
        Value old = item.components().get(change.component());
        return old != null
                && StoredValues.differsFromView(old)
                && (change instanceof Change.FieldChanged field
                        ? field.before() == null
                        : change instanceof Change.ComponentAdded);
    }

    private void write(Change.OfComponent change) {
        StoredValues values = Contents.valuesOf(start.schema(), items::get);
        FieldPath path = change instanceof Change.FieldChanged field ? field.path() : FieldPath.root();
        Value shown =
                change instanceof Change.FieldChanged field ? field.after() : ((Change.ComponentAdded) change).value();
        StoredValues.Location at =
                values.locate(change.id().equals(Item.GLOBALS) ? null : change.id(), change.component(), path);
        if (shown == null) {
            set(at, null);
        } else {
            values.write(at, shown, this::set);
        }
    }

    private void set(StoredValues.Location at, @Nullable Value part) {
        items.computeIfPresent(Objects.requireNonNullElse(at.holder(), Item.GLOBALS), (id, item) -> {
            Map<String, Value> components = new TreeMap<>(item.components());
            components.computeIfPresent(
                    at.component(),
                    (key, whole) -> Objects.requireNonNullElse(Fields.with(whole, at.path(), part), whole));
            return item.with(components);
        });
    }

    private static @Nullable Value changed(@Nullable Value value, Change.OfComponent change) {
        if (change instanceof Change.ComponentAdded added) {
            return added.value();
        }
        if (value != null && change instanceof Change.FieldChanged field) {
            Value next = Fields.with(value, field.path(), field.after());
            return next == null ? value : next;
        }
        if (value instanceof Value.Struct layer && change instanceof Change.Painted painted) {
            Cells cells = Cells.fromValue(layer.get(Layers.FIELD));
            Runs.read(painted.cells(), cells::set);
            return layer.with(Layers.FIELD, cells.toValue());
        }
        return change instanceof Change.ComponentRemoved ? null : value;
    }

    private boolean exists(@Nullable String parent) {
        return parent == null || items.containsKey(parent);
    }

    private boolean isWithin(@Nullable String id, String top) {
        Item at = items.get(id);
        while (at != null && !at.id().equals(top)) {
            at = items.get(at.parent());
        }
        return at != null;
    }

    private void place(Item item, @Nullable String follows) {
        items.put(item.id(), item);
        List<String> siblings = childrenOf(item.parent());
        int before = follows == null ? -1 : siblings.lastIndexOf(follows);
        siblings.add(follows != null && before < 0 ? siblings.size() : before + 1, item.id());
    }

    private List<String> childrenOf(@Nullable String parent) {
        return children.computeIfAbsent(parent, absent -> new ArrayList<>());
    }

    Contents toContents() {
        return new Contents(
                start.schema(),
                Collections.unmodifiableMap(Contents.preorder(items, children)),
                items.getOrDefault(Item.GLOBALS, start.globals()));
    }
}
