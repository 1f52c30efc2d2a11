package dev.espalier.editor.document.history;

import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One entry of a history. Steps are equal only to themselves. */
public final class UndoStep {
    private final String label;

    /** Undoes the step while it is done, and redoes it while it is undone. */
    List<Edit> reversal;

    private final List<Edit> edits;
    private final PatchResult result;
    private final boolean byHand;

    /** Undoes (for true) or redoes (for false) what the step did to other files. */
    @Nullable
    Function<Boolean, CompletableFuture<?>> disk;

    /** Whether the step leaves the saved state of the tab's own file unchanged. */
    boolean keepsSaved;

    @Nullable
    RpcCall<?> request;

    UndoStep(String label, List<Edit> edits, PatchResult result, boolean byHand) {
        this.label = label;
        this.edits = edits;
        this.result = result;
        this.byHand = byHand;
        reversal = result.undo();
    }

    /** The patch that made the step; empty where something else did, such as a graft or an action. */
    public List<Edit> edits() {
        return edits;
    }

    /** The request that made the step, where that was no patch and is known. */
    public @Nullable RpcCall<?> request() {
        return request;
    }

    /** The handle for each label of that patch. */
    public Map<String, String> created() {
        return result.created();
    }

    /** What would have undone the step when it was made. */
    public List<Edit> inverse() {
        return result.undo();
    }

    /** False for a change that came from a saved file. */
    public boolean isByHand() {
        return byHand;
    }

    public String label() {
        return label;
    }

    boolean needsTombstones() {
        return reversal.stream().anyMatch(edit -> edit.toValue().has("token"));
    }

    @Override
    public String toString() {
        return label;
    }
}
