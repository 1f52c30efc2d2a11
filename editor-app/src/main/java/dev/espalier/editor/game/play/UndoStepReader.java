package dev.espalier.editor.game.play;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.inspect.diff.ContentsDiffer;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.EntryPlace;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SceneEntries;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SceneEntry;
import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.history.UndoStep;
import dev.espalier.editor.game.play.LiveEntityIds.Entry;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns one step of a live tab's history into changes to the scenes that its entities came from. An edit that fully
 * describes its effect is used as it is. For anything else, the step's inverse shows which places changed, and the game
 * is asked for their current values.
 */
final class UndoStepReader {
    private static final Set<String> PLAIN = Set.of("set", "put", "remove", "paint", "rename", "destroy", "create");

    record InScene(URI scene, EntityChange change) {}

    private final UndoStep step;
    private final Schema schema;
    private final List<Value.Struct> plain;

    /** The inverse, in the order of the edits that it undoes, without the parts that the plain edits account for. */
    private final List<Value.Struct> traces = new ArrayList<>();

    private final Set<List<Value>> written = new HashSet<>();
    private final Map<List<Value>, Value> oldValues = new HashMap<>();
    private final List<InScene> changes = new ArrayList<>();

    UndoStepReader(UndoStep step, Schema schema) {
        this.step = step;
        this.schema = schema;
        plain = step.edits().stream()
                .map(edit -> unlabelled(edit.toValue()))
                .filter(edit -> PLAIN.contains(opOf(edit)) && !entityOf(edit).startsWith("$"))
                .toList();
        plain.stream().filter(edit -> edit.has("component")).forEach(edit -> written.add(componentOf(edit)));
        for (Edit each : step.inverse()) {
            Value.Struct back = each.toValue();
            if (back.has("value")) {
                oldValues.put(placeOf(back), back.get("value"));
            }
            placesOf(back)
                    .filter(place -> !written.contains(componentOf(place)))
                    .forEach(traces::add);
        }
        Collections.reverse(traces);
    }

    /** The toggles and the clusters keep their state in components, which their edits do not name. */
    private static Stream<Value.Struct> placesOf(Value.Struct back) {
        return switch (opOf(back)) {
            case "enable", "disable" -> Stream.of(whole(back.get("entity"), TypeNames.COMPONENTS_DISABLED));
            case "load", "unload" ->
                back.get("entities").asList().stream().map(entity -> whole(entity, TypeNames.ENTITY_UNLOADED));
            case "destroy" -> Stream.empty();
            default -> Stream.of(back);
        };
    }

    private static Value.Struct whole(Value entity, String component) {
        return Value.struct()
                .put("op", "put")
                .put("entity", entity)
                .put("component", component)
                .build();
    }

    private Value.Struct unlabelled(Value.Struct edit) {
        return ValueTrees.mapRefs(
                        edit,
                        ref -> new Value.Ref(
                                ref.target().startsWith("$")
                                        ? step.created()
                                                .getOrDefault(ref.target().substring(1), "")
                                        : ref.target()))
                .asStruct();
    }

    /** The request to send to the game, or null if the step and the known entries are enough. */
    @Nullable
    SceneEntries question(LiveEntityIds known) {
        Set<String> named = new LinkedHashSet<>();
        for (Value.Struct edit : plain) {
            named.add(entityOf(edit));
            ValueTrees.eachTarget(edit, named::add);
        }
        named.removeIf(entity -> entity.isEmpty() || known.has(entity));
        Map<String, List<String>> read = new LinkedHashMap<>();
        List<String> tokens = new ArrayList<>();
        for (Value.Struct trace : traces) {
            if (trace.has("token")) {
                tokens.add(trace.get("token").asText());
            } else if (trace.has("component")) {
                read.computeIfAbsent(entityOf(trace), absent -> new ArrayList<>())
                        .add(keyOf(trace));
            } else {
                named.add(entityOf(trace));
            }
        }
        List<String> made = made();
        return named.isEmpty() && read.isEmpty() && made.isEmpty() && tokens.isEmpty()
                ? null
                : new SceneEntries(List.copyOf(named), read, made, tokens);
    }

