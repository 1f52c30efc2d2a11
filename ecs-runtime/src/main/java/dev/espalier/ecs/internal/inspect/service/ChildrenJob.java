package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The job of {@code world.children}. A page's handles come from one frame; any destroyed later are left out. */
final class ChildrenJob implements InspectionJob {
    private static final int DEFAULT_LIMIT = 100;
    private static final int ROWS_PER_CLOCK_CHECK = 16;
    private static final int BYTES_A_ROW = 600;

    private static final Map<String, String> TIES =
            Map.of(PrefabLink.INSTANCE, "instance", PrefabLink.PART, "part", PrefabLink.PREFAB, "prefab");

    private record Row(
            long entity,
            @Nullable String name,
            int children,
            @Nullable String state,
            @Nullable String prefab) {}

    private final Value parent;
    private final int offset;
    private final int limit;
    private final List<Row> rows = new ArrayList<>();
    private long @Nullable [] page;
    private int total;
    private int next;

    ChildrenJob(Value.Struct params) {
        parent = params.get("entity");
        offset = params.get("offset").isNull() ? 0 : params.get("offset").asInt();
        limit = params.get("limit").isNull()
                ? DEFAULT_LIMIT
                : params.get("limit").asInt();
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        HierarchyAccess tree = world.tree();
        if (page == null) {
            long entity = parent.isNull() ? HandleBits.NONE : WorldLookup.entity(world, parent.asText());
            total = tree.childCount(entity);
            HeapBudget.charge((long) BYTES_A_ROW * Math.max(0, Math.min(limit, total - offset)));
            page = offset >= total ? new long[0] : tree.children(entity, offset, Math.min(limit, total - offset));
        }
        InactiveEntityStates dormancy = new InactiveEntityStates(world);
        List<PoolAccess> ties = world.pools().stream()
                .filter(pool -> TIES.containsKey(pool.type().name()))
                .toList();
        while (next < page.length) {
            long child = page[next++];
            if (world.entities().isAlive(child)) {
                String name = tree.name(child);
                rows.add(new Row(child, name, tree.childCount(child), dormancy.of(child), tie(ties, child)));
            }
            if (next % ROWS_PER_CLOCK_CHECK == 0 && System.nanoTime() - deadline > 0) {
                break;
            }
        }
        return next == page.length;
    }

    private static @Nullable String tie(List<PoolAccess> ties, long entity) {
        for (PoolAccess pool : ties) {
            if (pool.has(entity)) {
                return TIES.get(pool.type().name());
            }
        }
        return null;
    }

    @Override
    public Output finish() {
        List<Value.Struct> encoded = rows.stream().map(ChildrenJob::encode).toList();
        return new Output(Value.struct()
                .put("total", total)
                .put("rows", Value.items(encoded))
                .build());
    }

    private static Value.Struct encode(Row row) {
        Value.Struct.Builder encoded = Value.struct()
                .put("entity", HandleBits.text(row.entity()))
                .put("name", row.name())
                .put("children", row.children());
        if (row.prefab() != null) {
            encoded.put("prefab", row.prefab());
        }
        return (row.state() == null ? encoded : encoded.put("state", row.state())).build();
    }
}
