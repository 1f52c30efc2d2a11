package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.Rows;
import dev.espalier.ecs.internal.archive.model.SavedIds;
import dev.espalier.ecs.internal.patch.NewOrigins;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Assigns each loaded entity its origin, which records where it came from. */
final class Origins {

    private static final int INSTANCE_LENGTH = 4;
    private static final Value.Struct NOTHING = Value.struct().build();

    private Origins() {}

    /** @param targets by link, the entity's handle in the world */
    static void assign(EntityAccess entities, Rows rows, long[] targets, Plan plan) {
        if (plan.way() == Plan.Way.PASTE) {
            Origin code = new Origin(new Origin.Load("", plan.source()), "", NOTHING);
            Map<Origin.Load, Origin.Load> loads = new HashMap<>();
            for (int row = 0; row < rows.count(); row++) {
                Origin old = Objects.requireNonNullElse(rows.origins()[row], code);
                Origin.Load load = loads.computeIfAbsent(old.load(), each -> new Origin.Load("", each.source()));
                entities.setOrigin(targets[row + 1], new Origin(load, NewOrigins.randomId(), old.extras()));
            }
        } else if (!rows.loads().isEmpty()) {
            keepIds(entities, rows, targets, plan);
        }
    }

    private static void keepIds(EntityAccess entities, Rows rows, long[] targets, Plan plan) {
        boolean unpack = plan.way() == Plan.Way.UNPACK;
        String instance = unpack ? "" : instance(entities, plan);
        // The loads inside a grafted pack become one instance, so their ids must first be made unique.
        String[] ids = unpack || rows.loads().size() == 1 ? null : SavedIds.of(rows);
        Origin.Load old = null;
        Origin.Load load = null;
        for (int row : byLoad(rows)) {
            Origin origin = Objects.requireNonNull(rows.origins()[row]);
            if (load == null || !origin.load().equals(old)) {
                old = origin.load();
                load = new Origin.Load(instance, old.source());
            }
            String id = ids == null ? origin.id() : ids[row];
            entities.setOrigin(targets[row + 1], unpack ? origin : new Origin(load, id, origin.extras()));
        }
    }

    /**
     * The rows that have an origin, the oldest load's first, because a world remembers the order in which it first saw
     * loads.
     */
    private static int[] byLoad(Rows rows) {
        IntStream loaded = IntStream.range(0, rows.count()).filter(row -> rows.origins()[row] != null);
        if (rows.loads().size() == 1) {
            return loaded.toArray();
        }
        Map<Origin.Load, Long> ages = new HashMap<>();
        rows.loads().forEach(load -> ages.putIfAbsent(load, (long) ages.size() << Integer.SIZE));
        return loaded.mapToLong(row -> ages.getOrDefault(
                                Objects.requireNonNull(rows.origins()[row]).load(), 0L)
                        | row)
                .sorted()
                .mapToInt(ageAndRow -> (int) ageAndRow)
                .toArray();
    }

    private static String instance(EntityAccess entities, Plan plan) {
        String stem = stem(plan.source())
                + (plan.way() == Plan.Way.GRAFT_UNIQUE
                        ? "-" + NewOrigins.randomId().substring(0, INSTANCE_LENGTH)
                        : "");
        Set<String> taken = entities.loads().stream().map(Origin.Load::instance).collect(Collectors.toSet());
        String name = stem;
        for (int attempt = 2; taken.contains(name); attempt++) {
            name = stem + "-" + attempt;
        }
        return name;
    }

    private static String stem(@Nullable URI source) {
        String stem = source == null ? "" : FileLinks.stem(source);
        return stem.isEmpty() ? "graft" : stem;
    }
}
