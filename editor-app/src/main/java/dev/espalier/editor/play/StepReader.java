package dev.espalier.editor.play;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.diff.Change;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Diff;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.history.Step;
import dev.espalier.editor.play.Entries.Entry;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one step of a live tab's history into changes to the scenes that its entities came from. */
final class StepReader {
    /** Edits that say all that they did. For any other, the entity is read afterwards. */
    private static final Set<String> PLAIN = Set.of("set", "put", "remove", "paint", "rename", "destroy", "create");

    /** The packages of the components that hold what the other edits change. */
    private static final List<String> FEATURES =
            List.of("dev.espalier.ecs.toggle.", "dev.espalier.ecs.internal.relation.");

    record InScene(URI scene, Change change) {}

    private final Step step;
    private final Schema schema;
    private final List<Value.Struct> edits;
    private final List<Value.Struct> inverse;
    /** Whether the step's own edits are unknown, as for an action, so that its inverse must stand in. */
    private final boolean inferred;

    private final Map<List<Value>, Value> oldValues = new HashMap<>();
    private final List<InScene> changes = new ArrayList<>();

    StepReader(Step step, Schema schema) {
        this.step = step;
        this.schema = schema;
        inverse = step.inverse().stream().map(Edit::toValue).toList();
        inferred = step.edits().isEmpty();
        edits = inferred
                ? inverse.stream().filter(edit -> !is(edit, "destroy")).toList()
                : step.edits().stream()
                        .map(edit -> unlabelled(edit.toValue()))
                        .filter(edit -> !entityOf(edit).startsWith("$"))
                        .toList();
        inverse.stream()
                .filter(edit -> edit.has("value"))
                .forEach(edit -> oldValues.put(placeOf(edit), edit.get("value")));
    }

    static List<String> destroyedBy(List<Edit> edits) {
        return edits.stream()
                .map(Edit::toValue)
                .filter(edit -> is(edit, "destroy"))
                .map(StepReader::entityOf)
                .toList();
    }

    private Value.Struct unlabelled(Value.Struct edit) {
        return Trees.mapRefs(
                        edit,
                        ref -> new Value.Ref(
                                ref.target().startsWith("$")
                                        ? step.created()
                                                .getOrDefault(ref.target().substring(1), "")
                                        : ref.target()))
                .asStruct();
    }

    /** The entities whose ids are needed. */
    List<String> named() {
        Set<String> named = new LinkedHashSet<>();
        for (Value.Struct edit : edits) {
            named.add(entityOf(edit));
            Trees.mapRefs(edit, ref -> {
                named.add(ref.target());
                return ref;
            });
        }
        named.remove("");
        return List.copyOf(named);
    }

    /** The entities whose present state is needed. */
    List<String> toRead() {
        return edits.stream()
                .filter(edit -> step.isByHand()
                        && (inferred || !PLAIN.contains(edit.get("op").asText())))
                .map(StepReader::entityOf)
                .filter(entity -> !entity.isEmpty())
                .distinct()
                .toList();
    }

    /** The roots of what the step added, which are what its inverse destroys. */
    List<String> made() {
        return step.isByHand() ? destroyedBy(step.inverse()) : List.of();
    }

    List<InScene> changes(Entries entries, Entries.Found found) {
        Set<String> fresh = new HashSet<>(made());
        found.rows().forEach((handle, row) -> {
            Entry entry = entries.of(handle);
            boolean below = row.get("parent") instanceof Value.Text parent && fresh.contains(parent.value());
            if (entry != null && row.has("components") && (below || fresh.contains(handle))) {
                // An older entity that was moved into a new one is there already, and so only moves.
                fresh.add(handle);
                added(entries, entry, row);
            }
        });
        for (Value.Struct edit : edits) {
            Entry entry = entries.of(entityOf(edit));
            if (entry != null) {
                read(entries, entry, edit, found.rows().get(entityOf(edit)))
                        .forEach(change -> changes.add(new InScene(entry.scene(), change)));
            }
        }
        return List.copyOf(changes);
    }

    private void added(Entries entries, Entry entry, Value.Struct row) {
        URI scene = entry.scene();
        Map<String, Value> components = new TreeMap<>(
                entries.writtenIn(scene, row.get("components")).asStruct().fields());
        URI source = row.get("source") instanceof Value.Text text ? URI.create(text.value()) : scene;
        Origin origin = new Origin(
                new Origin.Load("", source), entry.id(), Value.struct().build());
        Item item =
                new Item(entry.id(), origin, text(row.get("name")), entries.idIn(scene, row.get("parent")), components);
        changes.add(new InScene(scene, new Change.Added(item, follows(entries, scene, row))));
    }

