package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Converts origins and loads to and from the values that a recording stores. */
final class RecordedOrigins {
    private RecordedOrigins() {}

    static Value.Struct of(EntityOrigin.Load load) {
        URI source = load.source();
        return Value.struct()
                .put("instance", load.instance())
                .put("source", source == null ? null : source.toString())
                .build();
    }

    static Value of(EntityOrigin origin) {
        return Value.struct()
                .put("load", of(origin.load()))
                .put("id", origin.id())
                .put("extras", origin.extras())
                .build();
    }

    static EntityOrigin.Load load(Value stored) {
        Value.Struct it = stored.asStruct();
        return new EntityOrigin.Load(
                it.get("instance").asText(),
                it.get("source") instanceof Value.Text source ? URI.create(source.value()) : null);
    }

    static Value loadOf(Value origin) {
        return origin.asStruct().get("load");
    }

    static EntityOrigin origin(Value stored, EntityOrigin.Load load) {
        Value.Struct it = stored.asStruct();
        return new EntityOrigin(load, it.get("id").asText(), it.get("extras").asStruct());
    }

    /**
     * Returns the tick with each source reduced to its file's name.
     *
     * @param done by identity, the results for the previous tick's tables, which are mostly the same
     */
    static TickSnapshot withoutFolders(TickSnapshot tick, IdentityHashMap<SnapshotTable, SnapshotTable> done) {
        Map<String, SnapshotTable> tables = new LinkedHashMap<>(tick.tables());
        IdentityHashMap<SnapshotTable, SnapshotTable> before = new IdentityHashMap<>(done);
        done.clear();
        Map<String, UnaryOperator<Value>> changes = Map.of(
                TickSnapshot.ORIGINS, origin -> origin.asStruct().with("load", withoutFolder(loadOf(origin))),
                TickSnapshot.LOADS,
                        loads -> Value.items(loads.asList().stream()
                                .map(RecordedOrigins::withoutFolder)
                                .toList()));
        changes.forEach((key, change) -> tables.computeIfPresent(key, (same, table) -> {
            SnapshotTable changed = before.get(table);
            if (changed == null) {
                changed = SnapshotTable.of(
                        table.rows(),
                        IntStream.range(0, table.size())
                                .mapToObj(table::value)
                                .map(change)
                                .toArray(Value[]::new));
            }
            done.put(table, changed);
            return changed;
        }));
        return new TickSnapshot(tick.tick(), tables);
    }

    private static Value withoutFolder(Value load) {
        return load.asStruct().get("source") instanceof Value.Text source
                ? load.asStruct()
                        .with(
                                "source",
                                Value.of("recorded:/"
                                        + source.value()
                                                .substring(source.value().lastIndexOf('/') + 1)))
                : load;
    }
}
