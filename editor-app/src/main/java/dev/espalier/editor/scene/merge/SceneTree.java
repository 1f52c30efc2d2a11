package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.archive.comments.JsonComment;
import dev.espalier.ecs.internal.archive.model.NamedClasses;
import dev.espalier.ecs.internal.archive.model.UnresolvedConflicts;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scene as it is written: a prefab instance is one entry, in the form of {@link OverrideFolding#fold}. Immutable.
 *
 * @param head the file's keys besides its entities and those that the writer derives
 * @param entries by id; siblings are in order
 */
public record SceneTree(Value.Struct head, Map<String, Value.Struct> entries) {
    static final String ID = "id";
    static final String NAME = "name";
    static final String PARENT = "parent";
    static final String COMPONENTS = "components";
    static final String PREFAB = "prefab";
    static final String TYPES = "types";
    static final String GLOBALS = "globals";
    static final Value.Struct NOTHING = Value.struct().build();

    /** The tree for a file that does not exist on one side of a git merge. */
    public static final SceneTree EMPTY = new SceneTree(NOTHING, Map.of());

    public List<MergeConflict> conflicts() {
        return MergeConflict.in(head);
    }

    SceneTree withConflicts(List<MergeConflict> conflicts) {
        List<Value.Struct> stored =
                conflicts.stream().map(MergeConflict::stored).toList();
        return new SceneTree(
                with(head, UnresolvedConflicts.KEY, stored.isEmpty() ? null : Value.items(stored)), entries);
    }

    /** An entity's name path; one with no name stands in it as its id, after its prefab's name if it has one. */
    public String path(String id) {
        Deque<String> names = new ArrayDeque<>();
        for (String at = id; at != null; ) {
            if (names.size() == SceneContents.MAX_PATH_DEPTH) {
                return "…/" + String.join("/", names);
            }
            String holder = holder(entries.keySet(), at);
            Value.Struct entry = entries.get(holder);
            if (entry == null) {
                return id;
            }
            names.push(label(holder, entry) + at.substring(holder.length()));
            at = text(entry, PARENT);
        }
        return "/" + String.join("/", names);
    }

    private static String label(String id, Value.Struct entry) {
        String name = text(entry, NAME);
        String prefab = text(entry, PREFAB);
        if (name != null || prefab == null) {
            return name != null ? name : id;
        }
        String file = prefab.substring(prefab.lastIndexOf('/') + 1);
        return file.replaceFirst("\\.(scene\\.json|json|pack)$", "") + " (" + id + ")";
    }

    /** By the entry that holds them, or null for the roots. Those under an inherited entity count as its instance's. */
    Map<@Nullable String, List<String>> children() {
        Map<@Nullable String, List<String>> children = new HashMap<>();
        entries.forEach((id, entry) -> children.computeIfAbsent(above(entries, entry), first -> new ArrayList<>())
                .add(id));
        return children;
    }

    /** Whether each entry is followed by all that are below it, as in a file that was saved or merged. */
    boolean isInPreorder() {
        Deque<String> open = new ArrayDeque<>();
        for (Map.Entry<String, Value.Struct> each : entries.entrySet()) {
            String parent = above(entries, each.getValue());
            while (!open.isEmpty() && !open.element().equals(parent)) {
                open.pop();
            }
            if (parent != null && open.isEmpty()) {
                return false;
            }
            open.push(each.getKey());
        }
        return true;
    }

    /** The entry that is an entry's parent, or that its parent is inherited by. */
    static @Nullable String above(Map<String, Value.Struct> entries, Value.Struct entry) {
        String parent = text(entry, PARENT);
        return parent == null ? null : holder(entries.keySet(), parent);
    }

    /** The id itself, or for {@code instance/inner} that of the instance. */
    static String holder(Set<String> ids, String id) {
        for (int end = id.length(); end >= 0; end = id.lastIndexOf('/', end - 1)) {
            if (ids.contains(id.substring(0, end))) {
                return id.substring(0, end);
            }
        }
        return id;
    }

    /** An entry as a file has it in JSON. */
    static Value.Struct asWritten(Value.Struct entry) {
        return OverrideFolding.unfold(with(entry, JsonComment.KEY, null));
    }

    static @Nullable String text(Value.Struct struct, String key) {
        return struct.get(key) instanceof Value.Text text ? text.value() : null;
    }

    /** The object under a key; an empty one for anything else. */
    static Value.Struct part(Value.Struct struct, String key) {
        return struct.get(key) instanceof Value.Struct part ? part : NOTHING;
    }

    static List<Value> items(@Nullable Value value) {
        return value instanceof Value.Items list ? list.items() : List.of();
    }

    static Value.Struct with(Value.Struct struct, String key, @Nullable Value value) {
        return value != null ? struct.with(key, value) : struct.has(key) ? struct.without(key) : struct;
    }

    /** Sets or removes the value at a path of keys. Makes the objects on the way that a save leaves out when empty. */
    static Value.Struct with(Value.Struct holder, FieldPath path, @Nullable Value value) {
        if (!(path.steps().get(0) instanceof FieldPath.Key key)) {
            throw new ValueException(path, "expected a key");
        }
        if (path.steps().size() == 1) {
            return with(holder, key.name(), value);
        }
        Value old = holder.fields().get(key.name());
        Value.Struct inner = with(
                old == null ? NOTHING : old.asStruct(),
                new FieldPath(path.steps().subList(1, path.steps().size())),
                value);
        return old == null && inner.fields().isEmpty() ? holder : holder.with(key.name(), inner);
    }

    static boolean startsWith(FieldPath path, FieldPath start) {
        return path.steps().size() >= start.steps().size()
                && path.prefix(start.steps().size()).equals(start);
    }

    /** As much of a path as a conflict can name: the way to the first list, or to an object of another case. */
    static FieldPath keysOf(FieldPath path) {
        return new FieldPath(path.steps().stream()
                .takeWhile(
                        step -> step instanceof FieldPath.Key key && !key.name().equals(ValueTrees.TYPE))
                .toList());
    }

    /** Sets the parent of an entry, or overrides that of an inherited entity. */
    static void setParent(Map<String, Value.Struct> entries, String id, Value parent) {
        String holder = holder(entries.keySet(), id);
        FieldPath path = holder.equals(id)
                ? FieldPath.root()
                : FieldPath.root().key(OverrideFolding.KEY).key(id.substring(holder.length() + 1));
        entries.computeIfPresent(
                holder, (same, entry) -> with(entry, path.key(PARENT), parent.isNull() ? null : parent));
    }

    /** As {@link #with}, leaving out an empty object or list. */
    static Value.Struct withFilled(Value.Struct struct, String key, Value value) {
        return with(struct, key, isEmptyContainer(value) ? null : value);
    }

    static boolean isEmptyContainer(Value value) {
        return value.equals(NOTHING)
                || (value instanceof Value.Items list && list.items().isEmpty());
    }

    static void putUnlessAbsent(Value.Struct.Builder out, String key, @Nullable Value value) {
        if (value != null) {
            out.put(key, value);
        }
    }

    /** What its values name, those of conflicts too. Components with no type are plain trees, and name nothing. */
    NamedClasses namedClasses(Schema schema) {
        NamedClasses named = new NamedClasses(schema);
        named.add(head.get(UnresolvedConflicts.KEY));
        Stream.concat(Stream.of(head), entries.values().stream()).forEach(holder -> {
            named.add(holder.get(OverrideFolding.KEY));
            part(holder, holder.has(ID) ? COMPONENTS : GLOBALS).fields().forEach((key, value) -> {
                if (holder.has(PREFAB)
                        || ValueTrees.holds(value, LinkTarget::isLink)
                        || MergeSchema.typeIn(schema, key).form() != TypeDef.Form.UNTYPED) {
                    named.add(value);
                }
            });
        });
        return named;
    }
}
