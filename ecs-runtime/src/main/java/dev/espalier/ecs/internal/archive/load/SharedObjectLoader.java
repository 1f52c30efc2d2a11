package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.binding.SharedObjectStore;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.ObjectDecoder;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.internal.migration.ValueUpgrade;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads the shared objects of one archive. Each is relinked and migrated only when a component needs it. */
final class SharedObjectLoader {
    private final WorldAccess world;
    private final ParsedArchive parsed;
    private final Archive archive;
    private final long[] targets;
    private final ProblemCollector problems;
    private final boolean unpacks;
    private final SharedObjectStore store = new SharedObjectStore();
    private final ObjectDecoder decoder = new ObjectDecoder(store);
    private final IdentityHashMap<ComponentTable, Map<Integer, Integer>> cellsByRow = new IdentityHashMap<>();
    private @Nullable Schema checked;
    private @Nullable ValueUpgrade upgrade;
    private @Nullable Set<String> fieldNames;

    /** Whether an object may hold a field that the file's own types lack, as the editor keeps one. */
    private boolean keepsUnknown;

    /** @param targets by link, the handle in the world; they need not be filled in yet */
    SharedObjectLoader(
            WorldAccess world, ParsedArchive parsed, long[] targets, boolean unpacks, ProblemCollector problems) {
        this.world = world;
        this.parsed = parsed;
        this.archive = parsed.archive();
        this.targets = targets;
        this.unpacks = unpacks;
        this.problems = problems;
    }

    /**
     * Whether a table goes into a pool. The table of shared objects does so only in an open file, where it is edited.
     */
    boolean isPooled(ComponentTable table) {
        return !SharedObjects.is(table.type()) || !RegistryInternals.servesGame(world.registry());
    }

    /** Call it once the entities have their handles. */
    void read() {
        Stream.concat(archive.pools().stream(), unpacks ? archive.globals().stream() : Stream.empty())
                .filter(table -> SharedObjects.is(table.type()))
                .forEach(this::read);
    }

    private void read(ComponentTable table) {
        for (int cell = 0; cell < table.size(); cell++) {
            int row = table.rows()[cell];
            long holder = row == ComponentTable.GLOBAL
                    ? SharedObjects.Key.GLOBALS
                    : ReferenceRelinker.holder(targets, row + 1);
            for (Map.Entry<String, Value> entry :
                    SharedObjects.entriesOf(table.value(cell)).entrySet()) {
                Value value = entry.getValue();
                boolean alias = SharedObjects.isAlias(value);
                boolean global = alias && value.asStruct().has(SharedObjects.GLOBAL);
                Supplier<Value> whole = upToDate(
                        table,
                        cell,
                        entry.getKey(),
                        alias ? () -> component(value, global ? ComponentTable.GLOBAL : row) : () -> value);
                store.put(
                        new SharedObjects.Key(holder, entry.getKey()),
                        new SharedObjectStore.Stored(alias ? value : null, whole, () -> known(whole.get())),
                        !global ? holder : unpacks ? SharedObjects.Key.GLOBALS : HandleBits.NONE);
            }
        }
    }

    /** The stored value of the component that an entry refers to, with the name of its type. */
    private Value component(Value alias, int row) {
        for (ComponentTable table : row == ComponentTable.GLOBAL ? archive.globals() : archive.pools()) {
            Integer cell =
                    SharedObjects.isAliasOf(alias, table.type(), row == ComponentTable.GLOBAL, table.globalName())
                            ? cellsByRow
                                    .computeIfAbsent(table, SharedObjectLoader::cellsByRow)
                                    .get(row)
                            : null;
            if (cell != null && table.value(cell) instanceof Value.Struct fields) {
                return Value.struct()
                        .put(ValueTrees.TYPE, table.type().name())
                        .putAll(fields)
                        .build();
            }
        }
        throw new ValueException(
                FieldPath.root(),
                "the file lacks the component " + alias.asStruct().get(ValueTrees.COMPONENT));
    }

