package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the entities that one patch names, by handle, path or label. */
final class PatchTargetResolver {
    private final WorldAccess world;
    private final Map<String, String> labels = new LinkedHashMap<>();

    PatchTargetResolver(WorldAccess world) {
        this.world = world;
    }

    Map<String, String> labels() {
        return labels;
    }

    void label(String label, long entity) {
        if (labels.putIfAbsent(label, HandleBits.text(entity)) != null) {
            throw EditArguments.bad("the label \"" + label + "\" is used twice");
        }
    }

    /** The text with a label replaced by its handle. */
    String unlabelled(String text) {
        if (!text.startsWith("$")) {
            return text;
        }
        String handle = labels.get(text.substring(1));
        if (handle == null) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_ENTITY,
                    "no earlier create has the label \"" + text.substring(1) + "\"");
        }
        return handle;
    }

    long entity(String text) {
        return WorldLookup.entity(world, unlabelled(text));
    }

    long entityOrGlobals(String text) {
        return WorldLookup.entityOrGlobals(world, unlabelled(text));
    }

    long parent(@Nullable String text) {
        return text == null ? HandleBits.NONE : entity(text);
    }

    /** Turns each reference into a live handle. A dead one passes only if the value it replaces held it already. */
    Value resolve(Value value, Value replaced) {
        Set<String> held = targetsIn(replaced);
        return ValueTrees.mapRefs(
                value, ref -> held.contains(ref.target()) ? ref : new Value.Ref(HandleBits.text(entity(ref.target()))));
    }

    boolean allAlive(Value value) {
        return targetsIn(value).stream().allMatch(target -> world.entities().isAlive(HandleBits.parse(target)));
    }

    private static Set<String> targetsIn(Value value) {
        Set<String> found = new HashSet<>();
        ValueTrees.eachTarget(value, found::add);
        return found;
    }
}
