package dev.espalier.editor.play;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.diff.Change;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The edits made by hand to one of a game's scenes, in the game's terms and oldest first.
 *
 * @param otherIds by the id in the changes, the others that the file may know the entity by
 */
record SceneEdits(List<Change> changes, Map<String, List<String>> otherIds) {

    /** Converts the edits to the file's ids and type names, with asset paths relative to the file, not to its copy. */
    List<Change> translated(Contents inFile, URI scene, Path file) {
        Map<String, String> ids = new HashMap<>();
        otherIds.forEach((id, others) -> others.stream()
                .filter(other -> inFile.item(id) == null && inFile.item(other) != null)
                .findFirst()
                .ifPresent(other -> ids.put(id, other)));
        Translator translator = new Translator(inFile, ids, scene, file);
        return withMissingComponents(
                inFile, changes.stream().map(translator::change).toList());
    }

    /** A field of a component that the game's code added is kept in a component that is otherwise at its defaults. */
    private static List<Change> withMissingComponents(Contents inFile, List<Change> edits) {
        Map<String, Set<String>> components = new HashMap<>();
        List<Change> all = new ArrayList<>();
        for (Change edit : edits) {
            Item item = inFile.item(edit.id());
            if (item != null || edit instanceof Change.Added) {
                Item first = item != null ? item : ((Change.Added) edit).item();
                components.computeIfAbsent(
                        edit.id(), id -> new HashSet<>(first.components().keySet()));
            }
            Set<String> has = components.get(edit.id());
            if (has != null
                    && edit instanceof Change.OfComponent inside
                    && has.add(inside.component())
                    && (edit instanceof Change.FieldChanged || edit instanceof Change.Painted)) {
                Value blank = inFile.schema().defaultOf(new Kind.Named(Item.typeOf(inside.component())));
                all.add(new Change.ComponentAdded(edit.id(), inside.component(), blank));
            }
            all.add(edit);
        }
        return all;
    }

    private record Translator(Contents inFile, Map<String, String> ids, URI scene, Path file) {

        Change change(Change edit) {
            String id = ids.getOrDefault(edit.id(), edit.id());
            if (edit instanceof Change.Added added) {
                return new Change.Added(item(id, added.item()), id(added.follows()));
            }
            if (edit instanceof Change.Moved moved) {
                return new Change.Moved(id, id(moved.parent()), id(moved.follows()));
            }
            if (edit instanceof Change.Renamed renamed) {
                return new Change.Renamed(id, renamed.before(), renamed.after());
            }
            if (!(edit instanceof Change.OfComponent inside)) {
                return new Change.Removed(id);
            }
            String key = key(id, inside.component());
            if (edit instanceof Change.FieldChanged field) {
                return new Change.FieldChanged(
                        id, key, field.path(), null, field.after() == null ? null : value(field.after()));
            }
            if (edit instanceof Change.ComponentAdded added) {
                return new Change.ComponentAdded(id, key, value(added.value()));
            }
            return edit instanceof Change.Painted painted
                    ? new Change.Painted(id, key, painted.cells())
                    : new Change.ComponentRemoved(id, key);
        }

        private Item item(String id, Item item) {
            Map<String, Value> components = new TreeMap<>();
            item.components().forEach((key, value) -> components.put(key(id, key), value(value)));
            Origin origin = item.origin() != null
                            && scene.equals(item.origin().load().source())
                    ? new Origin(
                            new Origin.Load("", file.toUri()), id, item.origin().extras())
                    : item.origin();
            return new Item(id, origin, item.name(), id(item.parent()), components);
        }

        /** A file may know one type both by its short name and by its full one, and an entity has it under either. */
        private String key(String id, String component) {
            Item item = inFile.item(id);
            String brief = component.replaceFirst("^[^#]*\\.", "");
            return item != null && item.components().containsKey(brief)
                    ? brief
                    : Contents.keyIn(inFile.schema(), component);
        }

        private @Nullable String id(@Nullable String id) {
            return id == null ? null : ids.getOrDefault(id, id);
        }

        private Value value(Value value) {
            return Trees.mapRefs(value, ref -> new Value.Ref(ids.getOrDefault(ref.target(), ref.target())));
        }
    }
}
