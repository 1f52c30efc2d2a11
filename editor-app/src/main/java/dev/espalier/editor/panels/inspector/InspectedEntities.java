package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.inspector.internal.client.RpcException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The entities that are being inspected, or the globals, and the latest values of the first few. */
final class InspectedEntities {
    static final int WATCHED = 100;

    private final WorldSession session;
    private final Runnable changed;
    private List<String> entities;
    private List<EntityDetail> details = List.of();
    private final LatestSubscription subscription = new LatestSubscription();
    private boolean known;
    private String problem = "";
    private long pushes;

    InspectedEntities(WorldSession session, List<String> entities, Runnable changed) {
        this.session = session;
        this.entities = entities;
        this.changed = changed;
    }

    List<String> entities() {
        return entities;
    }

    boolean isGlobals() {
        return entities.equals(List.of(Edit.GLOBALS));
    }

    boolean isCapped() {
        return entities.size() > WATCHED;
    }

    /** The watched ones that are alive. */
    List<EntityDetail> details() {
        return details;
    }

    /** Whether the world has answered yet. */
    boolean isKnown() {
        return known;
    }

    /** Why the values are not current, or the empty string. */
    String problem() {
        return problem;
    }

    /** The name of a live entity that the subjects refer to; null for any other. */
    @Nullable
    String nameOf(String entity) {
        return details.stream()
                .map(detail -> detail.names().get(entity))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    boolean isFollowed() {
        return subscription.isActive();
    }

    void follow(boolean on) {
        subscription.restart(
                on && !entities.isEmpty(),
                () -> isGlobals()
                        ? session.watch(new WorldGet(Edit.GLOBALS), one -> arrived(List.of(one)), this::missed)
                        : session.watch(new WorldGetAll(watched()), this::arrived, this::missed));
    }

    /** Continues with the entities that are still alive. */
    void retain(List<String> survivors) {
        entities = survivors;
        follow(isFollowed());
        if (survivors.isEmpty()) {
            arrived(List.of());
        }
    }

    /** Reads the present values of those of these entities that are alive. */
    CompletableFuture<List<EntityDetail>> read(List<String> wanted) {
        if (isGlobals()) {
            return session.call(new WorldGet(Edit.GLOBALS)).thenApply(List::of);
        }
        return session.details(wanted);
    }

    /** Catches up after an edit without waiting for a push, which never comes if the game undid the edit at once. */
    CompletableFuture<Void> reread() {
        long asked = pushes;
        return read(watched())
                .thenAccept(fresh -> {
                    if (pushes == asked) {
                        arrived(fresh);
                    }
                })
                .exceptionally(leftToTheNextPush -> null);
    }

    private List<String> watched() {
        return entities.subList(0, Math.min(WATCHED, entities.size()));
    }

    private void arrived(List<EntityDetail> fresh) {
        pushes++;
        details = fresh;
        known = true;
        problem = "";
        changed.run();
    }

    private void missed(RpcException error) {
        problem = error.getMessage();
        changed.run();
    }
}
