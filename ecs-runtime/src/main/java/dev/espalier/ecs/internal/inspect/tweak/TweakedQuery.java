package dev.espalier.ecs.internal.inspect.tweak;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.query.StandingQuery;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the new matches of one query, for all the tweaks that have it. They are applied together, since one of them may
 * change what the query tests.
 */
final class TweakedQuery {
    private static final int ENTITIES_PER_CLOCK_READ = 64;

    final List<ActiveTweak> tweaks = new ArrayList<>();
    private final WorldAccess world;
    private final String text;
    private @Nullable StandingQuery query;

    /** The schema that the text did not fit. A game's types appear as it first uses them. */
    private @Nullable Schema refusing;

    private int slot;

    TweakedQuery(WorldAccess world, String text) {
        this.world = world;
        this.text = text;
    }

    /** Continues the pass over the entities, until its end or the deadline. */
    void scan(long deadline) {
        try {
            StandingQuery bound = bound();
            if (bound != null) {
                scan(bound, deadline);
            }
        } catch (EcsException e) {
            query = null;
            refusing = world.schema();
            tweaks.forEach(tweak -> tweak.waitFor(String.valueOf(e.getMessage())));
        }
    }

    @SuppressWarnings("ReferenceEquality") // A world keeps its schema object until its types change.
    private @Nullable StandingQuery bound() {
        if (query == null && world.schema() != refusing) {
            query = new StandingQuery(world, text);
            tweaks.forEach(tweak -> tweak.waitFor(""));
        }
        return query;
    }

    private void scan(StandingQuery bound, long deadline) {
        bound.refresh();
        for (int seen = 1; ; seen++) {
            long entity = bound.candidate(slot);
            slot = entity == HandleBits.NONE ? 0 : HandleBits.index(entity) + 1;
            if (entity == HandleBits.NONE) {
                return;
            }
            if (isWanted(entity) && bound.matches(entity)) {
                for (int i = 0; i < tweaks.size(); i++) {
                    if (!tweaks.get(i).hasWritten(entity)) {
                        tweaks.get(i).applyTo(entity);
                    }
                }
                bound.refresh();
            }
            if (seen % ENTITIES_PER_CLOCK_READ == 0 && System.nanoTime() - deadline > 0) {
                return;
            }
        }
    }

    private boolean isWanted(long entity) {
        for (int i = 0; i < tweaks.size(); i++) {
            if (!tweaks.get(i).hasWritten(entity)) {
                return true;
            }
        }
        return false;
    }
}