    /** The roots of what the step added, which are what its inverse destroys. */
    private List<String> made() {
        return step.inverse().stream()
                .map(Edit::toValue)
                .filter(edit -> step.isByHand() && opOf(edit).equals("destroy"))
                .map(UndoStepReader::entityOf)
                .toList();
    }

    List<InScene> changes(LiveEntityIds entries, LiveEntityIds.Found found) {
        Set<String> fresh = new HashSet<>(made());
        found.rows().forEach((handle, row) -> {
            Entry entry = entries.of(handle);
            EntryPlace place = row.place();
            if (entry != null && place != null && (fresh.contains(place.parent()) || fresh.contains(handle))) {
                // An older entity that was moved into a new one is there already, and so only moves.
                fresh.add(handle);
                added(entries, entry, place, Objects.requireNonNull(row.components()));
            }
        });
        plain.forEach(edit -> note(entries, entityOf(edit), entry -> fromEdit(entries, entry, edit)));
        List<Map.Entry<String, EntryPlace>> moved = new ArrayList<>();
        for (Value.Struct trace : resolved(found)) {
            SceneEntry row = found.rows().get(entityOf(trace));
            note(entries, entityOf(trace), entry -> fromTrace(entries, entry, trace, row));
            if (row != null && row.place() != null && opOf(trace).equals("reparent")) {
                moved.add(Map.entry(row.entity(), row.place()));
            }
        }
        // Each follows the sibling that it has at the end, which may itself have moved later.
        moved.sort(Comparator.comparingInt(row -> row.getValue().index()));
        moved.forEach(row -> note(entries, row.getKey(), entry -> List.of(moved(entries, entry, row.getValue()))));
        return List.copyOf(changes);
    }

    private List<Value.Struct> resolved(LiveEntityIds.Found found) {
        return traces.stream()
                .flatMap(trace -> !trace.has("token")
                        ? Stream.of(trace)
                        : found.tokens().getOrDefault(trace.get("token").asText(), List.of()).stream())
                .filter(trace -> !written.contains(componentOf(trace)))
                .toList();
    }

    private void note(LiveEntityIds entries, String entity, Function<Entry, List<EntityChange>> reader) {
        Entry entry = entries.of(entity);
        if (entry != null) {
            reader.apply(entry).forEach(change -> changes.add(new InScene(entry.scene(), change)));
        }
    }

    private void added(LiveEntityIds entries, Entry entry, EntryPlace place, Value.Struct stored) {
        URI scene = entry.scene();
        Map<String, Value> components =
                new TreeMap<>(entries.writtenIn(scene, stored).asStruct().fields());
        URI source = place.source() != null ? URI.create(place.source()) : scene;
        EntityOrigin origin = new EntityOrigin(
                new EntityOrigin.Load("", source), entry.id(), Value.struct().build());
        EntityContents item =
                new EntityContents(entry.id(), origin, place.name(), entries.idIn(scene, place.parent()), components);
        changes.add(new InScene(scene, new EntityChange.Added(item, follows(entries, scene, place))));
    }

    /** After a sibling that the file lacks, such as one that the game made, an entity goes last. */
    private static @Nullable String follows(LiveEntityIds entries, URI scene, EntryPlace place) {
        String id = entries.idIn(scene, place.follows());
        return id != null || place.follows() == null ? id : EntityContents.GLOBALS;
    }

    private static EntityChange moved(LiveEntityIds entries, Entry entry, EntryPlace place) {
        URI scene = entry.scene();
        return new EntityChange.Moved(entry.id(), entries.idIn(scene, place.parent()), follows(entries, scene, place));
    }

