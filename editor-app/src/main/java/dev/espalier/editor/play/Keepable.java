package dev.espalier.editor.play;

import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.diff.Change;
import dev.espalier.ecs.internal.diff.ChangeText;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Diff;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.reflect.internal.tree.Trees;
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
public record Keepable(URI scene, Path file, Contents wanted, List<Row> rows, List<String> notes) {

    /** One check box: a change, with the changes that depend on it, such as an added entity's children. */
    public record Row(String subject, String what, List<Change> changes, BooleanProperty ticked) {}

    static Keepable of(URI scene, Path file, Contents inFile, Schema game, SceneEdits edits) {
        Schema schema = SharedObjects.declaredIn(Contents.merged(inFile.schema(), game));
        Contents before = inFile.readBy(schema);
        List<Change> changes = edits.translated(before, scene, file);
        Contents wanted = before.with(changes).readBy(schema);
        ChangeText words = new ChangeText(before, wanted);
        List<Row> rows = new ArrayList<>();
        Map<String, Row> wholes = new HashMap<>();
        Map<String, Row> instances = new HashMap<>();
        List<Change> differences = Diff.between(before, wanted);
        for (Change change : differences) {
            if (isComingOrGoing(change, Link.INSTANCE)) {
                String what = change instanceof Change.ComponentAdded added
                        ? "made an instance of " + added.value().asStruct().get("path")
                        : "unpacked";
                instances.put(change.id(), row(words.subject(change), what));
            }
        }
        for (Change change : differences) {
            Item whole = change instanceof Change.Added added
                    ? added.item()
                    : change instanceof Change.Removed ? before.item(change.id()) : null;
            Row row = whole == null ? null : wholes.get(whole.parent());
            if (isComingOrGoing(change, Link.INSTANCE) || isComingOrGoing(change, Link.PART)) {
                // The outermost root, since a new prefab also turns the instances inside it into parts.
                for (Item at = wanted.item(change.id());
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
        return new Keepable(scene, file, wanted, rows, notes(wanted, changes));
    }

    private static Row row(String subject, String what) {
        return new Row(subject, what, new ArrayList<>(), new SimpleBooleanProperty(true));
    }

    private static boolean isComingOrGoing(Change change, String component) {
        return (change instanceof Change.ComponentAdded || change instanceof Change.ComponentRemoved)
                && ((Change.OfComponent) change).component().equals(component);
    }

    /** The writes to an item or an object that only the game has. */
    private static List<String> notes(Contents wanted, List<Change> changes) {
        Map<List<String>, Set<FieldPath>> missed = new LinkedHashMap<>();
        for (Change change : changes) {
            Item item = wanted.item(change.id());
            if (item != null && change instanceof Change.OfComponent inside) {
                Set<FieldPath> paths =
                        missed.computeIfAbsent(List.of(item.id(), inside.component()), absent -> new LinkedHashSet<>());
                Value value = item.components().get(inside.component());
                FieldPath path = change instanceof Change.FieldChanged field ? field.path() : FieldPath.root();
                // A later edit of the containing value has itself removed this place.
                paths.removeIf(old -> old.steps().size() >= path.steps().size()
                        && old.prefix(path.steps().size()).equals(path));
                if (value != null
                        && change instanceof Change.FieldChanged field
                        && field.after() != null
                        && !wanted.holds(item.id(), inside.component(), path)) {
                    paths.add(path);
                }
            }
        }
        List<String> notes = new ArrayList<>();
        missed.forEach((place, paths) -> paths.forEach(path -> notes.add(
                wanted.path(place.get(0)) + " " + Trees.place(place.get(1).replaceFirst("^[^#]*\\.", ""), path)
                        + " cannot be kept, because the game made that part and the scene lacks it")));
        return notes;
    }

    /** The ticked changes, in the order in which they can be made. */
    List<Change> ticked() {
        return rows.stream()
                .filter(row -> row.ticked().get())
                .flatMap(row -> row.changes().stream())
                .toList();
    }
}
