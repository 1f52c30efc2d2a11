package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.FieldWriters;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.WriterRow;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records which systems and lines have changed one field, how often, and the latest change by each. */
final class FieldWriterMonitor implements DebugMonitor {
    /** Each costs a stack. A system's further changes are counted with no line. */
    static final int MAX_LINES_A_CHECK = 200;

    private record Writer(
            @Nullable String system, String by, @Nullable SourcePlace at) {}

    private final ChangeDetector probe;
    private final long since;
    private final Map<Writer, WriterRow> rows = new LinkedHashMap<>();
    private boolean ready;

    FieldWriterMonitor(ChangeDetector probe) {
        this.probe = probe;
        since = probe.context.world().loop().tick();
        ready = probe.isReady();
    }

    /** False while the agent rewrites the stores. What changes until then is left out, or it would have two rows. */
    boolean isReady() {
        if (!ready && probe.isReady()) {
            var unused = probe.look(true);
            ready = true;
        }
        return ready;
    }

    @Override
    public void look(ChangeCause cause) {
        if (!isReady()) {
            return;
        }
        ChangeDetector.Findings found = probe.look(cause.edit());
        for (int i = 0; i < found.first().size(); i++) {
            tally(cause, found.first().get(i), 1);
        }
        if (found.count() > found.first().size()) {
            DetectedChange last = found.first().get(found.first().size() - 1);
            tally(
                    cause,
                    new DetectedChange(last.kind(), last.place(), last.old(), last.now(), null, last.late()),
                    found.count() - found.first().size());
        }
    }

    private void tally(ChangeCause cause, DetectedChange change, int count) {
        WriterRow row = new WriterRow(cause.describe(change), change.describe(), count);
        rows.merge(
                new Writer(
                        row.author().system(), row.author().by(), row.change().at()),
                row,
                (old, now) -> new WriterRow(now.author(), now.change(), old.count() + now.count()));
    }

    FieldWriters describe() {
        return new FieldWriters(since, List.copyOf(rows.values()));
    }

    @Override
    public void close() {
        probe.close();
    }
}
