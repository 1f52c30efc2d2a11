package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.document.ClientSession;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes one undo step of two patches, of which the second can only be planned once the first is applied. */
final class ChainedPatches {
    private ChainedPatches() {}

    /** Gives what the first patch created. If the second fails, the first is taken back. */
    static CompletableFuture<PatchResult> perform(
            ClientSession session,
            String label,
            List<Edit> first,
            Function<PatchResult, CompletableFuture<List<Edit>>> second) {
        return session.history()
                .perform(
                        label,
                        () -> session.call(new WorldPatch(first)).thenCompose(begun -> finish(session, begun, second)),
                        PatchResult::undo);
    }

    private static CompletableFuture<PatchResult> finish(
            ClientSession session, PatchResult begun, Function<PatchResult, CompletableFuture<List<Edit>>> second) {
        return CompletableFuture.completedFuture(begun)
                .thenCompose(second)
                .thenCompose(edits -> session.call(new WorldPatch(edits)))
                .thenApply(done -> new PatchResult(
                        begun.created(),
                        Stream.concat(done.undo().stream(), begun.undo().stream())
                                .toList()))
                .exceptionallyCompose(failure -> session.call(new WorldPatch(begun.undo()))
                        .thenCompose(restored -> CompletableFuture.failedFuture(failure)));
    }
}
