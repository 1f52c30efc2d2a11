package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.FieldWriters;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.WriterRow;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records which code has changed one field, how often, and the latest change by each writer. */
final class FieldWriterMonitor implements DebugMonitor {
    private record Tally(long count, ChangeCause cause, DetectedChange last) {}

    private final TriggerDetector probe;
    private final long since;
    private final Map<ChangeCause, Tally> tallies = new LinkedHashMap<>();

    FieldWriterMonitor(WorldAccess world, FieldLocation location, long @Nullable [] pinned) {
        probe = new TriggerDetector(
                world, new BreakpointTrigger(BreakpointTrigger.Kind.CHANGED, location, null), pinned);
        since = world.loop().tick();
    }

    @Override
    public void look(ChangeCause cause) {
        int count = probe.look();
        if (count > 0) {
            tallies.merge(
                    new ChangeCause(0, cause.system(), cause.edit()),
                    new Tally(count, cause, probe.found().get(0)),
                    (old, now) -> new Tally(old.count + now.count, now.cause, now.last));
        }
    }

    FieldWriters describe() {
        List<WriterRow> rows = tallies.values().stream()
                .map(each -> new WriterRow(each.cause.describe(), each.last.describe(), each.count))
                .toList();
        return new FieldWriters(since, rows);
    }
}
