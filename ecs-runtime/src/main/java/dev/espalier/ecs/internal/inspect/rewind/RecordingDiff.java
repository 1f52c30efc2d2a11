package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.ChangeFormatter;
import dev.espalier.ecs.internal.inspect.diff.ContentsDiffer;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChange;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChanges;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.TickDiff;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueSize;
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
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the changes in a recording: between two ticks, or to one entity tick by tick. For one thread at a time. */
public final class RecordingDiff {
    public static final int DEFAULT_LIMIT = 1000;

    private static final int BYTES_AN_ITEM = 400;
    private static final String GLOBALS = "globals";
    private static final EntityContents NO_GLOBALS =
            new EntityContents(EntityContents.GLOBALS, null, null, null, Map.of());

    private final Recording recording;
    private final RecordingPlayback playback;
    private final List<String> words;
    private final int limit;
    private Value types = Value.ofNull();
    private Schema schema = Schema.of(List.of());

    /** A row is kept if its entity and its text hold every word of the filter, in any case. */
    public RecordingDiff(Recording recording, String filter, int limit) {
        this.recording = recording;
        this.playback = new RecordingPlayback(recording);
        this.words = List.of(filter.strip().toLowerCase(Locale.ROOT).split("\\s+"));
        this.limit = limit;
    }

    /**  With no first tick, it is the one recorded before the second. */
    public TickDiff between(@Nullable Long first, long second) {
        TickSnapshot from = playback.at(first != null ? first : recording.atOrBefore(second - 1));
        TickSnapshot to = playback.at(second);
        BitSet changed = new BitSet();
        for (String key : to.keys(TickSnapshot.POOL, from)) {
            from.table(key).compare(to.table(key), (slot, old, now) -> changed.set(slot));
        }
        from.table(TickSnapshot.NAMES).compare(to.table(TickSnapshot.NAMES), (slot, old, now) -> changed.set(slot));
        long[] before = from.handles();
        long[] after = to.handles();
        for (int slot = 0; slot < Math.max(before.length, after.length); slot++) {
            if (slot >= before.length || slot >= after.length || before[slot] != after[slot]) {
                changed.set(slot);
            }
        }
        // The other entities need no components, since only their names and hierarchy positions are used.
        BitSet listed = (BitSet) changed.clone();
        for (TickSnapshot side : List.of(from, to)) {
            Arrays.stream(side.table(TickSnapshot.TREE).rows()).forEach(listed::set);
            Arrays.stream(side.table(TickSnapshot.NAMES).rows()).forEach(listed::set);
            Arrays.stream(side.ints(TickSnapshot.TREE, 0))
                    .filter(link -> link > 0)
                    .forEach(link -> listed.set(link - 1));
        }
        List<RecordedChange> rows = new ArrayList<>();
        int total = rows(contents(from, listed, changed), contents(to, listed, changed), to.tick(), limit, rows);
        return new TickDiff(from.tick(), to.tick(), total, rows);
    }

    private SceneContents contents(TickSnapshot it, BitSet listed, BitSet changed) {
        long[] handles = it.handles();
        Map<String, EntityContents> entities = new LinkedHashMap<>();
        IntConsumer add = slot -> entities.computeIfAbsent(
                HandleBits.text(handles[slot]), id -> item(it, handles[slot], changed.get(slot)));
        Arrays.stream(it.preorder()).forEach(add);
        listed.stream()
                .filter(slot -> slot < handles.length && handles[slot] != HandleBits.NONE)
                .forEach(add);
        return new SceneContents(schemaOf(it), entities, globals(it));
    }

