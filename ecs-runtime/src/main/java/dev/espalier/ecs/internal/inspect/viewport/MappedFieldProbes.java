package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.FieldProbe;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies the mapped fields of a game's own types into a level's rows, and reads them back. */
final class MappedFieldProbes {
    private static final int ABSENT = 0;
    private static final int NUMBER = 1;
    private static final int TEXT = 2;
    private static final int LIST = 3;

    /** One mapped component of one entity: doubles, strings and lists, without the fields that it lacks. */
    record Reading(ViewportMapping.Type type, Map<MappedAspect, Object> values) {}

    private final List<FieldProbe> probes;
    private final List<Value> lists = new ArrayList<>();

    MappedFieldProbes(List<FieldProbe> probes) {
        this.probes = probes;
    }

    static List<FieldProbe> probesFor(ViewportMapping mapping) {
        return mapping.types().stream()
                .map(type -> new FieldProbe(
                        type.name(),
                        type.slots().values().stream().map(AspectField::path).toList()))
                .toList();
    }

    /** The pool of each probe, or null. A pool is replaced when its class is loaded, so this is valid for one step. */
    List<@Nullable PoolAccess> pools(WorldAccess world) {
        List<@Nullable PoolAccess> found = new ArrayList<>();
        probes.forEach(probe -> found.add(world.findPool(probe.type())));
        return found;
    }

    /** Says whether the entity has any of the types. */
    boolean write(ByteWriter out, ViewportStringTable strings, List<@Nullable PoolAccess> pools, long entity) {
        boolean any = false;
        for (int i = 0; i < probes.size(); i++) {
            PoolAccess pool = pools.get(i);
            if (pool == null || !pool.has(entity)) {
                out.flag(false);
                continue;
            }
            any = true;
            out.flag(true);
            for (FieldPath path : probes.get(i).paths()) {
                write(out, strings, ViewportValues.read(pool, entity, path));
            }
        }
        return any;
    }

    private void write(ByteWriter out, ViewportStringTable strings, Value value) {
        Value bare = value instanceof Value.Struct struct ? struct.get("$asset") : value;
        if (bare instanceof Num || ViewportValues.number(bare, 0) != 0) {
            out.u8(NUMBER).float64(ViewportValues.number(bare, Double.NaN));
        } else if (bare instanceof Value.Text text) {
            strings.write(out.u8(TEXT), text.value());
        } else if (bare instanceof Value.Items) {
            out.u8(LIST).int32(lists.size());
            lists.add(bare);
        } else {
            out.u8(ABSENT);
        }
    }

    Value lists() {
        return Value.items(lists);
    }

    static List<Reading> read(ByteReader in, ViewportStringTable strings, List<Value> lists, ViewportMapping mapping) {
        List<Reading> readings = mapping.types().isEmpty() ? List.of() : new ArrayList<>();
        for (ViewportMapping.Type type : mapping.types()) {
            if (!in.flag()) {
                continue;
            }
            Map<MappedAspect, Object> values = new EnumMap<>(MappedAspect.class);
            type.slots().forEach((aspect, slot) -> {
                int tag = in.u8();
                if (tag == NUMBER) {
                    values.put(aspect, in.float64() * slot.unit());
                } else if (tag == TEXT) {
                    values.put(aspect, strings.read(in, ""));
                } else if (tag == LIST) {
                    values.put(aspect, lists.get(in.within(in.int32(), lists.size() - 1, "a list's number")));
                }
            });
            readings.add(new Reading(type, values));
        }
        return readings;
    }
}
