package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.feature.prefabs.instance.PathRelinker;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.RelinkResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.UndoResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPaste;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldRelink;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.patch.CopiedEntities;
import dev.espalier.ecs.internal.patch.GuardedChange;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The jobs of the methods that make one change to a world. */
final class EditJobs {
    private EditJobs() {}

    static InspectionJob<PatchResult> patch(WorldPatch call) {
        GuardedChange change = new GuardedChange();
        return InspectionJob.inOneStep(world -> {
            Map<String, String> created = new LinkedHashMap<>();
            List<Edit> undo = change.make(world, call.edits(), () -> {
                PatchResult result = PatchApplier.apply(world, call.edits(), call.confirm());
                created.putAll(result.created());
                return result.undo();
            });
            return () -> {
                change.awaitNextFrame();
                return new PatchResult(created, undo);
            };
        });
    }

    /** The undo destroys each new entity. */
    static InspectionJob<UndoResult> paste(WorldPaste call) {
        GuardedChange change = new GuardedChange();
        return InspectionJob.inOneStep(world -> {
            List<Edit> undo = change.make(
                    world,
                    () -> CopiedEntities.paste(world, call.token()).stream()
                            .map(Edit::destroySubtree)
                            .toList());
            return () -> {
                change.awaitNextFrame();
                return new UndoResult(undo);
            };
        });
    }

    static RelinkResult relink(WorldAccess world, WorldRelink call) {
        PathRelinker relinker =
                new PathRelinker(world, call.from(), call.to(), call.scene(), call.images(), call.assets());
        return new RelinkResult(relinker.apply(), relinker.skipped());
    }
}
