package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.PatchAllResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatchAll;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.query.MatchingHandlesJob;
import dev.espalier.ecs.internal.patch.GuardedChange;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.stream.LongStream;

/** The job of {@code world.patchAll}. Finding and editing share one sync point, so that no match is stale. */
final class PatchAllJob implements InspectionJob<PatchAllResult> {
    private final MatchingHandlesJob matches;
    private final Value.Struct edit;
    private final boolean confirmed;
    private final GuardedChange change = new GuardedChange();
    private List<Edit> undo = List.of();
    private int count;

    PatchAllJob(WorldPatchAll call) {
        matches = new MatchingHandlesJob(call.expr(), Integer.MAX_VALUE);
        edit = call.edit();
        confirmed = call.confirm();
        if (edit.has("entity")) {
            throw new ServiceCallException(
                    RpcErrorCode.INVALID_PARAMS, "world.patchAll gives the edit its entity; leave that key out");
        }
    }

    @Override
    public void prepare(Schema schema, Registry registry) {
        matches.prepare(schema, registry);
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        matches.step(world, Long.MAX_VALUE);
        long[] found = matches.handles();
        count = found.length;
        long[] targets = edit.get("subtree").equals(Value.of(true)) ? WorldLookup.topmost(world.tree(), found) : found;
        if (HeapBudget.isActive()) {
            // Each match takes an edit and its inverse now, and more when that comes back as a request.
            Value each = edit.with("entity", Value.of(HandleBits.text(HandleBits.NONE)));
            HeapBudget.requireForUndo(targets.length * PatchApplier.memoryToSend(each));
            HeapBudget.charge(targets.length * 3L * ValueSize.CONTAINER);
        }
        List<Edit> edits = LongStream.of(targets)
                .mapToObj(entity -> Edit.fromValue(edit.with("entity", Value.of(HandleBits.text(entity)))))
                .toList();
        undo = change.make(
                world, () -> PatchApplier.apply(world, edits, confirmed).undo());
        return true;
    }

    @Override
    public PatchAllResult finish() {
        change.awaitNextFrame();
        return new PatchAllResult(count, undo);
    }
}