    private static Map<Integer, Integer> cellsByRow(ComponentTable table) {
        Map<Integer, Integer> cells = new HashMap<>();
        Arrays.stream(table.rows()).forEach(row -> cells.put(row, cells.size()));
        return cells;
    }

    private Supplier<Value> upToDate(ComponentTable table, int cell, String name, Supplier<Value> stored) {
        return () -> {
            Value given = stored.get();
            if (!keepsUnknown && hasUnknownKey(given)) {
                keepsUnknown = true;
                checked = null;
            }
            ValueUpgrade changes = upgrade();
            Value value = changes == null ? given : changes.apply(given);
            ReferenceRelinker relinker = new ReferenceRelinker(world.schema(), parsed, table, targets, problems);
            relinker.at(cell);
            Value entries = Value.struct().put(name, value).build();
            return Objects.requireNonNull(
                            relinker.field(SharedObjects.TYPE.fields().get(0), entries))
                    .asStruct()
                    .get(name);
        };
    }

    private boolean hasUnknownKey(Value value) {
        if (fieldNames == null) {
            fieldNames = archive.types().types().stream()
                    .flatMap(type -> type.fields().stream())
                    .map(FieldDef::name)
                    .collect(Collectors.toSet());
        }
        if (value instanceof Value.Struct struct) {
            for (Map.Entry<String, Value> field : struct.fields().entrySet()) {
                String key = field.getKey();
                if (!(key.startsWith("$") || key.equals(ValueTrees.BARE) || fieldNames.contains(key))
                        || hasUnknownKey(field.getValue())) {
                    return true;
                }
            }
        }
        return value instanceof Value.Items list && list.items().stream().anyMatch(this::hasUnknownKey);
    }

    private Value known(Value whole) {
        if (upgrade == null) {
            return whole;
        }
        Schema today = world.schema();
        Kind any = new Kind.Named(Object.class.getName());
        return ExtraFields.split(today, any, today.conform(any, whole, misfit -> {}))
                .known();
    }

    /** Null while every type that has a class is as the file describes it, and so is every object. */
    @SuppressWarnings("ReferenceEquality") // A schema is replaced on any change.
    private @Nullable ValueUpgrade upgrade() {
        Schema today = world.schema();
        if (today != checked) {
            checked = today;
            Schema saved = archive.types();
            TypeDef any = world.registry().type(Object.class).def();
            boolean changed = saved.types().stream().anyMatch(type -> {
                TypeDef now = TypeEvolution.successorOf(type, today);
                return now != null
                        && !new TypeEvolution(type, now).differences().isEmpty();
            });
            // An object of any of the file's types may be shared.
            TypeDef stored =
                    any.withSubtypes(saved.types().stream().map(TypeDef::name).toList());
            upgrade = changed || keepsUnknown
                    ? new ValueUpgrade(
                            stored,
                            any,
                            Schema.of(Stream.concat(saved.types().stream(), Stream.of(stored))
                                    .toList()),
                            world.schema(),
                            world.registry())
                    : null;
        }
        return upgrade;
    }

    /** Builds components that may refer to the shared objects. */
    ObjectDecoder decoder() {
        return decoder;
    }

    SharedObjectStore store() {
        return store;
    }

    /** The types that the world needs besides those of its pools, to save the objects again. */
    List<TypeDef> types() {
        return archive.types().types().stream().filter(SharedObjects::is).toList();
    }

    /** Leaves the objects with the world, for the components that have no class yet. */
    void keep() {
        if (!store.isEmpty()) {
            // In an open file, undo may bring back any entity.
            boolean game = RegistryInternals.servesGame(world.registry());
            world.sharedObjects()
                    .addAll(
                            store,
                            game
                                    ? Arrays.copyOfRange(
                                            targets, 1, 1 + archive.rows().count())
                                    : new long[0],
                            world.entities()::isAlive);
        }
    }
}
