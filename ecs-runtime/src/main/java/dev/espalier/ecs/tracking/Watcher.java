package dev.espalier.ecs.tracking;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.View;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.annotation.Opaque;

/**
 * The entities of a view to which something happened. One that stops matching is dropped, so each that is drained
 * matches at that moment. Each method adds a thing to look for, from then on.
 */
@Opaque
public final class Watcher extends Worklist {
    private final View<?, ?> view;
    private final ViewMembership members;

    Watcher(View<?, ?> view) {
        super(WorldInternals.inside(view));
        this.view = view;
        members = ViewMembershipRegistry.of(view);
        keep(members.connect(false, entities::remove));
    }

    /** Gathers the entities that begin to match. */
    public Watcher entered() {
        requireOpen();
        keep(members.connect(true, entities::add));
        return this;
    }

    /** Gathers the entities whose component is {@linkplain Changes#changed changed} while they match. */
    public Watcher changed(Class<?> type) {
        observeChanges(type);
        return this;
    }

    @Override
    boolean stillCounts(Entity entity) {
        return view.contains(entity);
    }

    @Override
    void take(Entity entity) {
        try {
            members.settle();
        } finally {
            if (members.holds(entity)) {
                entities.add(entity);
            }
        }
    }

    @Override
    void catchUp() {
        members.catchUp();
    }
}
