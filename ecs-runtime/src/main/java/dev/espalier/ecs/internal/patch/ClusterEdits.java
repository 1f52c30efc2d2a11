package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.internal.feature.clusters.EvictedClusters;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The edits {@code load} and {@code unload}, of a cluster or of some entities. */
final class ClusterEdits {
    private ClusterEdits() {}

    /** Returns the inverse, which names only the entities that changed. */
    static Edit apply(PatchJournal journal, PatchTargetResolver targets, EditArguments edit) {
        WorldAccess world = journal.world();
        boolean unload = edit.op().equals("unload");
        long[] chosen = chosen(world, targets, edit);
        long[] changed = unload
                ? EntityUnloader.unload(world, chosen, journal::onRollback)
                : load(journal, chosen, edit.optionalText("cluster"));
        List<Value> handles =
                Arrays.stream(changed).mapToObj(HandleBits::text).map(Value::of).toList();
        return Edit.fromValue(Value.struct()
                .put("op", unload ? "load" : "unload")
                .put("entities", Value.items(handles))
                .build());
    }

    private static long[] load(PatchJournal journal, long[] chosen, @Nullable String cluster) {
        WorldAccess world = journal.world();
        long[] unloaded = Arrays.stream(chosen)
                .distinct()
                .filter(EntityUnloader.pool(world, TypeNames.ENTITY_UNLOADED)::has)
                .toArray();
        if (cluster != null
                && Arrays.stream(unloaded).anyMatch(EntityUnloader.pool(world, TypeNames.ENTITY_EVICTED)::has)) {
            EvictedClusters.load(world, cluster, journal::onRollback);
        }
        EntityUnloader.load(world, unloaded, journal::onRollback);
        return unloaded;
    }

    private static long[] chosen(WorldAccess world, PatchTargetResolver targets, EditArguments edit) {
        String cluster = edit.optionalText("cluster");
        if ((cluster != null) == edit.optional("entities", list -> true, false)) {
            throw EditArguments.bad(edit.op() + " needs either \"cluster\" or \"entities\"");
        }
        if (cluster == null) {
            return edit
                    .required(
                            "entities",
                            list -> list.asList().stream().map(Value::asText).toList())
                    .stream()
                    .mapToLong(targets::entity)
                    .toArray();
        }
        List<Long> members = EntityUnloader.members(world).get(cluster);
        if (members == null) {
            throw EntityUnloader.noSuchCluster(world, cluster);
        }
        return members.stream().mapToLong(Long::longValue).toArray();
    }
}
