package dev.espalier.editor.document;

import dev.espalier.editor.document.history.WorldCaller;
import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.inspector.internal.client.RpcRequests;
import dev.espalier.inspector.internal.client.RpcResults.Detail;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;

/** Removes destroyed entities from a selection. */
final class SelectionPruner {
    private static final int BATCH = 500;
    private static final int DELAY_MILLIS = 300;

    private final EntitySelection selection;
    private final WorldCaller world;
    private boolean busy;
    private boolean again;

    SelectionPruner(EntitySelection selection, WorldCaller world) {
        this.selection = selection;
        this.world = world;
    }

    /** A large selection is expensive to check, so it is checked only when the number of entities has changed. */
    void worldChanged(boolean countChanged) {
        if (countChanged || selection.get().size() <= BATCH) {
            again = true;
            check();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A check that fails is made again at the next change.
    private void check() {
        if (busy || !again || selection.get().isEmpty()) {
            return;
        }
        busy = true;
        again = false;
        List<String> asked = selection.get();
        Set<String> dead = new HashSet<>(asked);
        CompletableFuture<?> answered = CompletableFuture.completedFuture(true);
        for (int from = 0; from < asked.size(); from += BATCH) {
            List<String> batch = asked.subList(from, Math.min(asked.size(), from + BATCH));
            answered = answered.thenCompose(previous -> world.call(RpcRequests.getAll(batch)))
                    .thenAccept(alive -> alive.stream().map(Detail::entity).forEach(dead::remove));
        }
        answered.whenComplete((ignored, failure) -> {
            if (failure == null && selection.get().stream().anyMatch(dead::contains)) {
                selection.set(selection.get().stream()
                        .filter(entity -> !dead.contains(entity))
                        .toList());
            }
            CompletableFuture.delayedExecutor(DELAY_MILLIS, TimeUnit.MILLISECONDS, Platform::runLater)
                    .execute(() -> {
                        busy = false;
                        check();
                    });
        });
    }
}
