package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.error.EcsException;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/**
 * The queue for all calls from a world's internals to the game's code. Calls wait until the change that caused them is
 * complete, so a hook never sees a partial change, may change the world freely, and is not called for a change that was
 * rolled back.
 */
public final class HookQueue {
    /** False under {@code -Despalier.checks=false}, which lets the JIT drop the checks on the hottest paths. */
    public static final boolean CHECKS = !"false".equals(System.getProperty("espalier.checks"));

    private final ArrayDeque<Runnable> queue = new ArrayDeque<>();
    private Consumer<? super EcsException> onViolation = violation -> {};
    private final ArrayDeque<Runnable> conclusions = new ArrayDeque<>();
    private int holds;
    private int delivering;
    private int edits;
    private boolean waiting;
    private boolean moving;

    /** Queues a call. The change that is under way delivers it. */
    public void post(Runnable call) {
        queue.add(call);
        waiting = true;
    }

    /** Queues a read of the world as the change under way leaves it, before any call can change it further. */
    public void conclude(Runnable read) {
        conclusions.add(read);
        waiting = true;
    }

    /** Starts a change of several steps. End it with {@link #release}, or with {@link #discard} and this mark. */
    public int hold() {
        holds++;
        return waiting ? queue.size() : 0;
    }

    public void release() {
        holds--;
        flush();
    }

    /** Ends a change that was rolled back. */
    public void discard(int mark) {
        while (queue.size() > mark) {
            queue.removeLast();
        }
        holds--;
    }

    /** Runs steps as one change. Calls that were queued before a failure are still delivered. */
    public void together(Runnable steps) {
        hold();
        try {
            steps.run();
        } finally {
            release();
        }
    }

    /**
     * Runs a patch or a load, which rolls itself back if it fails. Once it has succeeded a failing hook cannot undo
     * that, so the failure is logged and not thrown.
     */
    public void edit(Runnable change) {
        int mark = hold();
        edits++;
        try {
            change.run();
        } catch (RuntimeException | Error e) {
            discard(mark);
            throw e;
        } finally {
            edits--;
        }
        try {
            release();
        } catch (RuntimeException e) {
            System.getLogger("dev.espalier").log(System.Logger.Level.WARNING, "a hook failed after a patch or load", e);
        }
    }

    /** Whether a patch or a load is under way, whose steps may yet be rolled back and whose objects may be kept. */
    public boolean isEditing() {
        return edits > 0;
    }

    /** Runs steps that hand components from one entity to another, as one change. */
    public void move(Runnable steps) {
        together(() -> {
            moving = true;
            try {
                steps.run();
            } finally {
                moving = false;
            }
        });
    }

    /** Whether a component that is removed now lives on elsewhere. */
    public boolean isMoving() {
        return moving;
    }

    /** Delivers the waiting calls, unless a change is under way. All are made; the first failure is thrown. */
    public void flush() {
        if (waiting && holds == delivering) {
            endChange();
        }
    }

    /** The change may be a hook's own, whose calls join those that are being delivered. */
    private void endChange() {
        for (Runnable read = conclusions.poll(); read != null; read = conclusions.poll()) {
            read.run();
        }
        if (holds == 0) {
            deliver();
        }
    }

    private void deliver() {
        RuntimeException first = null;
        holds++;
        delivering = 1;
        try {
            for (Runnable call = queue.poll(); call != null; call = queue.poll()) {
                try {
                    call.run();
                } catch (RuntimeException e) {
                    first = first == null ? e : first;
                }
            }
            waiting = false;
        } finally {
            delivering = 0;
            holds--;
        }
        if (first != null) {
            throw first;
        }
    }

    public void onViolation(Consumer<? super EcsException> handler) {
        onViolation = handler;
    }

    /** Passes an API misuse to the game's handler, and returns it to be thrown. A bad patch or file is not a misuse. */
    public EcsException violation(EcsException refusal) {
        if (edits == 0) {
            onViolation.accept(refusal);
        }
        return refusal;
    }

    public EcsException violation(EcsException.Reason reason, String message) {
        return violation(new EcsException(reason, message));
    }
}
