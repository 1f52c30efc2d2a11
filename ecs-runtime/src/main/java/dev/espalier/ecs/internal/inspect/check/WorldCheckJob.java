package dev.espalier.ecs.internal.inspect.check;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.objects.SharedValueResolver;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@code world.check}, which finds dangling references and values that are out of range or do not fit. It
 * opens no file, so it returns the first use of each asset path for the client to look for.
 */
public final class WorldCheckJob implements InspectionJob {
    private static final int MAX_PROBLEMS = 1000;
    private static final int MAX_ASSETS = 20_000;

    private record Asset(@Nullable URI source, String path) {}

    private final List<Value> problems = new ArrayList<>();
    private final Map<Asset, Value.Struct> firstUses = new LinkedHashMap<>();
    private final Map<Asset, Integer> uses = new LinkedHashMap<>();
    private @Nullable Deque<PoolAccess> pools;
    private int slot;
    private int total;

    @Override
    public boolean step(WorldAccess world, long deadline) {
        Schema schema = world.schema();
        ComponentValueCheck check =
                new ComponentValueCheck(schema, world.entities()::isAlive, new SharedValueResolver(world));
        if (pools == null) {
            pools = new ArrayDeque<>(world.pools());
            world.globals().forEach(global -> visit(world, check, global, WorldAccess.GLOBALS));
        }
        for (PoolAccess pool = pools.peek(); pool != null; pool = pools.peek()) {
            long entity = check.concerns(pool) ? pool.next(slot) : HandleBits.NONE;
            if (entity == HandleBits.NONE) {
                pools.pop();
                slot = 0;
            } else {
                long mark = HeapBudget.mark();
                visit(world, check, pool, entity);
                HeapBudget.rewind(mark);
                slot = HandleBits.index(entity) + 1;
                if (System.nanoTime() - deadline > 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private void visit(WorldAccess world, ComponentValueCheck check, PoolAccess pool, long entity) {
        check.run(pool, entity, new ComponentValueCheck.Sink() {
            @Override
            public void problem(ComponentValueCheck.Fault fault, FieldPath path, String message) {
                if (++total <= MAX_PROBLEMS) {
                    problems.add(place(world, pool, entity, path)
                            .put("fault", fault.name())
                            .put("message", message)
                            .build());
                }
            }

            @Override
            public void asset(FieldPath path, String link) {
                EntityOrigin origin =
                        entity == WorldAccess.GLOBALS ? null : world.entities().origin(entity);
                Asset asset = new Asset(origin == null ? null : origin.load().source(), link);
                if (uses.containsKey(asset) || uses.size() < MAX_ASSETS) {
                    uses.merge(asset, 1, Integer::sum);
                    firstUses.computeIfAbsent(
                            asset, first -> place(world, pool, entity, path).build());
                }
            }
        });
    }

    private static Value.Struct.Builder place(WorldAccess world, PoolAccess pool, long entity, FieldPath path) {
        return Value.struct()
                .put("entity", WorldLookup.text(entity))
                .put("where", entity == WorldAccess.GLOBALS ? "globals" : WorldLookup.path(world.tree(), entity))
                .put("component", WorldLookup.nameOf(world.schema(), pool))
                .put("path", path.toString());
    }

    @Override
    public Output finish() {
        List<Value> assets = new ArrayList<>();
        firstUses.forEach((asset, place) -> assets.add(Value.struct()
                .putAll(place)
                .put("source", asset.source() == null ? null : asset.source().toString())
                .put("link", asset.path())
                .put("uses", uses.getOrDefault(asset, 1))
                .build()));
        return new Output(Value.struct()
                .put("total", total)
                .put("problems", Value.items(problems))
                .put("assets", Value.items(assets))
                .build());
    }
}
