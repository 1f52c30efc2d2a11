package dev.espalier.inspector.internal.gdx.entities;

import dev.espalier.ecs.error.EcsException;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A stage or a physics world that the game is using: a root entity, and the rules for the objects below it. */
public abstract class GdxRoot {
    /** A fixed time step skips frames, so one frame without a use does not mean that the game has finished with it. */
    private static final long MAX_UNUSED_NANOS = 1_000_000_000;

    final BitSet slots = new BitSet();
    private final Object owner;
    private final Object top;
    private volatile boolean outdated;
    private boolean used;
    private boolean missed;
    private long unusedNanos;

    /**
     * @param owner the stage or the physics world
     * @param top the object of its root entity
     */
    protected GdxRoot(Object owner, Object top) {
        this.owner = owner;
        this.top = top;
    }

    public final Object owner() {
        return owner;
    }

    public final Object top() {
        return top;
    }

    /** The slots of its entities, with those that undo holds. */
    protected final BitSet slots() {
        return slots;
    }

    /** The game has drawn, updated or stepped it in this frame. */
    public final void markUsed() {
        used = true;
    }

    /** Another thread has changed it, so that its entities must be dropped. Any thread. */
    public final void markOutdated() {
        outdated = true;
    }

    final boolean isOutdated() {
        return outdated;
    }

    /** Counts time in which the game was free to use it, and says whether the game has finished with it. */
    final boolean age(boolean rendered, long nanos) {
        if (used) {
            missed = false;
            unusedNanos = 0;
        } else if (missed) {
            unusedNanos += nanos;
        } else {
            missed = rendered;
        }
        used = false;
        return unusedNanos > MAX_UNUSED_NANOS;
    }

    /** Whether it stays while the game does not use it, until the game uses another of its class in its place. */
    protected boolean staysUnused() {
        return false;
    }

    final boolean isUsed() {
        return used;
    }

    /** Null for the top. */
    protected abstract @Nullable Object parentOf(Object object);

    protected abstract void eachChild(Object object, Consumer<Object> visitor);

    /** The name that the object itself holds. */
    protected @Nullable String nameOf(Object object) {
        return null;
    }

    /** Returns false if the object cannot hold a name. */
    protected boolean rename(Object object, @Nullable String name) {
        return false;
    }

    /** What to call an object that has no name. */
    protected abstract String labelOf(Object object);

    /** Throws unless the object can be taken out of the game and put back. */
    public abstract void permitRemoval(Object object);

    /**
     * Moves an entity, or throws and changes nothing.
     *
     * @param parent null to take it out of the game
     * @param next the sibling that it goes before; null for the end
     */
    protected abstract void move(GdxEntity entity, @Nullable Object parent, @Nullable Object next);

    public static EcsException refusal(String reason) {
        return new EcsException(EcsException.Reason.UNSUPPORTED, reason);
    }
}
