package dev.espalier.ecs.bulk;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Velocity;
import dev.espalier.ecs.View0;
import dev.espalier.ecs.World;
import dev.espalier.ecs.diagnostics.Diagnostics;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.hooks.Hooks;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.ecs.tracking.Changes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A batch on columns does what single calls do on objects, as tracking, hooks and disabling see it too. */
class BatchPropertyTest {
    private static final List<Class<?>> TYPES = List.of(Frozen.class, Velocity.class, Integer.class);

    private static final class Side {
        final World world = new World();
        final List<String> hooked = new ArrayList<>();
        final boolean observed;

        Side(boolean columns, boolean observed) {
            this.observed = observed;
            if (columns) {
                Storage.of(world).useColumns(Velocity.class);
            }
            for (Class<?> type : observed ? TYPES : List.<Class<?>>of()) {
                Changes.of(world).track(type);
                Hooks.of(world).onAdd(type, (entity, component) -> hooked.add(entity + " + " + component));
                Hooks.of(world).onRemove(type, (entity, component, reason) -> {
                    if (!reason.name().equals("REPLACED")) {
                        hooked.add(entity + " " + reason + " " + component);
                    }
                });
            }
        }

        List<Object> state() {
            List<Object> state = new ArrayList<>(Diagnostics.of(world).validate());
            View0 all = world.view().includingDisabled();
            all.each(e -> state.add(e + " " + world.read(e) + world.hierarchy().parent(e)));
            Changes changes = Changes.of(world);
            for (Class<?> type : observed ? TYPES : List.<Class<?>>of()) {
                List.of(changes.added(type), changes.removed(type), changes.changed(type))
                        .forEach(filter -> state.add(all.where(filter).collect()));
            }
            state.add(hooked.stream().sorted().toList());
            hooked.clear();
            world.tick();
            return state;
        }
    }

    @ParameterizedTest
    @CsvSource({"1, false", "2, false", "3, true", "4, true"})
    void aBatchEqualsSingleCalls(long seed, boolean observed) {
        Side batched = new Side(true, observed);
        Side single = new Side(false, observed);
        Random random = new Random(seed);
        for (int round = 0; round < 80; round++) {
            long growth = random.nextLong();
            grow(batched.world, new Random(growth));
            grow(single.world, new Random(growth));
            Filter filter = Filter.all(TYPES.get(random.nextInt(3))).and(Filter.none(TYPES.get(random.nextInt(3))));
            Batch batch = Batch.of(batched.world.view().includingDisabled().where(filter));
            List<Entity> members = new ArrayList<>(
                    single.world.view().includingDisabled().where(filter).collect());
            for (int link = 0; link < 2; link++) {
                members.removeIf(entity -> !single.world.isAlive(entity));
                assertThat(batch.count()).isEqualTo(members.size());
                int operation = random.nextInt(8);
                // Always another value: columns cannot tell an equal record from an edit in place, and objects can.
                int dy = 1 + round * 2 + link;
                switch (random.nextInt(3)) {
                    case 0 -> step(operation, batch, single.world, members, Frozen.class, Frozen::new);
                    case 1 -> step(operation, batch, single.world, members, Integer.class, () -> 7);
                    default -> step(operation, batch, single.world, members, Velocity.class, () -> new Velocity(1, dy));
                }
            }
            assertThat(batched.state()).isEqualTo(single.state());
        }
    }

    private static void grow(World world, Random random) {
        Entity previous = null;
        for (int i = 0; i < 12; i++) {
            Entity entity =
                    world.create(List.of(new Frozen(), new Velocity(i, 0), i).get(random.nextInt(3)));
            if (previous != null && random.nextInt(4) == 0) {
                world.hierarchy().adopt(previous, entity);
            }
            previous = entity;
        }
    }

    private static <T> void step(
            int operation, Batch batch, World world, List<Entity> members, Class<T> type, Supplier<T> made) {
        switch (operation) {
            case 0 -> {
                batch.add(type, made);
                members.stream().filter(e -> !world.has(e, type)).forEach(e -> world.add(e, made.get()));
            }
            case 1 -> {
                batch.put(type, made);
                members.forEach(e -> world.put(e, made.get()));
            }
            case 2 -> {
                batch.remove(type);
                members.forEach(e -> world.remove(e, type));
            }
            case 3 -> {
                batch.toggle(type, made);
                members.stream().filter(e -> !world.remove(e, type)).forEach(e -> world.add(e, made.get()));
            }
            case 4 -> {
                batch.update(type, old -> made.get());
                members.stream().filter(e -> world.has(e, type)).forEach(e -> world.put(e, made.get()));
            }
            case 5 -> {
                batch.disable();
                members.forEach(Toggles.of(world)::disable);
            }
            case 6 -> {
                batch.enable();
                members.forEach(Toggles.of(world)::enable);
            }
            default -> {
                batch.destroy();
                members.stream().sorted(Comparator.reverseOrder()).forEach(world::destroy);
            }
        }
    }

    @Test
    void aChainNeverTouchesAStrangerInAReusedSlot() {
        World world = new World();
        List<Entity> made = world.createAll(3, List::of);
        Batch batch = Batch.of(world.view(Integer.class));
        batch.apply(entity -> {
                    world.destroy(made.get(1));
                    world.create("stranger");
                })
                .add(Frozen.class, Frozen::new);
        assertThat(world.view(Frozen.class).collect()).containsExactly(made.get(0), made.get(2));
        Batch.of(world.view(String.class)).destroy();
        assertRefused(Reason.EXPIRED, "make a new one", batch::count);
    }
}
