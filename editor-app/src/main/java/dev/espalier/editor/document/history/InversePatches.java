package dev.espalier.editor.document.history;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Applies inverse patches to a world that may have changed since they were made. */
final class InversePatches {
    private static final Set<String> PERMANENT_ERRORS = Set.of(
            "NO_SUCH_ENTITY",
            "NO_SUCH_TYPE",
            "NO_SUCH_COMPONENT",
            "NO_SUCH_FIELD",
            "ALREADY_PRESENT",
            "BAD_VALUE",
            "BAD_EDIT",
            "CYCLE",
            "EXPIRED",
            "GAME_FAILED");

    private InversePatches() {}

    /** The patch that reverses what was applied, and how many entities were left out because they are gone. */
    record Applied(List<Edit> inverse, int gone) {}

    /** Whether a patch wrote only what was there already. */
    static boolean changedNothing(List<Edit> edits, List<Edit> inverse) {
        List<Edit> plain = inverse.stream()
                .map(edit -> Edit.fromValue(edit.toValue().without("in")))
                .toList();
        List<Edit> reversed = new ArrayList<>(plain);
        Collections.reverse(reversed);
        return inverse.stream().allMatch(InversePatches::paintsNothing)
                || edits.equals(plain)
                || edits.equals(reversed);
    }

    private static boolean paintsNothing(Edit edit) {
        return edit.toValue().get("cells") instanceof Value.Struct cells
                && cells.fields().isEmpty();
    }

    /** Whether a failure is permanent, unlike one from a game that is only stalled or disconnected. */
    static boolean isPermanent(Throwable failure) {
        return UiFutures.cause(failure) instanceof RpcException refusal && PERMANENT_ERRORS.contains(refusal.reason());
    }

    static boolean isEntityGone(Throwable failure) {
        return UiFutures.cause(failure) instanceof RpcException refusal
                && refusal.reason().equals("NO_SUCH_ENTITY");
    }

    /** Applies a patch; when the game has destroyed some of its entities, applies the part for the others. */
    static CompletableFuture<Applied> apply(WorldCaller world, List<Edit> patch) {
        return world.call(new WorldPatch(patch))
                .thenApply(result -> new Applied(result.undo(), 0))
                .exceptionallyCompose(failure ->
                        // A restore names no entity and may bring back the ones that seem to be destroyed.
                        isEntityGone(failure)
                                        && patch.stream()
                                                .noneMatch(edit -> entity(edit).isEmpty())
                                ? applyToSurvivors(world, patch, failure)
                                : CompletableFuture.failedFuture(failure));
    }

    private static CompletableFuture<Applied> applyToSurvivors(WorldCaller world, List<Edit> patch, Throwable failure) {
        List<String> named = patch.stream()
                .map(InversePatches::entity)
                .filter(entity -> !entity.equals(Edit.GLOBALS))
                .distinct()
                .toList();
        return world.call(new WorldGetAll(named)).thenCompose(alive -> {
            Set<String> gone = new HashSet<>(named);
            alive.stream().map(EntityDetail::entity).forEach(gone::remove);
            List<Edit> rest =
                    patch.stream().filter(edit -> !gone.contains(entity(edit))).toList();
            return rest.isEmpty() || gone.isEmpty()
                    ? CompletableFuture.failedFuture(failure)
                    : world.call(new WorldPatch(rest)).thenApply(result -> new Applied(result.undo(), gone.size()));
        });
    }

    private static String entity(Edit edit) {
        return edit.toValue().get("entity") instanceof Value.Text entity ? entity.value() : "";
    }
}
