package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.objects.SharedObjectCopier;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.WorldExtensions;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongUnaryOperator;

/**
 * Copies or moves components between two live entities, atomically. Given no stores, it takes all of the game's own
 * components.
 */
final class ComponentTransfer {
    private ComponentTransfer() {}

    static void copy(LocalWorld world, List<ComponentStore> chosen, long from, long to) {
        List<ComponentStore> stores = held(world, chosen, (int) from);
        stores.stream().filter(store -> !store.has((int) to)).forEach(store -> store.requireUnread((int) to));
        SharedObjectCopier objects = new SharedObjectCopier(
                world,
                Map.of(from, to),
                pool -> stores.stream().anyMatch(store -> store.binding().def().equals(pool.type())),
                LongUnaryOperator.identity());
        List<Object> copies = stores.stream()
                .map(store -> store.binding().copy(objects.prepare(component(store, from), to), objects.scope()))
                .toList();
        List<ComponentStore> disabled = disabledOn(stores, from);
        world.signals().together(() -> {
            for (int i = 0; i < stores.size(); i++) {
                give(stores.get(i), from, to, copies.get(i));
            }
            objects.finish((holder, table) ->
                    EntityUnloader.pool(world, SharedObjects.NAME).putRaw(holder, table));
            disabled.forEach(store -> store.disable((int) to));
        });
    }

    static void move(LocalWorld world, List<ComponentStore> chosen, long from, long to) {
        List<ComponentStore> stores = held(world, chosen, (int) from);
        if (from != to) {
            for (ComponentStore store : stores) {
                store.requireUnread((int) from);
                if (!store.has((int) to)) {
                    store.requireUnread((int) to);
                }
            }
            List<ComponentStore> disabled = disabledOn(stores, from);
            world.signals().move(() -> {
                for (ComponentStore store : stores) {
                    give(store, from, to, component(store, from));
                    store.remove((int) from);
                }
                disabled.forEach(store -> store.disable((int) to));
            });
        }
    }

    private static List<ComponentStore> held(LocalWorld world, List<ComponentStore> chosen, int slot) {
        if (chosen.isEmpty() && EntityUnloader.isUnloaded(world, world.slots().handle(slot))) {
            throw world.signals()
                    .violation(
                            EcsException.Reason.ILLEGAL_STATE,
                            world.tree().describe(slot)
                                    + " is unloaded, so it has no components to give; load its cluster first");
        }
        for (ComponentStore store : chosen) {
            if (!store.has(slot)) {
                throw world.signals()
                        .violation(
                                EcsException.Reason.NO_SUCH_COMPONENT,
                                world.tree().describe(slot) + " has no "
                                        + store.binding().label() + " to give");
            }
        }
        return chosen.isEmpty()
                ? Arrays.stream(world.stores().pools())
                        .filter(store -> store.has(slot)
                                && !WorldExtensions.isMark(store)
                                && !store.binding().label().equals(SharedObjects.NAME))
                        .toList()
                : chosen;
    }

    private static List<ComponentStore> disabledOn(List<ComponentStore> stores, long entity) {
        return stores.stream().filter(store -> store.isDisabled((int) entity)).toList();
    }

    private static Object component(ComponentStore store, long entity) {
        return Objects.requireNonNull(store.find((int) entity));
    }

    private static void give(ComponentStore store, long from, long to, Object component) {
        store.put((int) to, component);
        store.setExtras((int) to, store.extras((int) from));
    }
}
