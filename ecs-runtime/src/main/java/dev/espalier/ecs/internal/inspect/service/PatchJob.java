package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.patch.GuardedChange;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;

/** The job of {@code world.patch}. */
final class PatchJob implements InspectionJob {
    private final List<Edit> edits;
    private final boolean confirmed;
    private final GuardedChange change = new GuardedChange();
    private PatchResult result = new PatchResult(Map.of(), List.of());

    PatchJob(Value.Struct params) {
        edits = params.get("edits").asList().stream().map(Edit::fromValue).toList();
        confirmed = params.get("confirm").equals(Value.of(true));
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        change.make(world, edits, () -> {
            result = PatchApplier.apply(world, edits, confirmed);
            return result.undo();
        });
        return true;
    }

    @Override
    public Output finish() {
        change.awaitNextFrame();
        Value.Struct.Builder created = Value.struct();
        result.created().forEach(created::put);
        return new Output(Value.struct()
                .put("created", created.build())
                .put(
                        "undo",
                        Value.items(result.undo().stream().map(Edit::toValue).toList()))
                .build());
    }
}