    /** Newest first. A name path means the entity that had it at the last tick. */
    public RecordedChanges historyOf(String entity) {
        long handle = entity.equals(GLOBALS)
                ? WorldAccess.GLOBALS
                : entity.startsWith("/") ? atPath(entity) : HandleBits.parse(entity);
        if (handle == HandleBits.NONE) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_ENTITY,
                    "\"" + entity + "\" is neither a handle such as 12v3 nor a path such as /Level/Hero");
        }
        List<RecordedChange> rows = new ArrayList<>();
        SceneContents later = null;
        long laterTick = 0;
        // Frames can only be read forwards, so this goes back a key frame at a time, until it has enough.
        for (int end = recording.size(); end > 0 && rows.size() <= limit; end = recording.keyOf(end - 1)) {
            int start = recording.keyOf(end - 1);
            long mark = HeapBudget.mark();
            List<SceneContents> states = new ArrayList<>();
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
        return new RecordedChanges(rows.size() > limit, rows.subList(0, Math.min(limit, rows.size())));
    }

    private long atPath(String path) {
        PlaybackWorld mirror = new PlaybackWorld();
        mirror.show(playback.at(recording.last()).withoutComponents());
        return WorldLookup.entity(WorldInternals.inside(mirror.world()), path);
    }

    private SceneContents alone(TickSnapshot it, long entity) {
        if (entity == WorldAccess.GLOBALS) {
            return new SceneContents(schemaOf(it), Map.of(), globals(it));
        }
        return new SceneContents(
                schemaOf(it),
                it.isAlive(entity)
                        ? Collections.singletonMap(HandleBits.text(entity), item(it, entity, true))
                        : Map.of(),
                NO_GLOBALS);
    }

    private Schema schemaOf(TickSnapshot it) {
        if (!it.single(TickSnapshot.TYPES).equals(types)) {
            schema = it.schema();
        }
        types = it.single(TickSnapshot.TYPES);
        return schema;
    }

    private static EntityContents item(TickSnapshot it, long entity, boolean withComponents) {
        HeapBudget.charge(BYTES_AN_ITEM);
        int slot = HandleBits.index(entity);
        long parent = it.parent(slot);
        return new EntityContents(
                HandleBits.text(entity),
                null,
                it.name(slot),
                parent == HandleBits.NONE ? null : HandleBits.text(parent),
                withComponents ? components(it, TickSnapshot.POOL, slot) : Map.of());
    }

    private static EntityContents globals(TickSnapshot it) {
        return new EntityContents(EntityContents.GLOBALS, null, null, null, components(it, TickSnapshot.GLOBAL, 0));
    }

    private static Map<String, Value> components(TickSnapshot it, String prefix, int row) {
        Map<String, Value> components = new TreeMap<>();
        it.tables().forEach((key, table) -> {
            int cell = key.startsWith(prefix) ? table.cellOf(row) : -1;
            if (cell >= 0) {
                Value value = table.value(cell);
                HeapBudget.charge(HeapBudget.isActive() ? ValueSize.ofTree(value) : 0);
                components.put(key.substring(prefix.length()), value);
            }
        });
        return components;
    }

    /** Adds rows until there are {@code most}, and counts all that pass the filter. */
    private int rows(SceneContents before, SceneContents after, long tick, long most, List<RecordedChange> into) {
        ChangeFormatter text = new ChangeFormatter(before, after);
        boolean filtered = !words.get(0).isEmpty();
        int total = 0;
        List<EntityChange> changes = ContentsDiffer.between(before, after).stream()
                .flatMap(ChangeFormatter::narrowed)
                .toList();
        for (EntityChange change : changes) {
            if (filtered || into.size() < most) {
                RecordedChange row = row(change, text, tick);
                String line = (row.entity() + " " + Objects.toString(row.name(), "") + " " + row.text())
                        .toLowerCase(Locale.ROOT);
                if (!words.stream().allMatch(line::contains)) {
                    continue;
                }
                if (into.size() < most) {
                    HeapBudget.charge(HeapBudget.isActive() ? sizeOf(row) : 0);
                    into.add(row);
                }
            }
            total++;
        }
        return total;
    }

    /** The memory of a row once it is encoded. */
    private static long sizeOf(RecordedChange row) {
        long values = Stream.of(row.before(), row.after())
                .filter(Objects::nonNull)
                .mapToLong(ValueSize::ofTree)
                .sum();
        return ValueSize.CONTAINER + 7L * ValueSize.SCALAR + row.text().length() + values;
    }

    private static RecordedChange row(EntityChange change, ChangeFormatter text, long tick) {
        EntityContents now = text.after().item(change.id());
        EntityContents item = now != null ? now : text.before().item(change.id());
        boolean created = change instanceof EntityChange.Added;
        String component = null;
        if (change instanceof EntityChange.OfComponent inside) {
            String name = EntityContents.typeOf(inside.component());
            Schema known = text.after().schema();
            TypeDef type = known.find(name);
            component = (type == null ? name : known.nameOf(type))
                    + inside.component().substring(name.length());
        }
        EntityChange.FieldChanged field = change instanceof EntityChange.FieldChanged changed ? changed : null;
        return new RecordedChange(
                tick,
                change.id().equals(EntityContents.GLOBALS) ? GLOBALS : change.id(),
                item == null ? null : item.name(),
                kindOf(change),
                created || change instanceof EntityChange.Removed ? kindOf(change) : text.what(change),
                component,
                field == null ? null : field.path().toString(),
                field == null ? null : Objects.requireNonNullElse(field.before(), Value.ofNull()),
                field == null ? null : Objects.requireNonNullElse(field.after(), Value.ofNull()));
    }

    private static String kindOf(EntityChange change) {
        if (change instanceof EntityChange.OfComponent) {
            return change instanceof EntityChange.ComponentAdded
                    ? "added"
                    : change instanceof EntityChange.ComponentRemoved ? "removed" : "changed";
        }
        if (change instanceof EntityChange.Added || change instanceof EntityChange.Removed) {
            return change instanceof EntityChange.Added ? "created" : "destroyed";
        }
        return change instanceof EntityChange.Moved ? "moved" : "renamed";
    }
}
