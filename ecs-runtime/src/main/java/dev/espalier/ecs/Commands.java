package dev.espalier.ecs;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Changes that are recorded now and made later, in order: the way to change a world's structure while iterating it.
 * Recording into a buffer of {@link World#newCommands} does not touch the world, so any one thread at a time may do it.
 *
 * <p>A command whose entity has died in the meantime is skipped, since two systems often destroy the same one.
 */
@Opaque
public final class Commands {
    // Shared by all buffers, so that one buffer's provisional handle never means something in another.
    private static final AtomicInteger PROVISIONAL = new AtomicInteger();

    private final World world;

    /** Whether it is the world's own buffer, which takes real handles at once. */
    private final boolean reserves;

    private final Queue<Entity> pendingCreates = new ArrayDeque<>();

    /** Each command, and beside it the entity that it is for. */
    private final Queue<Consumer<Entity>> queue = new ArrayDeque<>();

    private final Queue<Entity> subjects = new ArrayDeque<>();
    private final Consumer<Entity> destroyer;
    private final Map<Long, Long> created = new HashMap<>();

    Commands(World world, boolean reserves) {
        this.world = world;
        this.reserves = reserves;
        destroyer = world::destroy;
    }

    /**
     * Records a create, and returns a provisional handle, which is not alive until the buffer is applied. One from
     * {@link World#deferred} is the real handle from then on, wherever it is stored. Any other works only in this
     * buffer's commands and inside the components given to them; {@link #resolve} gives the real one.
     */
    public Entity create(Object... components) {
        Object[] all = Arrays.copyOf(components, components.length, Object[].class);
        for (Object component : all) {
            EntityCreator.requireNoList(Objects.requireNonNull(component, "a component cannot be null"));
        }
        Entity provisional = provisional();
        on(provisional, target -> {
            for (int i = 0; !created.isEmpty() && i < all.length; i++) {
                all[i] = relinked(all[i]);
            }
            world.creation().fill(target.bits(), all);
        });
        return provisional;
    }

    private Entity provisional() {
        Entity provisional = Entity.of(
                reserves
                        ? world.local().slots().reserve()
                        : HandleBits.of(PROVISIONAL.updateAndGet(last -> last == -1 ? 1 : last + 1), 0));
        if (!reserves && pendingCreates.isEmpty()) {
            world.pools().provisional.incrementAndGet();
        }
        pendingCreates.add(provisional);
        return provisional;
    }

    private long takeCreate() {
        long handle = pendingCreates.remove().bits();
        if (!reserves && pendingCreates.isEmpty()) {
            world.pools().provisional.decrementAndGet();
        }
        return handle;
    }

    static boolean isProvisional(long handle) {
        return handle != HandleBits.NONE && HandleBits.generation(handle) == 0;
    }

    /** Records an instance of a prefab, and returns the provisional handle of its root, as {@link #create} does. */
    public Entity instantiate(Entity prefab) {
        Entity provisional = provisional();
        on(provisional, root -> {
            try {
                Prefabs.of(world).instantiate(resolve(prefab), root);
            } catch (RuntimeException e) {
                world.destroy(root);
                throw e;
            }
        });
        return provisional;
    }

    public Commands add(Entity entity, Object component) {
        Objects.requireNonNull(component, "a component cannot be null");
        return on(entity, target -> world.add(target, relinked(component)));
    }

    public Commands put(Entity entity, Object component) {
        Objects.requireNonNull(component, "a component cannot be null");
        return on(entity, target -> world.put(target, relinked(component)));
    }

    public Commands remove(Entity entity, Class<?> type) {
        return on(entity, target -> world.remove(target, type));
    }

    public Commands destroy(Entity entity) {
        return on(entity, destroyer);
    }

    public Commands destroySubtree(Entity entity) {
        return on(entity, world::destroySubtree);
    }

    public Commands adopt(Entity parent, Entity child) {
        return adopt(parent, child, Integer.MAX_VALUE);
    }

    public Commands adopt(Entity parent, Entity child, int index) {
        return on(child, below -> ifAlive(parent, above -> world.hierarchy().adopt(above, below, index)));
    }

    public Commands orphan(Entity child) {
        return on(child, world.hierarchy()::orphan);
    }

    public Commands reorder(Entity entity, int index) {
        return on(entity, target -> world.hierarchy().reorder(target, index));
    }

    public Commands rename(Entity entity, @Nullable String name) {
        return on(entity, target -> world.hierarchy().rename(target, name));
    }

    /** Records a pair of a relation and a target. It is skipped if either entity has died. */
    public Commands relate(Entity source, Class<?> relation, Entity target) {
        return on(source, from -> ifAlive(target, to -> world.entity(from).relate(Pair.of(relation, to))));
    }

    public Commands unrelate(Entity source, Class<?> relation, Entity target) {
        return on(source, from -> world.entity(from).unrelate(Pair.of(relation, resolve(target))));
    }

    public Commands disable(Entity entity) {
        return on(entity, target -> world.entity(target).disable());
    }

    public Commands disable(Entity entity, Class<?> component) {
        return on(entity, target -> world.entity(target).disable(component));
    }

    public Commands enable(Entity entity) {
        return on(entity, target -> world.entity(target).enable());
    }

    public Commands enable(Entity entity, Class<?> component) {
        return on(entity, target -> world.entity(target).enable(component));
    }

    /** Records any other change to an entity. The action gets its real handle, if it is still alive. */
    public Commands run(Entity entity, Consumer<Entity> action) {
        return on(entity, action);
    }

    public boolean isEmpty() {
        return queue.isEmpty() && pendingCreates.isEmpty();
    }

    /** Drops what was recorded. */
    public void clear() {
        while (!pendingCreates.isEmpty()) {
            long handle = takeCreate();
            if (reserves) {
                world.local().slots().cancel(handle);
            }
        }
        queue.clear();
        subjects.clear();
    }

    /**
     * Makes the recorded changes and empties the buffer, on the world's thread and outside any iteration. A command
     * that fails does not stop the others; the first failure is thrown at the end.
     */
    public void apply() {
        if (isEmpty()) {
            return;
        }
        if (world.local().scans().anyOpen()) {
            throw ComponentStore.iterating("the world");
        }
        created.clear();
        RuntimeException first = null;
        while (!isEmpty()) {
            try {
                if (pendingCreates.isEmpty()) {
                    ifAlive(subjects.remove(), queue.remove());
                } else {
                    createNext();
                }
            } catch (RuntimeException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    private void createNext() {
        long handle = takeCreate();
        long real = reserves
                ? world.local().entities().createReserved(handle)
                : world.create().bits();
        if (real != handle) {
            created.put(handle, real);
        }
        world.local().signals().flush();
    }

    /** The real handle of an entity that the latest {@link #apply} created. A real handle is returned unchanged. */
    public Entity resolve(Entity entity) {
        long real = resolve(entity.bits());
        return real == entity.bits() ? entity : Entity.of(real);
    }

    private long resolve(long handle) {
        Long real = created.isEmpty() ? null : created.get(handle);
        if (real == null && isProvisional(handle)) {
            throw SlotAllocator.notAlive(handle);
        }
        return real == null ? handle : real;
    }

    private Commands on(Entity entity, Consumer<Entity> command) {
        Objects.requireNonNull(command);
        subjects.add(entity);
        queue.add(command);
        return this;
    }

    private void ifAlive(Entity entity, Consumer<Entity> command) {
        Entity target = resolve(entity);
        if (world.isAlive(target)) {
            command.accept(target);
        }
    }

    private Object relinked(Object component) {
        return created.isEmpty()
                ? component
                : world.pools().holding(component).binding().relink(component, this::resolve);
    }
}
