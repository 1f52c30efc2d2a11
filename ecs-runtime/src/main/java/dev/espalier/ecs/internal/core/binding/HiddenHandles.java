package dev.espalier.ecs.internal.core.binding;

import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.GraphEncoder;
import dev.espalier.reflect.internal.mapping.ObjectCopier;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Saves the handles that only a relink hook can see. Each is stored as a position, from 1, in a list of ordinary
 * references under {@link #KEY}. So they survive a tool that has neither the class nor the hook.
 */
public final class HiddenHandles {
    public static final String KEY = ValueTrees.LINKS;

    private HiddenHandles() {}

    public static boolean occurIn(TypeInfo<?> type) {
        return RegistryInternals.entryOf(type).model().reachesRelinkHook();
    }

    /** A component's value with its hidden handles listed. A value that is not an object has nowhere to list them. */
    public static <T> Value expose(TypeInfo<T> type, Object component) {
        Map<Long, Long> positions = new LinkedHashMap<>();
        T original = type.javaType().cast(component);
        TypeModel model = RegistryInternals.entryOf(type).model();
        Object numbered = ObjectCopier.copySharingResources(
                model,
                original,
                handle -> handle == HandleBits.NONE
                        ? handle
                        : positions.computeIfAbsent(handle, first -> positions.size() + 1L));
        List<Value> links = new ArrayList<>();
        positions.keySet().forEach(handle -> links.add(new Value.Ref(HandleBits.text(handle))));
        Value value = ValueTrees.mapRefs(
                GraphEncoder.standalone(model, Objects.requireNonNullElse(numbered, original)),
                ref -> at(links, HandleBits.parse(ref.target()), ref));
        return value instanceof Value.Struct struct && !links.isEmpty()
                ? struct.with(KEY, Value.items(links))
                : GraphEncoder.standalone(model, original);
    }

    /**
     * Puts relinked references back where {@link #expose} took them from, and gives the component or its replacement.
     *
     * @param unknown the fields of its value that the class lacks
     */
    public static <T> Object restore(TypeInfo<T> type, Object component, Value.Struct unknown) {
        if (!(unknown.get(KEY) instanceof Value.Items links)) {
            return component;
        }
        // A position has generation 0, which no live handle has, so visible references pass through.
        return type.relink(type.javaType().cast(component), handle -> {
            Value link = at(links.items(), handle, new Value.Ref(HandleBits.text(handle)));
            return link instanceof Value.Ref ref ? HandleBits.parse(ref.target()) : HandleBits.NONE;
        });
    }

    private static Value at(List<Value> links, long position, Value otherwise) {
        return position >= 1 && position <= links.size() ? links.get((int) position - 1) : otherwise;
    }
}
