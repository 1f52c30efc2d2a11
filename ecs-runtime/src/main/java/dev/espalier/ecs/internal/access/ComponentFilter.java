package dev.espalier.ecs.internal.access;

import java.util.ArrayList;
import java.util.List;

/** Which entities an engine's own query, such as a family or a view, selects by their components. */
public sealed interface ComponentFilter {
    record Has(Class<?> type) implements ComponentFilter {}

    record Not(ComponentFilter inner) implements ComponentFilter {}

    /** All of the parts, or else any of them. */
    record Group(boolean all, List<ComponentFilter> parts) implements ComponentFilter {}

    /** The form that other engines have. An empty {@code any} asks for nothing. */
    static ComponentFilter of(List<Class<?>> all, List<Class<?>> any, List<Class<?>> none) {
        List<ComponentFilter> parts = new ArrayList<>();
        all.forEach(type -> parts.add(new Has(type)));
        if (!any.isEmpty()) {
            parts.add(
                    new Group(false, any.stream().<ComponentFilter>map(Has::new).toList()));
        }
        none.forEach(type -> parts.add(new Not(new Has(type))));
        return new Group(true, parts);
    }
}