    /** After a sibling that the file lacks, such as one that the game made, an entity goes last. */
    private static @Nullable String follows(Entries entries, URI scene, Value.Struct row) {
        String id = entries.idIn(scene, row.get("follows"));
        return id != null || row.get("follows").isNull() ? id : Item.GLOBALS;
    }

    private List<Change> read(Entries entries, Entry entry, Value.Struct edit, Value.@Nullable Struct row) {
        String id = entry.id();
        URI scene = entry.scene();
        String key = edit.get("component") instanceof Value.Text name ? Contents.keyIn(schema, name.value()) : "";
        boolean reread = inferred && step.isByHand();
        Value.Struct now = row != null && row.get("components") instanceof Value.Struct all ? all : null;
        return switch (edit.get("op").asText()) {
            case "set", "put" -> {
                FieldPath path = FieldPath.parse(edit.get("path") instanceof Value.Text text ? text.value() : "");
                Value value = reread ? part(now, key, path) : conformed(edit, key, path);
                Value old = step.isByHand() ? oldValues.get(placeOf(edit)) : null;
                if (value == null) {
                    yield List.of();
                }
                if (old == null) {
                    Value written = entries.writtenIn(scene, value);
                    yield List.of(
                            is(edit, "put")
                                    ? new Change.ComponentAdded(id, key, written)
                                    : new Change.FieldChanged(id, key, path, null, written));
                }
                // A control that writes a whole object writes the game's drift back too, so only what differs counts.
                yield Diff.within(schema, id, key, path, old, value).stream()
                        .map(change -> change instanceof Change.FieldChanged field && field.after() != null
                                ? new Change.FieldChanged(
                                        id, key, field.path(), null, entries.writtenIn(scene, field.after()))
                                : change)
                        .toList();
            }
            case "remove" -> List.of(new Change.ComponentRemoved(id, key));
            case "paint" ->
                reread
                        ? List.of()
                        : List.of(new Change.Painted(id, key, edit.get("cells").asStruct()));
            case "destroy" -> List.of(new Change.Removed(id));
            case "rename" ->
                List.of(new Change.Renamed(id, null, text((row != null && reread ? row : edit).get("name"))));
            case "reparent" ->
                row == null
                        ? step.isByHand() ? List.of() : List.of(new Change.Moved(id, null, null))
                        : List.of(new Change.Moved(
                                id, entries.idIn(scene, row.get("parent")), follows(entries, scene, row)));
            default ->
                now == null
                        ? List.of()
                        : features(id, entries.writtenIn(scene, now).asStruct());
        };
    }

    private List<Change> features(String id, Value.Struct components) {
        return schema.types().stream()
                .map(TypeDef::name)
                .filter(name -> FEATURES.stream().anyMatch(name::startsWith))
                .<Change>map(name -> components.has(name)
                        ? new Change.ComponentAdded(id, name, components.get(name))
                        : new Change.ComponentRemoved(id, name))
                .toList();
    }

    /** A whole component may leave fields to their defaults. */
    private Value conformed(Value.Struct edit, String key, FieldPath path) {
        return path.isRoot()
                ? schema.conform(new Kind.Named(Item.typeOf(key)), edit.get("value"), misfit -> {})
                : edit.get("value");
    }

    private static @Nullable Value part(Value.@Nullable Struct components, String key, FieldPath path) {
        try {
            return components == null || !components.has(key) ? null : path.get(components.get(key));
        } catch (ValueException gone) {
            return null;
        }
    }

    private static List<Value> placeOf(Value.Struct edit) {
        return Stream.of("entity", "component", "path")
                .map(key -> edit.has(key) ? edit.get(key) : Value.of(""))
                .toList();
    }

    private static boolean is(Value.Struct edit, String op) {
        return edit.get("op").equals(Value.of(op));
    }

    private static String entityOf(Value.Struct edit) {
        return edit.get("entity") instanceof Value.Text text ? text.value() : "";
    }

    private static @Nullable String text(Value value) {
        return value.isNull() ? null : value.asText();
    }
}
