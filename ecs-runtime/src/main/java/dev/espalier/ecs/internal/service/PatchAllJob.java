package dev.espalier.ecs.internal.service;

import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.ecs.internal.patch.Patcher;
import dev.espalier.ecs.internal.query.MatchesJob;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** {@code world.patchAll}. Finding and editing share one sync point, so that no match has gone stale. */
final class PatchAllJob implements Job {
    private final MatchesJob matches;
    private final Value.Struct edit;
    private List<Edit> undo = List.of();
    private int count;

    PatchAllJob(Value.Struct params) {
        matches = new MatchesJob(params.get("expr").asText(), Integer.MAX_VALUE);
        edit = params.get("edit").asStruct();
        if (edit.has("entity")) {
            throw new Failure(ErrorCode.INVALID_PARAMS, "world.patchAll gives the edit its entity; leave that key out");
        }
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        matches.step(world, Long.MAX_VALUE);
        long[] found = matches.handles();
        count = found.length;
        long[] targets = edit.get("subtree").equals(Value.of(true)) ? topmost(world.tree(), found) : found;
        undo = Patcher.apply(
                        world,
                        LongStream.of(targets)
                                .mapToObj(entity -> Edit.fromValue(edit.with("entity", Value.of(Handles.text(entity)))))
                                .toList())
                .undo();
        return true;
    }

    /** Leaves out those that go with an ancestor's subtree. Each ancestor is asked once, however deep the tree. */
    private static long[] topmost(TreeAccess tree, long[] entities) {
        Map<Long, Boolean> covers = new HashMap<>(Map.of(Handles.NONE, false));
        LongStream.of(entities).forEach(entity -> covers.put(entity, true));
        return LongStream.of(entities)
                .filter(entity -> {
                    List<Long> walked = new ArrayList<>();
                    long above = tree.parent(entity);
                    for (; !covers.containsKey(above); above = tree.parent(above)) {
                        walked.add(above);
                    }
                    boolean covered = covers.getOrDefault(above, false);
                    walked.forEach(ancestor -> covers.put(ancestor, covered));
                    return !covered;
                })
                .toArray();
    }

    @Override
    public Output finish() {
        return new Output(Value.struct()
                .put("matches", count)
                .put("undo", Value.items(undo.stream().map(Edit::toValue).toList()))
                .build());
    }
}