    private List<EntityChange> fromEdit(LiveEntityIds entries, Entry entry, Value.Struct edit) {
        String id = entry.id();
        String key = keyOf(edit);
        return switch (opOf(edit)) {
            case "set", "put" -> wrote(entries, entry, edit, conformed(edit, key, pathOf(edit)));
            case "remove" -> List.of(new EntityChange.ComponentRemoved(id, key));
            case "paint" ->
                List.of(new EntityChange.Painted(id, key, edit.get("cells").asStruct()));
            case "destroy" -> List.of(new EntityChange.Removed(id));
            case "rename" -> List.of(new EntityChange.Renamed(id, null, text(edit.get("name"))));
            default -> List.of();
        };
    }

    /** The row is null for an entity that has been destroyed since. */
    private List<EntityChange> fromTrace(
            LiveEntityIds entries, Entry entry, Value.Struct trace, @Nullable SceneEntry row) {
        String id = entry.id();
        if (opOf(trace).equals("destroy")) {
            return List.of(new EntityChange.Removed(id));
        }
        Value.Struct components = row == null ? null : row.components();
        if (row == null || components == null) {
            return List.of();
        }
        if (!trace.has("component")) {
            EntryPlace place = Objects.requireNonNull(row.place());
            return List.of(
                    opOf(trace).equals("rename")
                            ? new EntityChange.Renamed(id, null, place.name())
                            : moved(entries, entry, place));
        }
        String key = keyOf(trace);
        if (!components.has(key)) {
            return List.of(new EntityChange.ComponentRemoved(id, key));
        }
        if (opOf(trace).equals("paint")) {
            Cells now = Cells.fromValue(components.get(key).asStruct().get(LayerCells.FIELD));
            CellRuns.Writer painted = new CellRuns.Writer();
            CellRuns.read(trace.get("cells"), (x, y, old) -> painted.add(x, y, now.get(x, y)));
            return List.of(new EntityChange.Painted(id, key, painted.finish().build()));
        }
        try {
            return wrote(entries, entry, trace, pathOf(trace).get(components.get(key)));
        } catch (ValueException placeIsGone) {
            return List.of();
        }
    }

    private List<EntityChange> wrote(LiveEntityIds entries, Entry entry, Value.Struct place, Value value) {
        String id = entry.id();
        String key = keyOf(place);
        FieldPath path = pathOf(place);
        Value old = oldValues.get(placeOf(place));
        if (old == null) {
            Value inScene = entries.writtenIn(entry.scene(), value);
            return List.of(
                    path.isRoot()
                            ? new EntityChange.ComponentAdded(id, key, inScene)
                            : new EntityChange.FieldChanged(id, key, path, null, inScene));
        }
        // A control that writes a whole object writes the game's own changes back too, so only what differs counts.
        return ContentsDiffer.within(schema, id, key, path, old, value).stream()
                .map(change -> change instanceof EntityChange.FieldChanged field && field.after() != null
                        ? new EntityChange.FieldChanged(
                                id, key, field.path(), null, entries.writtenIn(entry.scene(), field.after()))
                        : change)
                .toList();
    }

    /** A whole component may leave fields to their defaults. */
    private Value conformed(Value.Struct edit, String key, FieldPath path) {
        return path.isRoot()
                ? schema.conform(new Kind.Named(EntityContents.typeOf(key)), edit.get("value"), misfit -> {})
                : edit.get("value");
    }

    private String keyOf(Value.Struct edit) {
        return edit.get("component") instanceof Value.Text name ? SceneContents.keyIn(schema, name.value()) : "";
    }

    private List<Value> componentOf(Value.Struct edit) {
        return List.of(edit.get("entity"), Value.of(keyOf(edit)));
    }

    private List<Value> placeOf(Value.Struct edit) {
        return List.of(
                edit.get("entity"), Value.of(keyOf(edit)), Value.of(pathOf(edit).toString()));
    }

    private static FieldPath pathOf(Value.Struct edit) {
        return FieldPath.parse(edit.get("path") instanceof Value.Text text ? text.value() : "");
    }

    private static String opOf(Value.Struct edit) {
        return edit.get("op").asText();
    }

    private static String entityOf(Value.Struct edit) {
        return edit.get("entity") instanceof Value.Text text ? text.value() : "";
    }

    private static @Nullable String text(Value value) {
        return value.isNull() ? null : value.asText();
    }
}
