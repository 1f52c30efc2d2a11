package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.LogPage;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.LogRow;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A log of the latest events and structural changes, each with the code that caused it. */
final class EventLogMonitor implements DebugMonitor {
    static final List<String> KINDS =
            List.of("created", "destroyed", "added", "removed", "enqueued", "delivered", "dropped");
    private static final int CAPACITY = 10_000;

    /**
     * One event or structural change.
     *
     * @param entity 0 for an event
     * @param type of the component or the event
     * @param text the event's own description
     */
    record LogEvent(
            String kind,
            long entity,
            @Nullable String name,
            @Nullable String type,
            @Nullable String text) {}

    private record Entry(
            long number,
            ChangeCause cause,
            LogEvent event,
            @Nullable String name) {
        @Nullable
        String entity() {
            return event.entity == HandleBits.NONE ? null : HandleBits.text(event.entity);
        }

        boolean holdsAll(List<String> words) {
            String text = Stream.of(event.kind, entity(), name, event.type, event.text, cause.system())
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(" "))
                    .toLowerCase(Locale.ROOT);
            return words.stream()
                    .allMatch(word -> (word.length() > 1 && word.startsWith("-"))
                            ? !text.contains(word.substring(1))
                            : text.contains(word));
        }

        LogRow describe() {
            return new LogRow(number, cause.describe(), event.kind, entity(), name, event.type, event.text);
        }
    }

    private final WorldAccess world;
    private final DebugMonitor source;
    private final Deque<LogEvent> pending = new ArrayDeque<>();
    private final Deque<Entry> entries = new ArrayDeque<>();
    private long count;

    EventLogMonitor(WorldAccess world) {
        this.world = world;
        source = world instanceof LocalWorld own
                ? new ObservingLogSource(own, this::addPending)
                : new ComparingLogSource(world, this::addPending);
    }

    private void addPending(LogEvent event) {
        if (pending.size() == CAPACITY) {
            pending.removeFirst();
            count++;
        }
        pending.add(event);
    }

    @Override
    public void look(ChangeCause cause) {
        source.look(cause);
        for (LogEvent event = pending.poll(); event != null; event = pending.poll()) {
            if (entries.size() == CAPACITY) {
                entries.removeFirst();
            }
            // A new entity gets its name after it is created.
            boolean ask = event.name == null && world.entities().isAlive(event.entity);
            entries.add(new Entry(++count, cause, event, ask ? world.tree().name(event.entity) : event.name));
        }
    }

    @Override
    public void editRefused() {
        pending.clear();
    }

    @Override
    public void close() {
        source.close();
    }

    /** Copies the entries, and returns a function that filters them on any thread. */
    Supplier<LogPage> read(String filter, Set<String> kinds, long after, int limit) {
        Entry[] copy = entries.toArray(Entry[]::new);
        long last = count;
        return () -> {
            List<String> words = filter.isBlank()
                    ? List.of()
                    : List.of(filter.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
            List<Entry> passed = Arrays.stream(copy)
                    .filter(entry -> entry.number > after && kinds.contains(entry.event.kind))
                    .filter(entry -> words.isEmpty() || entry.holdsAll(words))
                    .toList();
            List<LogRow> rows = passed.stream()
                    .skip(Math.max(0, passed.size() - limit))
                    .map(Entry::describe)
                    .toList();
            return new LogPage(last, passed.size(), rows);
        };
    }
}
