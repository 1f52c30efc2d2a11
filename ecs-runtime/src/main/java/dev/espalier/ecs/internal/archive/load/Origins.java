package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.Rows;
import dev.espalier.ecs.internal.archive.model.SavedIds;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells loaded entities where they came from. */
final class Origins {
    private static final int ID_LENGTH = 8;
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
                entities.setOrigin(targets[row + 1], new Origin(load, random(ID_LENGTH), old.extras()));
            }
        } else if (!rows.loads().isEmpty()) {
            keepIds(entities, rows, targets, plan);
        }
    }

    private static void keepIds(EntityAccess entities, Rows rows, long[] targets, Plan plan) {
        boolean unpack = plan.way() == Plan.Way.UNPACK;
        String instance = unpack ? "" : instance(entities, plan);
        // The loads inside a grafted pack become one instance, so their ids must first be told apart.
        String[] ids = unpack || rows.loads().size() == 1 ? null : SavedIds.of(rows);
        Map<Origin.Load, List<Integer>> members = new HashMap<>();
        for (int row = 0; row < rows.count(); row++) {
            Origin origin = rows.origins()[row];
            if (origin != null) {
                members.computeIfAbsent(origin.load(), load -> new ArrayList<>())
                        .add(row);
            }
        }
        // Load by load, because the world remembers which it met first.
        for (Origin.Load old : rows.loads()) {
            Origin.Load load = unpack ? old : new Origin.Load(instance, old.source());
            for (int row : Objects.requireNonNullElse(members.remove(old), List.<Integer>of())) {
                Origin origin = Objects.requireNonNull(rows.origins()[row]);
                entities.setOrigin(
                        targets[row + 1],
                        unpack ? origin : new Origin(load, ids == null ? origin.id() : ids[row], origin.extras()));
            }
        }
    }

    private static String instance(EntityAccess entities, Plan plan) {
        String stem = stem(plan.source()) + (plan.way() == Plan.Way.GRAFT_UNIQUE ? "-" + random(INSTANCE_LENGTH) : "");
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

    private static String random(int length) {
        StringBuilder text = new StringBuilder(length);
        for (int i = 0; i < length; i++) {
            text.append(
                    Character.forDigit(ThreadLocalRandom.current().nextInt(Character.MAX_RADIX), Character.MAX_RADIX));
        }
        return text.toString();
    }
}
