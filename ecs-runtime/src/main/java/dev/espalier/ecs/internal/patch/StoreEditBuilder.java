package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds the {@code store} edit, which makes the change between two stored versions of some components in a game. Other
 * edits carry what an inspector shows, and so cannot say that an object is shared.
 */
public final class StoreEditBuilder {
    static final String OP = "store";

    private final Map<String, Value.Struct.Builder> before = new LinkedHashMap<>();
    private final Map<String, Value.Struct.Builder> after = new LinkedHashMap<>();

    /** Whether a game needs this edit to go from one value of a component to another. Null is none. */
    public static boolean isNeeded(String component, @Nullable Value was, @Nullable Value now) {
        return component.equals(SharedObjects.NAME)
                || (was != null && StoredValueNavigator.differsFromView(was))
                || (now != null && StoredValueNavigator.differsFromView(now));
    }

    /** Adds a component. One that has not changed helps to find the objects; one that is gone is not removed. */
    public void add(String entity, String component, @Nullable Value was, @Nullable Value now) {
        if (was != null) {
            before.computeIfAbsent(entity, first -> Value.struct()).put(component, was);
        }
        if (now != null) {
            after.computeIfAbsent(entity, first -> Value.struct()).put(component, now);
        }
    }

    public Edit toEdit() {
        return Edit.fromValue(Value.struct()
                .put("op", OP)
                .put("before", all(before))
                .put("after", all(after))
                .build());
    }

    private static Value all(Map<String, Value.Struct.Builder> version) {
        Value.Struct.Builder all = Value.struct();
        version.forEach((entity, components) -> all.put(entity, components.build()));
        return all.build();
    }
}
