package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.scenes.scene2d.Actor;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import dev.espalier.inspector.internal.engines.common.EntityLookups;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Follows the world that a frame is captured for, and gives the owners their handles in it. On the game's thread. */
final class DrawOwnerResolver {
    /** The source of a look-up in Espalier's own runtime, whose id is the handle itself. */
    private static final Object HANDLE = new Object();

    private final AskedWorld asked;
    private final @Nullable ForeignWorld foreign;
    private boolean onThisThread;
    private @Nullable Map<Object, Long> actorHolders;

    DrawOwnerResolver(AskedWorld asked) {
        this.asked = asked;
        foreign = asked.access() instanceof ForeignWorld world ? world : null;
    }

    /** A world that ticks on another thread is left alone, so its entities own nothing. */
    void follow(DrawOwnerLog log) {
        Consumer<@Nullable String> systems = log::setSystem;
        LongConsumer lookups = handle -> EntityLookups.note(HANDLE, handle);
        Map<String, Object> reply = asked.port().apply(Map.of("op", "trace", "systems", systems, "lookups", lookups));
        onThisThread = Boolean.TRUE.equals(reply.get("traced"));
    }

    void unfollow() {
        var unused = asked.port().apply(Map.of("op", "trace"));
    }

    long entityOf(Object source, long id) {
        if (source == HANDLE) {
            return id;
        }
        return foreign == null || !onThisThread
                ? HandleBits.NONE
                : liveHandle(foreign, foreign.adapter().slotOfLookup(source, (int) id));
    }

    /** The actor itself in the application's own world; in an ECS world, the entity that holds it or a parent of it. */
    long entityOf(Actor actor) {
        if (!onThisThread) {
            return HandleBits.NONE;
        } else if (foreign != null && foreign.isEntityClass(Actor.class)) {
            return liveHandle(foreign, foreign.adapter().slotOf(actor));
        }
        Map<Object, Long> holders = actorHolders();
        for (Actor each = actor; each != null && !holders.isEmpty(); each = each.getParent()) {
            Long holder = holders.get(each);
            if (holder != null) {
                return holder;
            }
        }
        return HandleBits.NONE;
    }

    private static long liveHandle(ForeignWorld world, int slot) {
        return slot >= 0 && world.entityTable().isAlive(slot)
                ? world.entityTable().handle(slot)
                : HandleBits.NONE;
    }

    private Map<Object, Long> actorHolders() {
        if (actorHolders == null) {
            Map<Object, Long> found = new IdentityHashMap<>();
            // An actor that several entities refer to, such as the group that they all lie in, is none of theirs.
            ObjLongConsumer<Object> each =
                    (actor, entity) -> found.merge(actor, entity, (one, other) -> one.equals(other) ? one : 0L);
            var unused = asked.port().apply(Map.of("op", "held", "type", Actor.class, "each", each));
            actorHolders = found;
        }
        return actorHolders;
    }
}
