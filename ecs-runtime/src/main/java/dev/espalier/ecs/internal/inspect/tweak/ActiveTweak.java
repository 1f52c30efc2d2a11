package dev.espalier.ecs.internal.inspect.tweak;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.objects.ObjectJobs;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.TweakStatus;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One tweak in a game. It writes each entity or object once, so that the game stays free to change the value. */
final class ActiveTweak {
    /** Looking for a class costs too much for every frame. */
    private static final long CLASS_SEARCH_NANOS = 250_000_000;

    final Tweak tweak;
    private final WorldAccess world;
    private final ObjectJobs objects;
    private final Value value;

    /** The entities that have been written, by slot. */
    private long[] done = {};

    private WeakReference<@Nullable Object> holder = new WeakReference<>(null);
    private long nextSearch = System.nanoTime();
    private int applied;
    private String problem = "";
    private boolean logged;

    ActiveTweak(WorldAccess world, ObjectJobs objects, Tweak tweak) {
        this.world = world;
        this.objects = objects;
        this.tweak = tweak;
        value = Objects.requireNonNull(tweak.value());
    }

    TweakStatus status() {
        return new TweakStatus(tweak, applied, problem);
    }

    /** Says why there is nothing to write yet, or with the empty text that there may be. */
    void waitFor(String why) {
        problem = why;
    }

    boolean hasWritten(long entity) {
        int slot = HandleBits.index(entity);
        return slot < done.length && done[slot] == entity;
    }

    /** Writes a match of the query, unless it has yet to get the component. */
    void applyTo(long entity) {
        String component = tweak.path().steps().get(0) instanceof FieldPath.Key key ? key.name() : "";
        boolean whole = tweak.path().steps().size() == 1;
        if (!(whole && !value.isNull()) && !holds(entity, component)) {
            return;
        }
        int slot = HandleBits.index(entity);
        if (slot >= done.length) {
            done = Arrays.copyOf(done, Math.max(slot + 1, 2 * done.length));
        }
        done[slot] = entity;
        String handle = HandleBits.text(entity);
        Edit edit = value.isNull() ? Edit.remove(handle, component) : Edit.put(handle, component, value);
        write(() -> whole
                ? PatchApplier.apply(world, List.of(edit), false).undo()
                : objects.write(world, handle, tweak.path(), value));
    }

    private boolean holds(long entity, String component) {
        return world.schema().candidates(component).size() > 1
                || (!world.schema().candidates(component).isEmpty()
                        && WorldLookup.pool(world, entity, component).has(entity));
    }

    /** Writes the place below the root if the game has put a new object there, as it does with each screen. */
    void applyToRoot() {
        String root = Objects.requireNonNull(tweak.root());
        if (System.nanoTime() - nextSearch < 0) {
            return;
        }
        Object now;
        try {
            now = objects.holderOf(world, root, tweak.path());
        } catch (RuntimeException notThereYet) {
            problem = applied == 0 ? String.valueOf(notThereYet.getMessage()) : problem;
            nextSearch = System.nanoTime() + (root.startsWith(ObjectMessages.STATIC) ? CLASS_SEARCH_NANOS : 0);
            return;
        }
        if (now != holder.get()) {
            holder = new WeakReference<>(now);
            write(() -> objects.write(world, root, tweak.path(), value));
        }
    }

    private void write(Supplier<List<Edit>> change) {
        try {
            for (Edit undo : change.get()) {
                // Nobody undoes a tweak, and its tokens would push out those of the user's history.
                if (undo.toValue().get("token") instanceof Value.Text token) {
                    world.tombstones().take(token.value()).expire();
                }
            }
            applied++;
            problem = "";
        } catch (RuntimeException e) {
            problem = String.valueOf(e.getMessage());
            if (!logged) {
                logged = true;
                System.err.println("Espalier: the tweak of " + tweak.path() + " was not applied: " + problem);
            }
        }
    }
}
