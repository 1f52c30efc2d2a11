package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.SavedIds;
import dev.espalier.ecs.internal.patch.EntityOriginFactory;
import dev.espalier.reflect.internal.values.ValueTrees;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Assigns each loaded entity its origin, which records where it came from. */
final class OriginAssigner {

    private static final int INSTANCE_LENGTH = 4;

    private OriginAssigner() {}

    /** @param targets by link, the entity's handle in the world */
    static void assign(EntityAccess entities, ArchiveRows rows, long[] targets, LoadPlan plan) {
        if (plan.mode() == LoadPlan.Mode.PASTE) {
            EntityOrigin code = new EntityOrigin(new EntityOrigin.Load("", plan.source()), "", ValueTrees.EMPTY);
            Map<EntityOrigin.Load, EntityOrigin.Load> loads = new HashMap<>();
            for (int row = 0; row < rows.count(); row++) {
                EntityOrigin old = Objects.requireNonNullElse(rows.origins()[row], code);
                EntityOrigin.Load load =
                        loads.computeIfAbsent(old.load(), each -> new EntityOrigin.Load("", each.source()));
                entities.setOrigin(
                        targets[row + 1], new EntityOrigin(load, EntityOriginFactory.randomId(), old.extras()));
            }
        } else if (!rows.loads().isEmpty()) {
            keepIds(entities, rows, targets, plan);
        }
    }

    private static void keepIds(EntityAccess entities, ArchiveRows rows, long[] targets, LoadPlan plan) {
        boolean unpack = plan.mode() == LoadPlan.Mode.UNPACK;
        String instance = unpack ? "" : instance(entities, plan);
        // The loads inside a grafted pack become one instance, so their ids must first be made unique.
        String[] ids = unpack || rows.loads().size() == 1 ? null : SavedIds.of(rows);
        EntityOrigin.Load old = null;
        EntityOrigin.Load load = null;
        for (int row : byLoad(rows)) {
            EntityOrigin origin = Objects.requireNonNull(rows.origins()[row]);
            if (load == null || !origin.load().equals(old)) {
                old = origin.load();
                load = new EntityOrigin.Load(instance, old.source());
            }
            String id = ids == null ? origin.id() : ids[row];
            entities.setOrigin(targets[row + 1], unpack ? origin : new EntityOrigin(load, id, origin.extras()));
        }
    }

    /**
     * The rows that have an origin, the oldest load's first, because a world remembers the order in which it first saw
     * loads.
     */
    private static int[] byLoad(ArchiveRows rows) {
        IntStream loaded = IntStream.range(0, rows.count()).filter(row -> rows.origins()[row] != null);
        if (rows.loads().size() == 1) {
            return loaded.toArray();
        }
        Map<EntityOrigin.Load, Long> ages = new HashMap<>();
        rows.loads().forEach(load -> ages.putIfAbsent(load, (long) ages.size() << Integer.SIZE));
        return loaded.mapToLong(row -> ages.getOrDefault(
                                Objects.requireNonNull(rows.origins()[row]).load(), 0L)
                        | row)
                .sorted()
                .mapToInt(ageAndRow -> (int) ageAndRow)
                .toArray();
    }

    private static String instance(EntityAccess entities, LoadPlan plan) {
        String stem = stem(plan.source())
                + (plan.mode() == LoadPlan.Mode.GRAFT_UNIQUE
                        ? "-" + EntityOriginFactory.randomId().substring(0, INSTANCE_LENGTH)
                        : "");
        Set<String> taken =
                entities.loads().stream().map(EntityOrigin.Load::instance).collect(Collectors.toSet());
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
