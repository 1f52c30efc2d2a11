package dev.espalier.editor.game.play;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.reflect.internal.values.ValueTrees;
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
record ManualSceneEdits(List<EntityChange> changes, Map<String, List<String>> otherIds) {

    /** Converts the edits to the file's ids and type names, with asset paths relative to the file, not to its copy. */
    List<EntityChange> translated(SceneContents inFile, URI scene, Path file) {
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
    private static List<EntityChange> withMissingComponents(SceneContents inFile, List<EntityChange> edits) {
        Map<String, Set<String>> components = new HashMap<>();
        List<EntityChange> all = new ArrayList<>();
        for (EntityChange edit : edits) {
            EntityContents item = inFile.item(edit.id());
            if (item != null || edit instanceof EntityChange.Added) {
                EntityContents first = item != null ? item : ((EntityChange.Added) edit).item();
                components.computeIfAbsent(
                        edit.id(), id -> new HashSet<>(first.components().keySet()));
            }
            Set<String> has = components.get(edit.id());
            if (has != null
                    && edit instanceof EntityChange.OfComponent inside
                    && has.add(inside.component())
                    && (edit instanceof EntityChange.FieldChanged || edit instanceof EntityChange.Painted)) {
                Value blank = inFile.schema().defaultOf(new Kind.Named(EntityContents.typeOf(inside.component())));
                all.add(new EntityChange.ComponentAdded(edit.id(), inside.component(), blank));
            }
            all.add(edit);
        }
        return all;
    }

    private record Translator(SceneContents inFile, Map<String, String> ids, URI scene, Path file) {

        EntityChange change(EntityChange edit) {
            String id = ids.getOrDefault(edit.id(), edit.id());
            if (edit instanceof EntityChange.Added added) {
                return new EntityChange.Added(item(id, added.item()), id(added.follows()));
            }
            if (edit instanceof EntityChange.Moved moved) {
                return new EntityChange.Moved(id, id(moved.parent()), id(moved.follows()));
            }
            if (edit instanceof EntityChange.Renamed renamed) {
                return new EntityChange.Renamed(id, renamed.before(), renamed.after());
            }
            if (!(edit instanceof EntityChange.OfComponent inside)) {
                return new EntityChange.Removed(id);
            }
            String key = key(id, inside.component());
            if (edit instanceof EntityChange.FieldChanged field) {
                return new EntityChange.FieldChanged(
                        id, key, field.path(), null, field.after() == null ? null : value(field.after()));
            }
            if (edit instanceof EntityChange.ComponentAdded added) {
                return new EntityChange.ComponentAdded(id, key, value(added.value()));
            }
            return edit instanceof EntityChange.Painted painted
                    ? new EntityChange.Painted(id, key, painted.cells())
                    : new EntityChange.ComponentRemoved(id, key);
        }

        private EntityContents item(String id, EntityContents item) {
            Map<String, Value> components = new TreeMap<>();
            item.components().forEach((key, value) -> components.put(key(id, key), value(value)));
            EntityOrigin origin =
                    item.origin() != null && scene.equals(item.origin().load().source())
                            ? new EntityOrigin(
                                    new EntityOrigin.Load("", file.toUri()),
                                    id,
                                    item.origin().extras())
                            : item.origin();
            return new EntityContents(id, origin, item.name(), id(item.parent()), components);
        }

        /** A file may know one type both by its short name and by its full one, and an entity has it under either. */
        private String key(String id, String component) {
            EntityContents item = inFile.item(id);
            String brief = component.replaceFirst("^[^#]*\\.", "");
            return item != null && item.components().containsKey(brief)
                    ? brief
                    : SceneContents.keyIn(inFile.schema(), component);
        }

        private @Nullable String id(@Nullable String id) {
            return id == null ? null : ids.getOrDefault(id, id);
        }

        private Value value(Value value) {
            return ValueTrees.mapRefs(value, ref -> new Value.Ref(ids.getOrDefault(ref.target(), ref.target())));
        }
    }
}
