package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.objects.GameClasses;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.box2d.PhysicsWorldStatus;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds changes by comparing: after each system, and also straight after a store that the agent reports, when the stack
 * still shows who made it. On the world's thread.
 */
abstract class ChangeDetector {
    /**
     * What a detector needs of its debugger.
     *
     * @param inSync whether the inspector itself is running, whose edits are found by the next check
     */
    record Context(WorldAccess world, GameClasses classes, BooleanSupplier inSync) {}

    /** One system may change a million entities, so only the first few of the {@code count} are listed. */
    record Findings(int count, List<DetectedChange> first) {}

    /** Where the differences that are being reported come from. */
    enum Source {
        CHECK,
        /** A store that is on this thread's stack now. */
        STORE,
        /** A check that comes too late to say which system made them. */
        AUDIT
    }

    private static final Findings NONE = new Findings(0, List.of());

    final Context context;
    private final int maxListed;
    private final List<StoreHooks> hooks = new ArrayList<>();
    private List<DetectedChange> found = new ArrayList<>();
    private int count;
    private Source source = Source.CHECK;
    private @Nullable Throwable stack;
    private @Nullable Throwable failure;
    private boolean comparing;

    /** Null once closed. Other threads only find that it is not theirs. */
    private @Nullable Thread thread = Thread.currentThread();

    ChangeDetector(Context context, int maxListed) {
        this.context = context;
        this.maxListed = maxListed;
    }

    /** Compares the world with what was last seen of it. After an edit, any of it may differ. */
    abstract void compare(boolean edit);

    /** Returns the changes since the last check. */
    final Findings look(boolean edit) {
        if (failure != null) {
            throw ReflectiveFields.unchecked(failure);
        }
        thread = Thread.currentThread();
        comparing = true;
        try {
            compare(edit);
        } finally {
            comparing = false;
        }
        if (count == 0) {
            return NONE;
        }
        Findings findings = new Findings(count, found);
        found = new ArrayList<>();
        count = 0;
        return findings;
    }

    final StoreHooks newHooks(boolean ofAllOwners, BiConsumer<@Nullable Object, Field> listener) {
        StoreHooks made = new StoreHooks(context.classes().storeWatcher(), ofAllOwners, listener);
        hooks.add(made);
        return made;
    }

    /** Whether the stores that are going to be reported are so by now. */
    final boolean isReady() {
        return hooks.stream().allMatch(StoreHooks::isSettled);
    }

    /** Whether the caller is the game's own code, on the world's thread. Any thread. */
    final boolean isGameRunning() {
        return thread == Thread.currentThread()
                && !comparing
                && !context.inSync().getAsBoolean();
    }

    /** Runs a comparison from inside the game's code. What it throws is kept for the next check. */
    final void compareAtStore(Runnable comparison) {
        boolean outer = PhysicsWorldStatus.setInspecting(true);
        comparing = true;
        setSource(Source.STORE, null);
        try {
            comparison.run();
        } catch (Throwable e) {
            failure = e;
        } finally {
            setSource(Source.CHECK, null);
            comparing = false;
            PhysicsWorldStatus.setInspecting(outer);
        }
    }

    /** {@code earlier} is the stack at the time of the changes, if it was taken then. */
    void setSource(Source now, @Nullable Throwable earlier) {
        source = now;
        stack = earlier;
    }

    /** Counts a change, and says whether it is to be listed too. */
    final boolean count() {
        return count++ < maxListed;
    }

    final void list(BreakpointTrigger.Kind kind, DetectedChange.Place place, @Nullable Value old, @Nullable Value now) {
        if (source == Source.STORE && stack == null) {
            stack = new Throwable();
        }
        found.add(new DetectedChange(kind, place, old, now, stack, source == Source.AUDIT));
    }

    void close() {
        thread = null;
        hooks.forEach(StoreHooks::close);
    }
}
