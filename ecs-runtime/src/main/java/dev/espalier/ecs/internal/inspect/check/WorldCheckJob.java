package dev.espalier.ecs.internal.inspect.check;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.ResumablePoolScan;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.objects.SharedValueResolver;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.AssetUsage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.CheckReport;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.CheckedField;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ValueProblem;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@code world.check}, which finds dangling references and values that are out of range or do not fit. It
 * opens no file, so it returns the first use of each asset path for the client to look for.
 */
public final class WorldCheckJob implements InspectionJob<CheckReport> {
    private static final int MAX_PROBLEMS = 1000;
    private static final int MAX_ASSETS = 20_000;

    private record Asset(
            @Nullable URI source, String path, @Nullable String id) {}

    private final List<ValueProblem> problems = new ArrayList<>();
    private final Map<Asset, CheckedField> firstUses = new LinkedHashMap<>();
    private final Map<Asset, Integer> uses = new LinkedHashMap<>();
    private @Nullable ResumablePoolScan scan;
    private int total;

    @Override
    public boolean step(WorldAccess world, long deadline) {
        Schema schema = world.schema();
        ComponentValueCheck check =
                new ComponentValueCheck(schema, world.entities()::isAlive, new SharedValueResolver(world));
        if (scan == null) {
            scan = new ResumablePoolScan(
                    world.pools().stream().filter(check::concerns).toList());
            world.globals().forEach(global -> visit(world, check, global, WorldAccess.GLOBALS));
        }
        return scan.step(deadline, (pool, entity) -> {
            long mark = HeapBudget.mark();
            visit(world, check, pool, entity);
            HeapBudget.rewind(mark);
        });
    }

    private void visit(WorldAccess world, ComponentValueCheck check, PoolAccess pool, long entity) {
        check.run(pool, entity, new ComponentValueCheck.Sink() {
            @Override
            public void problem(ComponentValueCheck.Fault fault, FieldPath path, String message) {
                if (++total <= MAX_PROBLEMS) {
                    problems.add(new ValueProblem(place(world, pool, entity, path), fault.name(), message));
                }
            }

            @Override
            public void asset(FieldPath path, String link, @Nullable String id) {
                EntityOrigin origin =
                        entity == WorldAccess.GLOBALS ? null : world.entities().origin(entity);
                Asset asset = new Asset(origin == null ? null : origin.load().source(), link, id);
                if (uses.containsKey(asset) || uses.size() < MAX_ASSETS) {
                    uses.merge(asset, 1, Integer::sum);
                    firstUses.computeIfAbsent(asset, first -> place(world, pool, entity, path));
                }
            }
        });
    }

    private static CheckedField place(WorldAccess world, PoolAccess pool, long entity, FieldPath path) {
        String where = entity == WorldAccess.GLOBALS ? "globals" : WorldLookup.path(world.tree(), entity);
        return new CheckedField(
                WorldLookup.text(entity), where, WorldLookup.nameOf(world.schema(), pool), path.toString());
    }

    @Override
    public CheckReport finish() {
        List<AssetUsage> assets = new ArrayList<>();
        firstUses.forEach((asset, place) -> assets.add(new AssetUsage(
                place, Objects.toString(asset.source(), null), asset.path(), uses.getOrDefault(asset, 1), asset.id())));
        return new CheckReport(total, problems, assets);
    }
}
