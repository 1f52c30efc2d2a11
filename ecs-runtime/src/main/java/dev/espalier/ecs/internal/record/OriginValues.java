package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Converts origins and loads to and from the values that a recording stores. */
final class OriginValues {
    private OriginValues() {}

    static Value.Struct of(Origin.Load load) {
        URI source = load.source();
        return Value.struct()
                .put("instance", load.instance())
                .put("source", source == null ? null : source.toString())
                .build();
    }

    static Value of(Origin origin) {
        return Value.struct()
                .put("load", of(origin.load()))
                .put("id", origin.id())
                .put("extras", origin.extras())
                .build();
    }

    static Origin.Load load(Value stored) {
        Value.Struct it = stored.asStruct();
        return new Origin.Load(
                it.get("instance").asText(),
                it.get("source") instanceof Value.Text source ? URI.create(source.value()) : null);
    }

    static Value loadOf(Value origin) {
        return origin.asStruct().get("load");
    }

    static Origin origin(Value stored, Origin.Load load) {
        Value.Struct it = stored.asStruct();
        return new Origin(load, it.get("id").asText(), it.get("extras").asStruct());
    }

    /**
     * Returns the tick with each source reduced to its file's name.
     *
     * @param done by identity, the results for the previous tick's tables, which are mostly the same
     */
    static Snapshot withoutFolders(Snapshot tick, IdentityHashMap<Sheet, Sheet> done) {
        Map<String, Sheet> sheets = new LinkedHashMap<>(tick.sheets());
        IdentityHashMap<Sheet, Sheet> before = new IdentityHashMap<>(done);
        done.clear();
        Map<String, UnaryOperator<Value>> changes = Map.of(
                Snapshot.ORIGINS, origin -> origin.asStruct().with("load", withoutFolder(loadOf(origin))),
                Snapshot.LOADS,
                        loads -> Value.items(loads.asList().stream()
                                .map(OriginValues::withoutFolder)
                                .toList()));
        changes.forEach((key, change) -> sheets.computeIfPresent(key, (same, sheet) -> {
            Sheet changed = before.get(sheet);
            if (changed == null) {
                changed = Sheet.of(
                        sheet.rows(),
                        IntStream.range(0, sheet.size())
                                .mapToObj(sheet::value)
                                .map(change)
                                .toArray(Value[]::new));
            }
            done.put(sheet, changed);
            return changed;
        }));
        return new Snapshot(tick.tick(), sheets);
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
