package dev.espalier.editor.panels.hierarchy;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.inspector.internal.client.RpcException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Runs commands one after another. Each reads the world before it writes, so a held key would otherwise plan its
 * second move from where things were before the first.
 */
final class EntityCommandQueue {
    private static final int CHUNK = 1000;

    private final WorldSession session;
    private final SerialTaskQueue queue = new SerialTaskQueue();

    EntityCommandQueue(WorldSession session) {
        this.session = session;
    }

    static CompletableFuture<Void> nothing() {
        return CompletableFuture.allOf();
    }

    /** Queues a command; its failure is reported as "Could not {@code verb}". */
    void run(String verb, Supplier<CompletableFuture<?>> command) {
        CompletableFuture<?> done = queue.submit(command::get);
        session.reportFailure("Could not " + verb, done);
        session.expectStep(done);
    }

    /**
     * Runs an action with those of the entities that the game has not destroyed, and a description of them. A large
     * selection is read first only if one of them turns out to be dead.
     */
    CompletableFuture<Void> withLiving(
            List<String> entities, BiFunction<List<String>, String, CompletableFuture<Void>> action) {
        Supplier<CompletableFuture<Void>> checked =
                () -> session.details(entities).thenCompose(living -> {
                    if (living.isEmpty()) {
                        session.announce("Nothing that is selected exists any more");
                        return nothing();
                    }
                    return action.apply(
                            living.stream().map(EntityDetail::entity).toList(), describe(living));
                });
        if (entities.size() <= CHUNK) {
            return checked.get();
        }
        return action.apply(entities, DisplayText.entities(entities.size()))
                .exceptionallyCompose(failure -> UiFutures.cause(failure) instanceof RpcException refusal
                                && refusal.reason().equals("NO_SUCH_ENTITY")
                        ? checked.get()
                        : CompletableFuture.failedFuture(failure));
    }

    static String describe(List<EntityDetail> entities) {
        if (entities.size() != 1) {
            return DisplayText.entities(entities.size());
        }
        String name = entities.get(0).name();
        return name == null ? entities.get(0).entity() : DisplayText.oneLine(name);
    }
}
