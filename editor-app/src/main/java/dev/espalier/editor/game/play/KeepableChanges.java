package dev.espalier.editor.game.play;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.inspect.diff.ChangeFormatter;
import dev.espalier.ecs.internal.inspect.diff.ContentsDiffer;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/**
 * How the edits made by hand in a game differ from one scene's file.
 *
 * @param scene the file as the game names it
 * @param wanted the file with every edit in it
 * @param notes the edits that the file has no place for, in words
 */
public record KeepableChanges(URI scene, Path file, SceneContents wanted, List<Row> rows, List<String> notes) {

    /** One check box: a change, with the changes that depend on it, such as an added entity's children. */
    public record Row(String subject, String what, List<EntityChange> changes, BooleanProperty ticked) {}

    static KeepableChanges of(
            URI scene, Path file, SceneContents inFile, Schema game, boolean flat, ManualSceneEdits edits) {
        Schema schema = SharedObjects.declaredIn(SceneContents.merged(inFile.schema(), game));
        SceneContents before = inFile.readBy(schema);
        List<EntityChange> translated = edits.translated(before, scene, file);
        List<EntityChange> changes = flat ? FlatTransformEdits.inParentSpace(before, translated) : translated;
        SceneContents wanted = before.with(changes).readBy(schema);
        ChangeFormatter words = new ChangeFormatter(before, wanted);
        List<Row> rows = new ArrayList<>();
        Map<String, Row> wholes = new HashMap<>();
        Map<String, Row> instances = new HashMap<>();
        List<EntityChange> differences = ContentsDiffer.between(before, wanted);
        for (EntityChange change : differences) {
            if (isComingOrGoing(change, TypeNames.PREFAB_INSTANCE)) {
                String what = change instanceof EntityChange.ComponentAdded added
                        ? "made an instance of " + added.value().asStruct().get("path")
                        : "unpacked";
                instances.put(change.id(), row(words.subject(change), what));
            }
        }
        for (EntityChange change : differences) {
            EntityContents whole = change instanceof EntityChange.Added added
                    ? added.item()
                    : change instanceof EntityChange.Removed ? before.item(change.id()) : null;
            Row row = whole == null ? null : wholes.get(whole.parent());
            if (isComingOrGoing(change, TypeNames.PREFAB_INSTANCE) || isComingOrGoing(change, TypeNames.PREFAB_PART)) {
                // The outermost root, since a new prefab also turns the instances inside it into parts.
                for (EntityContents at = wanted.item(change.id());
                        at != null;
                        at = wanted.entities().get(at.parent())) {
                    row = instances.getOrDefault(at.id(), wholes.getOrDefault(at.id(), row));
                }
            }
            row = row != null ? row : row(words.subject(change), words.what(change));
            if (row.changes().isEmpty()) {
                rows.add(row);
            }
            row.changes().add(change);
            if (whole != null) {
                wholes.put(whole.id(), row);
            }
        }
        return new KeepableChanges(scene, file, wanted, rows, notes(wanted, changes));
    }

    private static Row row(String subject, String what) {
        return new Row(subject, what, new ArrayList<>(), new SimpleBooleanProperty(true));
    }

    private static boolean isComingOrGoing(EntityChange change, String component) {
        return (change instanceof EntityChange.ComponentAdded || change instanceof EntityChange.ComponentRemoved)
                && ((EntityChange.OfComponent) change).component().equals(component);
    }

    /** The writes to an item or an object that only the game has. */
    private static List<String> notes(SceneContents wanted, List<EntityChange> changes) {
        Map<List<String>, Set<FieldPath>> missed = new LinkedHashMap<>();
        for (EntityChange change : changes) {
            EntityContents item = wanted.item(change.id());
            if (item != null && change instanceof EntityChange.OfComponent inside) {
                Set<FieldPath> paths =
                        missed.computeIfAbsent(List.of(item.id(), inside.component()), absent -> new LinkedHashSet<>());
                Value value = item.components().get(inside.component());
                FieldPath path = change instanceof EntityChange.FieldChanged field ? field.path() : FieldPath.root();
                // A later edit of the containing value has itself removed this place.
                paths.removeIf(old -> old.steps().size() >= path.steps().size()
                        && old.prefix(path.steps().size()).equals(path));
                if (value != null
                        && change instanceof EntityChange.FieldChanged field
                        && field.after() != null
                        && !wanted.holds(item.id(), inside.component(), path)) {
                    paths.add(path);
                }
            }
        }
        List<String> notes = new ArrayList<>();
        missed.forEach((place, paths) -> paths.forEach(path -> notes.add(
                wanted.path(place.get(0)) + " " + ValueTrees.place(place.get(1).replaceFirst("^[^#]*\\.", ""), path)
                        + " cannot be kept, because the game made that part and the scene lacks it")));
        return notes;
    }

    /** The ticked changes, in the order in which they can be made. */
    List<EntityChange> ticked() {
        return rows.stream()
                .filter(row -> row.ticked().get())
                .flatMap(row -> row.changes().stream())
                .toList();
    }
}
