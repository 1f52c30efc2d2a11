package dev.espalier.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.bulk.Parallel;
import dev.espalier.ecs.bulk.Storage;
import dev.espalier.ecs.diagnostics.Diagnostics;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.hooks.Hooks;
import dev.espalier.ecs.tracking.Changes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The short cuts in {@code each}, {@code create} and {@code destroy} do what the long ways do. */
class FastPathsTest {
    private record Cell(int number) {}

    private static final List<Object> SIX = List.of(1, 2L, "3", 4f, 5d, new Cell(6));

    private final World world = new World();

    @Test
    void aCallbackSeesTheSameBeforeAndAfterItGetsItsOwnLoop() {
        Storage.of(world).useColumns(Cell.class);
        List<Entity> all = world.createAll(
                6_000, i -> (i < 5_000 || i % 3 == 0) ? List.of(i, new Cell(i), (long) i) : List.of(i, new Cell(i)));
        var view =
                world.view(Integer.class, Cell.class, Long.class, String.class).optional(String.class);
        world.add(all.get(7), "seven");
        Set<Class<?>> loops = new HashSet<>();
        StackWalker stack = StackWalker.getInstance(
                Set.of(StackWalker.Option.SHOW_HIDDEN_FRAMES, StackWalker.Option.RETAIN_CLASS_REFERENCE));
        for (int seen = 0; seen < EachLoop.ENTITIES_BEFORE_A_COPY + 12_000; seen += view.count()) {
            List<Entity> right = new ArrayList<>();
            view.each((entity, number, cell, wide, text) -> {
                if (number == entity.index()
                        && cell.number() == number
                        && wide == (long) number
                        && (text != null) == (number == 7)) {
                    right.add(entity);
                }
                if (number == 0) {
                    stack.forEach(frame -> loops.add(frame.getDeclaringClass()));
                }
            });
            assertThat(right.equals(view.collect())).isTrue();
        }
        assertThat(loops)
                .filteredOn(EachLoop.class::isAssignableFrom)
                .contains(EachLoopTemplate.class)
                .anyMatch(Class::isHidden);
    }

    @Test
    void sixTypesArriveInOrder() {
        Entity entity = world.create(SIX.toArray());
        var view = world.view(Integer.class, Long.class, String.class, Float.class, Double.class, Cell.class);
        List<Object> seen = new ArrayList<>();
        view.each((a, b, c, d, e, f) -> seen.add(List.of(a, b, c, d, e, f)));
        view.each((who, a, b, c, d, e, f) -> seen.addAll(List.of(who, List.of(a, b, c, d, e, f))));
        assertThat(seen).containsExactly(SIX, entity, SIX);
    }

    @Test
    void aCallbackThatThrowsLeavesOnlyTheVisitedMarked() {
        Changes changes = Changes.of(world).track(Integer.class);
        List<Entity> all = world.createAll(5, List::of);
        Consumer<Integer> failAtTwo = number -> assertThat(number).isLessThan(2);
        assertThatThrownBy(() -> world.view(Integer.class).writes(Integer.class).each(failAtTwo))
                .isInstanceOf(AssertionError.class);
        assertThat(world.view().where(changes.changed(Integer.class)).collect()).isEqualTo(all.subList(0, 3));
        assertThat(world.destroy(all.get(0))).isTrue();
    }

    @Test
    void endingTheFrameEndsThePass() {
        world.createAll(5, List::of);
        world.each(Integer.class, number -> world.tick());
        assertThat(world.tickCount()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aCreateIsWholeOrNothingForAnyNumberOfComponents(int count) {
        List<Object> good = SIX.subList(0, count);
        Entity first = world.create(good.toArray());
        for (int place = 0; place < count; place++) {
            Object[] bad = good.toArray();
            bad[place] = null;
            assertThatThrownBy(() -> world.create(bad)).hasMessageContaining("cannot be null");
            for (int earlier = 0; earlier < place; earlier++) {
                bad[place] = bad[earlier];
                assertThatThrownBy(() -> world.create(bad)).hasMessageContaining("already has");
            }
            try (var unused = Parallel.split(world.view(good.get(place).getClass()), 2)) {
                assertThatThrownBy(() -> world.create(good.toArray())).isInstanceOf(EcsException.class);
            }
        }
        Entity second = world.create(good.toArray());
        assertThat(second.index()).isEqualTo(first.index() + 1);
        assertThat(good).allMatch(component -> component.equals(world.get(second, component.getClass())));
        assertThat(Diagnostics.of(world).validate()).isEmpty();
    }

    @Test
    void hooksSeeAWholeCreateAndDestroyWhereOnlyOnePoolHasThem() {
        world.create(SIX.toArray());
        List<Object> seen = new ArrayList<>();
        Hooks.of(world)
                .onAdd(Long.class, (entity, wide) -> seen.add(world.hasAll(entity, Integer.class, String.class)));
        Hooks.of(world)
                .onRemove(
                        Long.class,
                        (entity, wide, reason) ->
                                seen.add(reason + " " + world.pool(String.class).size()));
        world.destroy(world.create(1, 2L, "3"));
        assertThat(seen).containsExactly(true, "DESTROYED 1");
        assertThat(Diagnostics.of(world).validate()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 400})
    void aListOfTheDoomedMayHoldRepeatsParentsAndStaleHandles(int count) {
        Entity stale = world.create(-1);
        world.destroy(stale);
        List<Entity> all = world.createAll(500, List::of);
        world.hierarchy().adopt(all.get(1), all.get(499));
        List<Entity> doomed = new ArrayList<>(all.subList(1, 1 + count));
        doomed.addAll(List.of(stale, all.get(1), Entity.NONE, Entity.parse("9999v1")));
        Collections.shuffle(doomed, new Random(count));
        assertThat(world.destroyAll(doomed)).isEqualTo(count);
        assertThat(world.view(Integer.class).collect())
                .isEqualTo(
                        all.stream().filter(entity -> !doomed.contains(entity)).toList());
        assertThat(world.hierarchy().parent(all.get(499))).isNull();
        assertThat(Diagnostics.of(world).validate()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 64, 4_096, 9_000})
    void thePartsOfASplitAreEvenAndHoldEachMatchOnce(int size) {
        Random random = new Random(size);
        world.createAll(size, i -> (i < 4_096 || random.nextInt(40) == 0) ? List.of(i) : List.of());
        var view = world.view(Integer.class);
        for (int count : new int[] {1, 2, 7, 64}) {
            List<Entity> seen = new ArrayList<>();
            try (var split = Parallel.split(view, count)) {
                for (var part : split.parts()) {
                    int before = seen.size();
                    for (var c = part.cursor(); c.next(); ) {
                        seen.add(c.entity());
                    }
                    assertThat(seen.size() - before)
                            .isEqualTo(part.size())
                            .isBetween(view.count() / count, view.count() / count + 1);
                }
            }
            assertThat(seen.equals(view.collect())).isTrue();
        }
    }
}
