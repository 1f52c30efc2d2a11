package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.diff.Change;
import dev.espalier.ecs.internal.diff.ChangeText;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Diff;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.ValueSize;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Lists the changes in a recording: between two ticks, or to one entity tick by tick. For one thread at a time. */
public final class Comparison {
    public static final int DEFAULT_LIMIT = 1000;

    private static final int BYTES_AN_ITEM = 400;
    private static final String GLOBALS = "globals";
    private static final Item NO_GLOBALS = new Item(Item.GLOBALS, null, null, null, Map.of());

    private final Recording recording;
    private final Playback playback;
    private final List<String> words;
    private final int limit;
    private Value types = Value.ofNull();
    private Schema schema = Schema.of(List.of());

    /** A row is kept if its entity and its text hold every word of the filter, in any case. */
    public Comparison(Recording recording, String filter, int limit) {
        this.recording = recording;
        this.playback = new Playback(recording);
        this.words = List.of(filter.strip().toLowerCase(Locale.ROOT).split("\\s+"));
        this.limit = limit;
    }

    /** Gives {@code {from, to, total, rows}}. With no first tick, it is the one recorded before the second. */
    public Value.Struct between(@Nullable Long first, long second) {
        Snapshot from = playback.at(first != null ? first : recording.atOrBefore(second - 1));
        Snapshot to = playback.at(second);
        BitSet changed = new BitSet();
        for (String key : to.keys(Snapshot.POOL, from)) {
            from.sheet(key).compare(to.sheet(key), (slot, old, now) -> changed.set(slot));
        }
        from.sheet(Snapshot.NAMES).compare(to.sheet(Snapshot.NAMES), (slot, old, now) -> changed.set(slot));
        long[] before = from.handles();
        long[] after = to.handles();
        for (int slot = 0; slot < Math.max(before.length, after.length); slot++) {
            if (slot >= before.length || slot >= after.length || before[slot] != after[slot]) {
                changed.set(slot);
            }
        }
        // The other entities need no components, since only their names and hierarchy positions are used.
        BitSet listed = (BitSet) changed.clone();
        for (Snapshot side : List.of(from, to)) {
            Arrays.stream(side.sheet(Snapshot.TREE).rows()).forEach(listed::set);
            Arrays.stream(side.sheet(Snapshot.NAMES).rows()).forEach(listed::set);
            Arrays.stream(side.ints(Snapshot.TREE, 0)).filter(link -> link > 0).forEach(link -> listed.set(link - 1));
        }
        List<Value> rows = new ArrayList<>();
        int total = rows(contents(from, listed, changed), contents(to, listed, changed), to.tick(), limit, rows);
        return Value.struct()
                .put("from", from.tick())
                .put("to", to.tick())
                .put("total", total)
                .put("rows", Value.items(rows))
                .build();
    }

    private Contents contents(Snapshot it, BitSet listed, BitSet changed) {
        long[] handles = it.handles();
        Map<String, Item> entities = new LinkedHashMap<>();
        IntConsumer add = slot ->
                entities.computeIfAbsent(Handles.text(handles[slot]), id -> item(it, handles[slot], changed.get(slot)));
        Arrays.stream(it.preorder()).forEach(add);
        listed.stream()
                .filter(slot -> slot < handles.length && handles[slot] != Handles.NONE)
                .forEach(add);
        return new Contents(schemaOf(it), entities, globals(it));
    }

