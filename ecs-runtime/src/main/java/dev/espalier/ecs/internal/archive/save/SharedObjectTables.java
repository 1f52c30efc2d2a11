package dev.espalier.ecs.internal.archive.save;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.HandleIndex;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The {@link SharedObjects} of one save, by holder. */
public final class SharedObjectTables {
    private final Map<Long, Map<String, Value>> byHolder = new HashMap<>();
    private final Map<SharedObjects.Key, Integer> counts = new HashMap<>();

    /** Takes exactly this name, if it is free. */
    boolean claim(SharedObjects.Key key) {
        return byHolder.computeIfAbsent(key.holder(), none -> new LinkedHashMap<>())
                        .putIfAbsent(key.name(), Value.ofNull())
                == null;
    }

    /** Takes the name, or else the name with the next free number. */
    public SharedObjects.Key reserve(long holder, String name) {
        SharedObjects.Key plain = new SharedObjects.Key(holder, name.startsWith("$") ? "_" + name : name);
        SharedObjects.Key key = plain;
        while (!claim(key)) {
            key = new SharedObjects.Key(holder, plain.name() + "-" + (counts.merge(plain, 1, Integer::sum) + 1));
        }
        return key;
    }

    public void put(SharedObjects.Key key, Value value) {
        Objects.requireNonNull(byHolder.get(key.holder())).put(key.name(), value);
    }

    /** The entities that hold any, by slot. */
    public long[] holders() {
        return HandleIndex.bySlot(byHolder.keySet().stream()
                .mapToLong(Long::longValue)
                .filter(holder -> holder != WorldAccess.GLOBALS)
                .toArray());
    }

    public boolean hasGlobal() {
        return byHolder.containsKey(WorldAccess.GLOBALS);
    }

    /** The stored component of one of the {@link #holders}, or of the globals. */
    public Value componentOf(long holder) {
        Value.Struct.Builder entries = Value.struct();
        new TreeMap<>(byHolder.get(holder)).forEach(entries::put);
        return Value.struct().put(SharedObjects.FIELD, entries.build()).build();
    }

    List<PoolCopy> toPools() {
        List<PoolCopy> pools = new ArrayList<>();
        long[] holders = holders();
        if (holders.length > 0) {
            pools.add(pool(holders));
        }
        if (hasGlobal()) {
            pools.add(pool(new long[] {WorldAccess.GLOBALS}));
        }
        return pools;
    }

    private PoolCopy pool(long[] holders) {
        Value[] values = Arrays.stream(holders).mapToObj(this::componentOf).toArray(Value[]::new);
        return new PoolCopy(
                SharedObjects.TYPE,
                null,
                true,
                Arrays.stream(holders).mapToInt(HandleBits::index).toArray(),
                false,
                null,
                values);
    }
}
