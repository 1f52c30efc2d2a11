package dev.espalier.editor.play;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.diff.Change;
import dev.espalier.ecs.internal.diff.ChangeText;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Diff;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/**
 * How the edits made by hand in a game differ from one scene's file.
 *
 * @param scene the file as the game names it
 * @param wanted the file with every edit in it
 */
public record Keepable(URI scene, Path file, Contents wanted, List<Row> rows) {
    /** One thing to tick: a change, and for an added or removed entity those of its descendants. */
    public record Row(String subject, String what, List<Change> changes, BooleanProperty ticked) {}

    static Keepable of(URI scene, Path file, Contents inFile, Schema game, List<Change> edits) {
        Schema schema = Contents.merged(inFile.schema(), game);
        Contents before = inFile.readBy(schema);
        Contents wanted = before.with(edits.stream()
                        .map(edit -> translated(edit, schema, scene, file))
                        .toList())
                .readBy(schema);
        ChangeText words = new ChangeText(before, wanted);
        List<Row> rows = new ArrayList<>();
        Map<String, Row> wholes = new HashMap<>();
        for (Change change : Diff.between(before, wanted)) {
            Item whole = change instanceof Change.Added added
                    ? added.item()
                    : change instanceof Change.Removed ? before.item(change.id()) : null;
            Row row = whole == null ? null : wholes.get(whole.parent());
            if (row == null) {
                row = new Row(
                        words.subject(change), words.what(change), new ArrayList<>(), new SimpleBooleanProperty(true));
                rows.add(row);
            }
            row.changes().add(change);
            if (whole != null) {
                wholes.put(whole.id(), row);
            }
        }
        return new Keepable(scene, file, wanted, rows);
    }

    /** Under the file's names for the types, and with asset paths relative to the file rather than to a build's copy. */
    private static Change translated(Change edit, Schema schema, URI scene, Path file) {
        if (edit instanceof Change.Added added) {
            Item item = added.item();
            Map<String, Value> components = new TreeMap<>();
            item.components().forEach((key, value) -> components.put(Contents.keyIn(schema, key), value));
            Origin origin =
                    item.origin() != null && scene.equals(item.origin().load().source())
                            ? new Origin(
                                    new Origin.Load("", file.toUri()),
                                    item.id(),
                                    item.origin().extras())
                            : item.origin();
            return new Change.Added(
                    new Item(item.id(), origin, item.name(), item.parent(), components), added.follows());
        }
        if (!(edit instanceof Change.OfComponent inside)) {
            return edit;
        }
        String key = Contents.keyIn(schema, inside.component());
        if (edit instanceof Change.FieldChanged field) {
            return new Change.FieldChanged(edit.id(), key, field.path(), field.before(), field.after());
        }
        if (edit instanceof Change.ComponentAdded added) {
            return new Change.ComponentAdded(edit.id(), key, added.value());
        }
        return edit instanceof Change.Painted painted
                ? new Change.Painted(edit.id(), key, painted.cells())
                : new Change.ComponentRemoved(edit.id(), key);
    }

    /** The ticked changes, in the order in which they can be made. */
    List<Change> ticked() {
        return rows.stream()
                .filter(row -> row.ticked().get())
                .flatMap(row -> row.changes().stream())
                .toList();
    }
}
