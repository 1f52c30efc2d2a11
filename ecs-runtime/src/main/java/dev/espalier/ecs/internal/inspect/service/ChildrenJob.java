package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ChildRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The job of {@code world.children}. A page's handles come from one frame; any destroyed later are left out. */
final class ChildrenJob implements InspectionJob<RowPage<ChildRow>> {

    private static final int ROWS_PER_CLOCK_CHECK = 16;
    private static final int BYTES_A_ROW = 600;

    private static final Map<String, String> TIES =
            Map.of(TypeNames.PREFAB_INSTANCE, "instance", TypeNames.PREFAB_PART, "part", TypeNames.PREFAB, "prefab");

    private final @Nullable String parent;
    private final int offset;
    private final int limit;
    private final List<ChildRow> rows = new ArrayList<>();
    private long @Nullable [] page;
    private int total;
    private int next;

    ChildrenJob(WorldChildren call) {
        parent = call.entity();
        offset = call.offset();
        limit = Objects.requireNonNullElse(call.limit(), ReadMessages.DEFAULT_LIMIT);
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        HierarchyAccess tree = world.tree();
        if (page == null) {
            long entity = parent == null ? HandleBits.NONE : WorldLookup.entity(world, parent);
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
                rows.add(new ChildRow(
                        HandleBits.text(child),
                        tree.name(child),
                        tree.childCount(child),
                        tie(ties, child),
                        dormancy.of(child)));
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
    public RowPage<ChildRow> finish() {
        return new RowPage<>(total, rows);
    }
}
