package dev.espalier.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.hooks.Hooks;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.ecs.tracking.Changes;
import dev.espalier.ecs.tracking.Tracker;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a loop over a view may change. */
class ChangesInLoopsTest {
    record Cell(int number) {}

    record Marked() {}

    record Owns() {}

    private final World world = new World();

    @ParameterizedTest
    @ValueSource(strings = {"forward", "reversed", "sorted", "cached"})
    void eachOldEntityIsVisitedOnceWhateverIsDoneToItAndNoNewOneIs(String way) {
        Random random = new Random(way.hashCode());
        List<Entity> all = world.createAll(9000, i -> List.of(new Cell(i)));
        all.stream().filter(entity -> random.nextInt(4) == 0).forEach(world::destroy);
        var view = way.equals("reversed") ? world.view(Cell.class).reversed() : world.view(Cell.class);
        if (way.equals("sorted")) {
            world.pool(Cell.class).sort(Comparator.comparing(cell -> cell.number() % 7));
        }
        for (int round = 0; round < 3; round++) {
            for (int warm = 0; way.equals("cached") && warm < 2; warm++) {
                view.each(cell -> {});
            }
            List<Entity> before = view.collect();
            Set<Entity> after = new HashSet<>(before);
            List<Entity> visited = new ArrayList<>();
            view.each((entity, cell) -> {
                visited.add(entity);
                switch (random.nextInt(6)) {
                    case 0 ->
                        assertThat(world.destroy(entity) && after.remove(entity))
                                .isTrue();
                    case 1 ->
                        assertThat(world.remove(entity, Cell.class) && after.remove(entity))
                                .isTrue();
                    case 2 -> world.entity(entity).remove(Cell.class).add(cell);
                    case 3 -> after.add(world.spawn(new Marked()).add(cell).entity());
                    case 4 -> after.add(world.create(cell));
                    default -> world.destroy(world.create(cell));
                }
            });
            assertThat(visited).isEqualTo(before);
            assertThat(new HashSet<>(view.collect())).isEqualTo(after);
        }
    }

    @Test
    void nestedLoopsSkipWhatTheOtherHasDestroyed() {
        world.createAll(300, i -> List.of(new Cell(i % 100)));
        var view = world.view(Cell.class);
        view.each((one, cell) -> view.each((other, same) -> {
            assertThat(world.isAlive(other)).isTrue();
            if (world.isAlive(one) && !one.equals(other) && cell.equals(same)) {
                world.destroy(one);
                world.destroy(other);
            }
        }));
        assertThat(world.size()).isEqualTo(100);
    }

    @Test
    void anyOtherEntityIsRefusedAndUnchanged() {
        world.create(new Cell(0));
        Entity other = world.create(new Cell(1));
        assertThatThrownBy(() -> world.each(Cell.class, cell -> world.destroy(other)))
                .isInstanceOfSatisfying(
                        EcsException.class, e -> assertThat(e.reason()).isEqualTo(EcsException.Reason.ITERATING));
        assertThat(world.has(other, Cell.class)).isTrue();
    }

    @Test
    void aCursorKeepsTheHandleOfWhatItDestroyedAndAListedEntityIsNotVisitedDead() {
        Entity only = world.create(new Cell(0));
        try (var cursor = world.view(Cell.class).cursor()) {
            cursor.next();
            world.destroy(only);
            Entity next = world.create(new Cell(1));
            assertThat(cursor.entity()).isEqualTo(only);
            assertThat(cursor.next()).isFalse();
            cursor.close();
            world.view(Cell.class)
                    .eachOf(
                            List.of(next, next),
                            (entity, cell) -> assertThat(world.destroy(entity)).isTrue());
        }
    }

    @Test
    void aDestroyTakesItsSubtreeAndItsPairsAndItsHookMaySpawn() {
        Entity boss = world.create(new Cell(0), new Marked());
        world.spawn(new Cell(1)).under(boss);
        Entity fan = world.spawn(new Cell(2)).relate(Pair.of(Owns.class, boss)).entity();
        Hooks.of(world).onRemove(Marked.class, (entity, mark, reason) -> world.create(new Cell(3)));
        Tracker written = Changes.of(world).tracker().changed(Cell.class);
        List<Integer> visited = new ArrayList<>();

        world.view(Cell.class).writes(Cell.class).each((entity, cell) -> {
            visited.add(cell.number());
            if (entity.equals(boss)) {
                world.destroySubtree(boss);
            }
        });

        assertThat(visited).containsExactly(0, 2);
        assertThat(written.drain()).containsExactly(fan);
        assertThat(Relations.of(world).has(fan, Pair.ANY)).isFalse();
        assertThat(world.view(Cell.class).count()).isEqualTo(2);
    }
}
