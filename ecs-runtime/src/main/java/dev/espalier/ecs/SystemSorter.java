package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Sorts systems by order number and then by when they were added, moving each one's prerequisites before it. */
final class SystemSorter {
    private final List<ScheduledSystem> byNumber;
    private final List<ScheduledSystem> constrained;
    private final Set<ScheduledSystem> placed = new LinkedHashSet<>();
    private final List<ScheduledSystem> waiting = new ArrayList<>();

    private SystemSorter(List<ScheduledSystem> added) {
        byNumber = added.stream()
                .sorted(Comparator.comparingInt(system -> system.order))
                .toList();
        constrained = byNumber.stream().filter(ScheduledSystem::isConstrained).toList();
    }

    static List<ScheduledSystem> of(List<ScheduledSystem> added) {
        SystemSorter order = new SystemSorter(added);
        order.byNumber.forEach(order::place);
        return List.copyOf(order.placed);
    }

    private void place(ScheduledSystem system) {
        if (placed.contains(system)) {
            return;
        }
        if (waiting.contains(system)) {
            String cycle = waiting.subList(waiting.indexOf(system), waiting.size()).stream()
                    .map(ScheduledSystem::name)
                    .collect(Collectors.joining(" after "));
            throw new EcsException(
                    EcsException.Reason.CYCLE, "these systems cannot be ordered: " + cycle + " after " + system);
        }
        waiting.add(system);
        for (ScheduledSystem other : system.isConstrained() ? byNumber : constrained) {
            if (system.mustFollow(other)) {
                place(other);
            }
        }
        waiting.remove(waiting.size() - 1);
        placed.add(system);
    }
}
