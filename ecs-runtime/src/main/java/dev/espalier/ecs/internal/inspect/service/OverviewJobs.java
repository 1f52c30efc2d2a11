package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.RecentEdits;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PoolRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.SystemFaults;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.ecs.internal.inspect.rewind.RewindController;
import dev.espalier.reflect.schema.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The jobs of the methods that summarise a world. */
final class OverviewJobs {
    private OverviewJobs() {}

    static WorldStatus info(WorldAccess world, ServiceContext in) {
        ServiceSettings settings = in.settings();
        TickCostMeter meter = in.meter();
        RewindController rewinder = in.rewind().rewinder();
        Set<String> capabilities = new TreeSet<>(world.capabilities());
        if (settings.live()) {
            meter.spend(in.game().takeSpentNanos());
            meter.sample(world.loop().tick());
            capabilities.addAll(in.game().capabilities());
        } else {
            capabilities.remove("systems");
        }
        if (settings.live() && !settings.readOnly()) {
            capabilities.add("items");
            capabilities.add("pause");
            capabilities.add("record");
            capabilities.add("restore");
        }
        if (settings.readOnly()) {
            capabilities.remove(GameMessages.SPEED);
        }
        RecentEdits recent = world.loop().recentEdits();
        return new WorldStatus(
                WorldService.PROTOCOL,
                settings.name(),
                world.engine(),
                world.loop().tick(),
                rewinder.epoch(),
                world.loop().isPaused(),
                world.entities().count(),
                List.copyOf(capabilities),
                settings.readOnly(),
                meter.costMicros(),
                meter.tickRate(),
                recent.notices() == 0 ? null : new SystemFaults(recent.notices(), recent.lastNotice()));
    }

    static List<PoolRow> pools(WorldAccess world) {
        Schema schema = world.schema();
        return world.pools().stream()
                .map(pool -> new PoolRow(WorldLookup.nameOf(schema, pool), pool.size(), pool.storage(), pool.bytes()))
                .sorted(Comparator.comparing(PoolRow::name))
                .toList();
    }
}
