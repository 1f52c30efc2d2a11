package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.inspect.objects.StoreWatcher;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The fields whose stores one part of a detector hears of. A field stays hooked until this is closed. */
final class StoreHooks {
    /** Each field costs a search of the game's classes, and their compiled code. */
    private static final int MAX_FIELDS = 32;

    private final class Hook implements Consumer<@Nullable Object> {
        final Field field;
        CompletableFuture<Boolean> rewritten = CompletableFuture.completedFuture(false);
        List<Object> owners = new ArrayList<>();
        List<Object> nextOwners = new ArrayList<>();

        Hook(Field field) {
            this.field = field;
            send();
        }

        void send() {
            boolean all = ofAllOwners || Modifier.isStatic(field.getModifiers());
            if (watcher != null) {
                rewritten = watcher.watch(field, this, all ? null : List.copyOf(owners));
            }
        }

        @Override
        public void accept(@Nullable Object owner) {
            listener.accept(owner, field);
        }
    }

    private final @Nullable StoreWatcher watcher;
    private final boolean ofAllOwners;
    private final BiConsumer<@Nullable Object, Field> listener;
    private final Map<Field, Hook> byField = new HashMap<>();
    private final List<Hook> hooks = new ArrayList<>();
    private boolean overflowed;

    /** The listener is called on any thread, and must not throw. Without the agent it is never called. */
    StoreHooks(@Nullable StoreWatcher watcher, boolean ofAllOwners, BiConsumer<@Nullable Object, Field> listener) {
        this.watcher = watcher;
        this.ofAllOwners = ofAllOwners;
        this.listener = listener;
    }

    /** Hooks a field, and notes an owner for the next {@link #focus}. */
    void add(@Nullable Object owner, Field field) {
        Hook hook = byField.get(field);
        if (hook == null && hooks.size() < MAX_FIELDS) {
            hook = new Hook(field);
            byField.put(field, hook);
            hooks.add(hook);
        }
        overflowed |= hook == null;
        if (hook != null && owner != null && !ofAllOwners) {
            hook.nextOwners.add(owner);
        }
    }

    /** From now on, hears only of the owners that were added since the last call. */
    void focus() {
        for (int i = 0; i < hooks.size(); i++) {
            Hook hook = hooks.get(i);
            List<Object> before = hook.owners;
            hook.owners = hook.nextOwners;
            if (!areSame(before, hook.owners)) {
                hook.send();
            }
            before.clear();
            hook.nextOwners = before;
        }
    }

    private static boolean areSame(List<Object> some, List<Object> others) {
        int same = 0;
        while (same < Math.min(some.size(), others.size()) && some.get(same) == others.get(same)) {
            same++;
        }
        return same == some.size() && same == others.size();
    }

    /** Whether the agent has finished with every field. */
    boolean isSettled() {
        return hooks.stream().allMatch(hook -> hook.rewritten.isDone());
    }

    /** Whether every store to every field is heard of. */
    boolean areComplete() {
        for (int i = 0; i < hooks.size(); i++) {
            if (!hooks.get(i).rewritten.getNow(false)) {
                return false;
            }
        }
        return !overflowed;
    }

    void close() {
        if (watcher != null) {
            hooks.forEach(hook -> watcher.unwatch(hook.field, hook));
        }
        hooks.clear();
        byField.clear();
    }
}
