package dev.espalier.ecs.internal.archive.save;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.reflect.internal.mapping.GraphEncoder;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Collects the fields that a save would have to drop, and refuses the save. A snapshot of another engine's world
 * marks them as missing instead.
 */
final class UnsavableFields {
    private static final int MAX_LISTED = 50;

    private final WorldAccess world;
    private final boolean refuses;
    private final Map<String, String> byField = new LinkedHashMap<>();

    UnsavableFields(WorldAccess world) {
        this.world = world;
        this.refuses = world instanceof LocalWorld;
    }

    /** As {@link #check(long, String, Value)}, but free until the encoder finds an unsavable value. */
    void check(long entity, String place, Value value, GraphEncoder encoder) {
        if (encoder.hasHoles()) {
            check(entity, place, value);
        }
    }

    /** @param place the component, or its field, that has this value */
    void check(long entity, String place, Value value) {
        if (refuses && ValueTrees.holdsHole(value)) {
            ValueTrees.walk(value, (path, part) -> {
                if (ValueTrees.isHole(part)) {
                    String field = ValueTrees.place(place, path).replace("....", "...");
                    byField.computeIfAbsent(
                            field.replaceAll("\\[[^]]*]", "[]"),
                            first -> field + " of "
                                    + (entity == WorldAccess.GLOBALS
                                            ? "the globals"
                                            : WorldLookup.describe(world.tree(), entity))
                                    + " is "
                                    + part.asStruct().get(ValueTrees.OPAQUE).asText());
                }
            });
        }
    }

    void refuse() {
        if (byField.isEmpty()) {
            return;
        }
        String listed = byField.values().stream().limit(MAX_LISTED).collect(Collectors.joining("; "));
        String more = byField.size() > MAX_LISTED ? "; and " + (byField.size() - MAX_LISTED) + " more" : "";
        throw new EcsException(
                EcsException.Reason.BAD_VALUE,
                "cannot save, since it would be lost: " + listed + more
                        + ". To leave a field out, make it transient or mark it @Opaque. To keep it, give its class a codec"
                        + " with registry.configure(type).codec(...), or name the object as an asset with registry.addAsset(...)");
    }
}
