package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.cluster.EvictedClusters;
import dev.espalier.ecs.internal.cluster.Unloading;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The edits {@code load} and {@code unload}, of a cluster or of some entities. */
final class ClusterEdits {
    private ClusterEdits() {}

    /** Returns the inverse, which names only the entities that changed. */
    static Edit apply(Journal journal, Targets targets, EditForm edit) {
        WorldAccess world = journal.world();
        boolean unload = edit.op().equals("unload");
        long[] chosen = chosen(world, targets, edit);
        long[] changed = unload
                ? Unloading.unload(world, chosen, journal::onRollback)
                : load(journal, chosen, edit.optionalText("cluster"));
        List<Value> handles =
                Arrays.stream(changed).mapToObj(Handles::text).map(Value::of).toList();
        return Edit.fromValue(Value.struct()
                .put("op", unload ? "load" : "unload")
                .put("entities", Value.items(handles))
                .build());
    }

    private static long[] load(Journal journal, long[] chosen, @Nullable String cluster) {
        WorldAccess world = journal.world();
        long[] unloaded = Arrays.stream(chosen)
                .distinct()
                .filter(Unloading.pool(world, Unloading.MARK)::has)
                .toArray();
        if (cluster != null && Arrays.stream(unloaded).anyMatch(Unloading.pool(world, Unloading.EVICTED)::has)) {
            EvictedClusters.load(world, cluster, journal::onRollback);
        }
        Unloading.load(world, unloaded, journal::onRollback);
        return unloaded;
    }

    private static long[] chosen(WorldAccess world, Targets targets, EditForm edit) {
        String cluster = edit.optionalText("cluster");
        if ((cluster != null) == edit.optional("entities", list -> true, false)) {
            throw EditForm.bad(edit.op() + " needs either \"cluster\" or \"entities\"");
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
        List<Long> members = Unloading.members(world).get(cluster);
        if (members == null) {
            throw Unloading.noSuchCluster(world, cluster);
        }
        return members.stream().mapToLong(Long::longValue).toArray();
    }
}
