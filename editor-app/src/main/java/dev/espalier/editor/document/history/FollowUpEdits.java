package dev.espalier.editor.document.history;

import dev.espalier.ecs.patch.Edit;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Finds the edits that must follow a patch in the same step of the history, such as the tiles of a changed rule. */
@FunctionalInterface
public interface FollowUpEdits {
    FollowUpEdits NONE = applied -> CompletableFuture.completedFuture(List.of());

    /** The world has the patch by now, and no other step starts until the result is there. */
    CompletableFuture<List<Edit>> after(List<Edit> applied);
}