    /** Gives {@code {more, rows}}, newest first. A name path means the entity that had it at the last tick. */
    public Value.Struct historyOf(String entity) {
        long handle = entity.equals(GLOBALS)
                ? WorldAccess.GLOBALS
                : entity.startsWith("/") ? atPath(entity) : Handles.parse(entity);
        if (handle == Handles.NONE) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_ENTITY,
                    "\"" + entity + "\" is neither a handle such as 12v3 nor a path such as /Level/Hero");
        }
        List<Value> rows = new ArrayList<>();
        Contents later = null;
        long laterTick = 0;
        // Frames can only be read forwards, so this goes back a key frame at a time, until it has enough.
        for (int end = recording.size(); end > 0 && rows.size() <= limit; end = recording.keyOf(end - 1)) {
            int start = recording.keyOf(end - 1);
            long mark = HeapBudget.mark();
            List<Contents> states = new ArrayList<>();
            for (int at = start; at < end; at++) {
                states.add(alone(playback.frame(at), handle));
            }
            for (int at = end - 1; at >= start && rows.size() <= limit; at--) {
                if (later != null) {
                    rows(states.get(at - start), later, laterTick, limit + 1L, rows);
                }
                later = states.get(at - start);
                laterTick = recording.frames().get(at).tick();
            }
            HeapBudget.rewind(mark);
        }
        return Value.struct()
                .put("more", rows.size() > limit)
                .put("rows", Value.items(rows.subList(0, Math.min(limit, rows.size()))))
                .build();
    }

    private long atPath(String path) {
        Mirror mirror = new Mirror();
        mirror.show(playback.at(recording.last()).withoutComponents());
        return Lookup.entity(LocalWorld.of(mirror.world()), path);
    }

    private Contents alone(Snapshot it, long entity) {
        if (entity == WorldAccess.GLOBALS) {
            return new Contents(schemaOf(it), Map.of(), globals(it));
        }
        return new Contents(
                schemaOf(it),
                it.isAlive(entity) ? Collections.singletonMap(Handles.text(entity), item(it, entity, true)) : Map.of(),
                NO_GLOBALS);
    }

    private Schema schemaOf(Snapshot it) {
        if (!it.single(Snapshot.TYPES).equals(types)) {
            schema = it.schema();
        }
        types = it.single(Snapshot.TYPES);
        return schema;
    }

    private static Item item(Snapshot it, long entity, boolean withComponents) {
        HeapBudget.charge(BYTES_AN_ITEM);
        int slot = Handles.index(entity);
        long parent = it.parent(slot);
        return new Item(
                Handles.text(entity),
                null,
                it.name(slot),
                parent == Handles.NONE ? null : Handles.text(parent),
                withComponents ? components(it, Snapshot.POOL, slot) : Map.of());
    }

    private static Item globals(Snapshot it) {
        return new Item(Item.GLOBALS, null, null, null, components(it, Snapshot.GLOBAL, 0));
    }

    private static Map<String, Value> components(Snapshot it, String prefix, int row) {
        Map<String, Value> components = new TreeMap<>();
        it.sheets().forEach((key, sheet) -> {
            int cell = key.startsWith(prefix) ? sheet.cellOf(row) : -1;
            if (cell >= 0) {
                Value value = sheet.value(cell);
                HeapBudget.charge(HeapBudget.isActive() ? ValueSize.ofTree(value) : 0);
                components.put(key.substring(prefix.length()), value);
            }
        });
        return components;
    }

    /** Adds rows until there are {@code most}, and counts all that pass the filter. */
    private int rows(Contents before, Contents after, long tick, long most, List<Value> into) {
        ChangeText text = new ChangeText(before, after);
        boolean filtered = !words.get(0).isEmpty();
        int total = 0;
        for (Change change : Diff.between(before, after)) {
            if (filtered || into.size() < most) {
                Value.Struct row = row(change, text, tick);
                String line = (row.get("entity").asText() + " " + nameOf(row) + " "
                                + row.get("text").asText())
                        .toLowerCase(Locale.ROOT);
                if (!words.stream().allMatch(line::contains)) {
                    continue;
                }
                if (into.size() < most) {
                    HeapBudget.charge(HeapBudget.isActive() ? ValueSize.ofTree(row) : 0);
                    into.add(row);
                }
            }
            total++;
        }
        return total;
    }

    private static String nameOf(Value.Struct row) {
        return row.get("name") instanceof Value.Text name ? name.value() : "";
    }

    private static Value.Struct row(Change change, ChangeText text, long tick) {
        Item now = text.after().item(change.id());
        Item item = now != null ? now : text.before().item(change.id());
        boolean created = change instanceof Change.Added;
        Value.Struct.Builder row = Value.struct()
                .put("tick", tick)
                .put("entity", change.id().equals(Item.GLOBALS) ? GLOBALS : change.id())
                .put("name", item == null ? null : item.name())
                .put("kind", kindOf(change))
                .put("text", created || change instanceof Change.Removed ? kindOf(change) : text.what(change));
        if (change instanceof Change.OfComponent inside) {
            String name = Item.typeOf(inside.component());
            Schema known = text.after().schema();
            TypeDef type = known.find(name);
            row.put(
                    "component",
                    (type == null ? name : known.nameOf(type))
                            + inside.component().substring(name.length()));
        }
        if (change instanceof Change.FieldChanged field) {
            row.put("path", field.path().toString())
                    .put("before", field.before() == null ? Value.ofNull() : field.before())
                    .put("after", field.after() == null ? Value.ofNull() : field.after());
        }
        return row.build();
    }

    private static String kindOf(Change change) {
        if (change instanceof Change.OfComponent) {
            return change instanceof Change.ComponentAdded
                    ? "added"
                    : change instanceof Change.ComponentRemoved ? "removed" : "changed";
        }
        if (change instanceof Change.Added || change instanceof Change.Removed) {
            return change instanceof Change.Added ? "created" : "destroyed";
        }
        return change instanceof Change.Moved ? "moved" : "renamed";
    }
}
