package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.patch.CopiedEntities;
import dev.espalier.ecs.internal.patch.GuardedChange;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Value;
import java.util.List;

/** The jobs of {@code world.copy} and {@code world.paste}, which copy entities inside one game. */
final class ClipboardJobs {
    private ClipboardJobs() {}

    /** Takes {@code {entities}}, and gives a token. */
    static InspectionJob copy(RpcMethod.Input in) {
        List<String> entities =
                in.params().get("entities").asList().stream().map(Value::asText).toList();
        return new SingleStepJob(world -> Value.of(CopiedEntities.copy(world, entities)));
    }

    /** Takes {@code {token}}, and gives {@code {undo}}: an edit that destroys each new entity. */
    static InspectionJob paste(RpcMethod.Input in) {
        String token = in.params().get("token").asText();
        return new InspectionJob() {
            private final GuardedChange change = new GuardedChange();
            private List<Edit> undo = List.of();

            @Override
            public boolean step(WorldAccess world, long deadline) {
                undo = change.make(
                        world,
                        () -> CopiedEntities.paste(world, token).stream()
                                .map(Edit::destroySubtree)
                                .toList());
                return true;
            }

            @Override
            public Output finish() {
                change.awaitNextFrame();
                return new Output(Value.struct()
                        .put(
                                "undo",
                                Value.items(undo.stream().map(Edit::toValue).toList()))
                        .build());
            }
        };
    }
}
