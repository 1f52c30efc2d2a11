package dev.espalier.ecs.internal.debug;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.query.Spot;
import dev.espalier.ecs.internal.query.Trigger;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records which code has changed one field, how often, and the latest change by each writer. */
final class Writers implements Gauge {
    private record Tally(long count, Cause cause, Change last) {}

    private final Probe probe;
    private final long since;
    private final Map<Cause, Tally> tallies = new LinkedHashMap<>();

    Writers(WorldAccess world, Spot spot, long @Nullable [] pinned) {
        probe = new Probe(world, new Trigger(Trigger.Kind.CHANGED, spot, null), pinned);
        since = world.loop().tick();
    }

    @Override
    public void look(Cause cause) {
        int count = probe.look();
        if (count > 0) {
            tallies.merge(
                    new Cause(0, cause.system(), cause.edit()),
                    new Tally(count, cause, probe.found().get(0)),
                    (old, now) -> new Tally(old.count + now.count, now.cause, now.last));
        }
    }

    Value describe() {
        return Value.struct()
                .put("since", since)
                .put(
                        "writers",
                        Value.items(tallies.values().stream()
                                .map(each -> each.last
                                        .describe(each.cause.describe(Value.struct()))
                                        .put("count", each.count)
                                        .build())
                                .toList()))
                .build();
    }
}
