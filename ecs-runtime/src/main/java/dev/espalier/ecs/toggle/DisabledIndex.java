package dev.espalier.ecs.toggle;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.reflect.schema.TypeDef;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps each pool's disabled bits in sync with {@link ComponentsDisabled}. */
final class DisabledIndex implements PoolSetup.Initializer {
    @Override
    public void attach(LocalWorld world, ComponentStore lists) {
        lists.observe(new Mirror(world, lists));
    }

    /** Sets whether one live entity's list names a pool. */
    static void list(LocalWorld world, ComponentStore lists, int slot, ComponentStore pool, boolean disabled) {
        ComponentsDisabled before = (ComponentsDisabled) lists.find(slot);
        String name = pool.binding().def().name();
        Set<String> types = (before == null ? Set.<String>of() : before.types())
                .stream().filter(other -> !name.equals(fullName(world, other))).collect(Collectors.toSet());
        if (disabled) {
            types.add(name);
        }
        if (!types.isEmpty()) {
            lists.put(slot, new ComponentsDisabled(types));
        } else if (before != null) {
            lists.remove(slot);
        }
    }

    private static @Nullable String fullName(LocalWorld world, String name) {
        TypeDef type = world.schema().find(name);
        return type == null ? null : type.name();
    }

    private static final class Mirror implements StoreObserver {
        private final LocalWorld world;
        private final ComponentStore lists;
        private final Set<ComponentStore> watched = Collections.newSetFromMap(new IdentityHashMap<>());

        Mirror(LocalWorld world, ComponentStore lists) {
            this.world = world;
            this.lists = lists;
        }

        @Override
        public void added(int slot) {
            for (String name : ((ComponentsDisabled) Objects.requireNonNull(lists.find(slot))).types()) {
                TypeDef type = world.schema().find(name);
                if (type != null) {
                    ComponentStore pool = world.stores().pool(world.stores().bind(type));
                    pool.setDisabled(slot, true);
                    watch(pool);
                }
            }
        }

        @Override
        public void replaced(int slot, Object old) {
            removed(slot, old);
            added(slot);
        }

        @Override
        public void removed(int slot, Object old) {
            for (ComponentStore pool : world.stores().pools()) {
                pool.setDisabled(slot, false);
            }
        }

        /** A component that the game removes and adds again starts enabled. One that undo brings back does not. */
        private void watch(ComponentStore pool) {
            if (watched.add(pool)) {
                pool.disableBy(slot -> list(world, lists, slot, pool, true));
                pool.observe(new StoreObserver() {
                    @Override
                    public void removed(int slot, Object old) {
                        if (pool.isDisabled(slot) && !world.signals().isEditing()) {
                            long entity = world.slots().handle(slot);
                            world.signals().post(() -> {
                                if (world.slots().isAlive(entity)) {
                                    list(world, lists, slot, pool, false);
                                }
                            });
                        }
                    }
                });
            }
        }
    }
}
