package dev.espalier.reflect.internal.mapping.library.box2d;

import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.call;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A body whose holder an edit took out of the world, with all that undo needs to bring it back.
 *
 * <p>The body is never destroyed here. The game may do that when it hears of the removal or some frames later, and a
 * second destruction would crash it. A body that the game leaves is made inactive, so that nothing collides with it.
 */
public final class RemovedBody {
    /** How long a game is given to work through its queue of bodies to destroy. */
    private static final int QUEUE_TICKS = 30;

    /** The removed bodies of one ECS world, through which a joint finds what has become of its other body. */
    public static final class Ledger {
        private final Map<Object, List<RemovedBody>> byBody = new LinkedHashMap<>();

        private long removals;

        /** The first removal of a body after the one with this number. */
        private @Nullable RemovedBody find(BodyIdentity identity, long after) {
            return byBody.getOrDefault(identity.body(), List.of()).stream()
                    .filter(removed -> removed.number > after && removed.identity.isSameAs(identity))
                    .findFirst()
                    .orElse(null);
        }

        /** The body that now stands for one, or null while that is destroyed or out of the world. */
        private @Nullable Object presentBody(BodyIdentity identity) {
            BodyIdentity present = identity;
            for (RemovedBody removed = find(present, 0); removed != null; removed = find(present, removed.number)) {
                if (removed.returned == null) {
                    return null;
                }
                present = removed.returned;
            }
            return present.isCurrent() ? present.body() : null;
        }

        private void add(RemovedBody removed) {
            removed.number = ++removals;
            byBody.computeIfAbsent(removed.identity.body(), body -> new ArrayList<>(1))
                    .add(removed);
        }

        private void remove(RemovedBody removed) {
            byBody.computeIfPresent(
                    removed.identity.body(), (body, known) -> known.remove(removed) && known.isEmpty() ? null : known);
        }
    }

    private final Ledger ledger;
    private final BodyIdentity identity;
    private final BodyState state;
    private final List<Object> fixtures;
    private final List<JointDefinition> joints = new ArrayList<>();
    private final long tick;
    private final boolean mayBeQueued;

    /** Whether the removal took the body out of the simulation. It leaves one that belongs to something else. */
    private boolean tookBody;

    private long number;
    private @Nullable BodyIdentity returned;

    /**
     * Reads a usable body, before the game hears of the removal.
     *
     * @param mayBeQueued whether the game has listeners that may destroy it some frames later, as an ECS has
     */
    public RemovedBody(Object body, Ledger ledger, long tick, boolean mayBeQueued) {
        this.mayBeQueued = mayBeQueued;
        this.ledger = ledger;
        this.tick = tick;
        identity = new BodyIdentity(body);
        state = BodyReader.read(body);
        fixtures = List.copyOf(Box2dObjects.fixturesOf(body));
        for (Object joint : JointDefinition.jointsOf(body)) {
            // A joint to an inactive body that was replaced has been replaced too.
            JointDefinition definition =
                    JointDefinition.canBeMadeAgain(joint) ? new JointDefinition(joint, body) : null;
            Object other = definition == null ? null : ledger.presentBody(definition.other);
            if (definition != null && (other == null || other == definition.other.body())) {
                joints.add(definition);
            }
        }
    }

    public Object body() {
        return identity.body();
    }

    /** Ends the removal, once the game has heard of it. */
    public void finish(boolean deactivate) {
        boolean survived = identity.isCurrent();
        tookBody = deactivate || !survived;
        if (tookBody) {
            ledger.add(this);
            if (survived) {
                call(body(), "setActive", false);
            }
        }
    }

    /**
     * Brings the body back, and lists the objects that take the place of it and its fixtures.
     *
     * @throws dev.espalier.reflect.value.ValueException if it cannot come back
     */
    public void restore(BodyChanges changes, long now, Map<Object, Object> replacements) {
        if (now != tick) {
            changes.requireInUse(Box2dObjects.worldOf(body()));
        }
        Object body = tookBody && returned == null ? bringBack(changes, now) : ledger.presentBody(identity);
        if (body == null) {
            throw BodyChanges.problem("a body that it referred to is gone");
        }

        replacements.put(body(), body);
        List<Object> current = Box2dObjects.fixturesOf(body);
        for (int i = 0; i < Math.min(fixtures.size(), current.size()); i++) {
            replacements.put(fixtures.get(i), current.get(i));
        }
    }

    private Object bringBack(BodyChanges changes, long now) {
        Object world = Box2dObjects.worldOf(body());
        boolean survived = identity.isCurrent();
        Object body;
        if (survived && (!mayBeQueued || now - tick >= QUEUE_TICKS)) {
            body = body();
            call(body, "setActive", state.active);
            changes.onRollback(() -> call(body, "setActive", false));
            changes.notePlaced(body);
        } else {
            // The game may yet destroy the old body, so that one stays inactive and the holder gets another.
            body = changes.create(world);
            BodyChanges.fill(body, state, false);
            if (survived) {
                Box2dObjects.setUserData(body(), null);
                changes.onRollback(() -> Box2dObjects.setUserData(body(), state.userData));
            }
        }
        call(body, "setAwake", true);
        returned = new BodyIdentity(body);
        changes.onRollback(() -> returned = null);
        joints.forEach(joint -> rejoin(changes, body, joint));
        return body;
    }

    /** A joint to a body that is still out of the world is made when that one comes back. */
    private void rejoin(BodyChanges changes, Object body, JointDefinition joint) {
        Object other = ledger.presentBody(joint.other);
        boolean intact = JointDefinition.jointsOf(body).contains(joint.joint)
                && (other == null || JointDefinition.jointsOf(other).contains(joint.joint));
        if (other != null && other != body && !intact) {
            Object made = joint.create(body, other);
            changes.onRollback(() -> call(Box2dObjects.worldOf(body), "destroyJoint", made));
        }
    }

    /** Forgets the body, once undo can no longer bring it back. */
    public void expire() {
        ledger.remove(this);
    }
}
