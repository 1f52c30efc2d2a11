package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.cluster.Unloading;
import dev.espalier.ecs.internal.local.Extensions;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.objects.SharedObjectCopier;
import dev.espalier.ecs.internal.storage.Store;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongUnaryOperator;

/**
 * Copies or moves components between two live entities, atomically. Given no stores, it takes all of the game's own
 * components.
 */
final class Transfer {
    private Transfer() {}

    static void copy(LocalWorld world, List<Store> chosen, long from, long to) {
        List<Store> stores = held(world, chosen, (int) from);
        stores.stream().filter(store -> !store.has((int) to)).forEach(Store::requireUnread);
        SharedObjectCopier objects = new SharedObjectCopier(
                world,
                Map.of(from, to),
                pool -> stores.stream().anyMatch(store -> store.binding().def().equals(pool.type())),
                LongUnaryOperator.identity());
        List<Object> copies = stores.stream()
                .map(store -> store.binding().copy(objects.prepare(component(store, from), to), objects.scope()))
                .toList();
        List<Store> disabled = disabledOn(stores, from);
        world.signals().together(() -> {
            for (int i = 0; i < stores.size(); i++) {
                give(stores.get(i), from, to, copies.get(i));
            }
            objects.finish(
                    (holder, table) -> Unloading.pool(world, SharedObjects.NAME).putRaw(holder, table));
            disabled.forEach(store -> store.disable((int) to));
        });
    }

    static void move(LocalWorld world, List<Store> chosen, long from, long to) {
        List<Store> stores = held(world, chosen, (int) from);
        if (from != to) {
            stores.forEach(Store::requireUnread);
            List<Store> disabled = disabledOn(stores, from);
            world.signals().move(() -> {
                for (Store store : stores) {
                    give(store, from, to, component(store, from));
                    store.remove((int) from);
                }
                disabled.forEach(store -> store.disable((int) to));
            });
        }
    }

    private static List<Store> held(LocalWorld world, List<Store> chosen, int slot) {
        if (chosen.isEmpty() && Unloading.isUnloaded(world, world.slots().handle(slot))) {
            throw world.signals()
                    .violation(
                            EcsException.Reason.ILLEGAL_STATE,
                            world.tree().describe(slot)
                                    + " is unloaded, so it has no components to give; load its cluster first");
        }
        for (Store store : chosen) {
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
                                && !Extensions.isMark(store)
                                && !store.binding().label().equals(SharedObjects.NAME))
                        .toList()
                : chosen;
    }

    private static List<Store> disabledOn(List<Store> stores, long entity) {
        return stores.stream().filter(store -> store.isDisabled((int) entity)).toList();
    }

    private static Object component(Store store, long entity) {
        return Objects.requireNonNull(store.find((int) entity));
    }

    private static void give(Store store, long from, long to, Object component) {
        store.put((int) to, component);
        store.setExtras((int) to, store.extras((int) from));
    }
}
