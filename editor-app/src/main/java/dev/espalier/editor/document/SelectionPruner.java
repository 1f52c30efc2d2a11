package dev.espalier.editor.document;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.editor.document.history.WorldCaller;
import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.UiFutures;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Removes destroyed entities from a selection. */
final class SelectionPruner {
    private static final int BATCH = 500;
    private static final int DELAY_MILLIS = 300;

    private final EntitySelection selection;
    private final WorldCaller world;
    private final LatestTaskRunner checks = new LatestTaskRunner();

    SelectionPruner(EntitySelection selection, WorldCaller world) {
        this.selection = selection;
        this.world = world;
    }

    /** A large selection is expensive to check, so it is checked only when the number of entities has changed. */
    void worldChanged(boolean countChanged) {
        if (countChanged || selection.get().size() <= BATCH) {
            checks.run(this::check);
        }
    }

    /** Ends with a delay, which limits the rate. A check that fails is made again at the next change. */
    private CompletableFuture<?> check() {
        List<String> asked = selection.get();
        if (asked.isEmpty()) {
            return CompletableFuture.completedFuture(false);
        }
        Set<String> dead = new HashSet<>(asked);
        CompletableFuture<?> answered = CompletableFuture.completedFuture(true);
        for (int from = 0; from < asked.size(); from += BATCH) {
            List<String> batch = asked.subList(from, Math.min(asked.size(), from + BATCH));
            answered = answered.thenCompose(previous -> world.call(new WorldGetAll(batch)))
                    .thenAccept(
                            alive -> alive.stream().map(EntityDetail::entity).forEach(dead::remove));
        }
        return answered.thenRun(() -> {
                    if (selection.get().stream().anyMatch(dead::contains)) {
                        selection.set(selection.get().stream()
                                .filter(entity -> !dead.contains(entity))
                                .toList());
                    }
                })
                .handleAsync((done, failure) -> true, UiFutures.delayed(DELAY_MILLIS));
    }
}
