package dev.espalier.ecs.tracking;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Velocity;
import dev.espalier.ecs.View1;
import dev.espalier.ecs.World;
import dev.espalier.ecs.bulk.Batch;
import dev.espalier.ecs.bulk.Blocks;
import dev.espalier.ecs.bulk.Parallel;
import dev.espalier.ecs.bulk.Storage;
import dev.espalier.ecs.diagnostics.Diagnostics;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tick filters, trackers, watchers and callbacks against a plain model, under every way to change a world. */
class TrackingPropertyTest {
    private static final Velocity SOME = new Velocity(1, 2);

    private static final class Row {
        boolean moving;
        boolean frozen;
        boolean entityOff;
        boolean componentOff;
        boolean added;
        boolean changed;
        boolean removed;
        boolean created = true;

        boolean matches() {
            return moving && !frozen && !entityOff && !componentOff;
        }
    }

    private final World world = new World();
    private final Changes changes = Changes.of(world);
    private final Toggles toggles = Toggles.of(world);
    private final Map<Entity, Row> rows = new LinkedHashMap<>();
    private final Set<Entity> added = new HashSet<>();
    private final Set<Entity> changed = new HashSet<>();
    private final Set<Entity> removed = new HashSet<>();
    private final Set<Entity> watched = new HashSet<>();
    private final Set<Entity> changedInStep = new HashSet<>();
    private Random random;
    private View1<Velocity> movers;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void theyAgreeWithTheModel(int seed) {
        random = new Random(seed);
        if (seed % 2 == 0) {
            Storage.of(world).useColumns(Velocity.class);
        }
        changes.track(Velocity.class).trackCreation();
        movers = world.view(Velocity.class).where(Filter.none(Frozen.class));
        Tracker adds = changes.tracker().added(Velocity.class);
        Tracker edits = changes.tracker().changed(Velocity.class);
        Tracker removes = changes.tracker().removed(Velocity.class);
        Watcher watcher = changes.watcher(movers).entered().changed(Velocity.class);
        List<Entity> entered = new ArrayList<>();
        List<Entity> left = new ArrayList<>();
        changes.onEnter(movers, entered::add);
        changes.onLeave(movers, left::add);

        for (int step = 0; step < 300; step++) {
            Set<Entity> before = where(Row::matches);
            int move = rows.size() < 3 ? 0 : random.nextInt(21);
            String at = "step " + step + ", move " + move;
            make(move);
            Set<Entity> after = where(Row::matches);
            same(at, entered, without(after, before));
            same(at, left, without(before, after));
            watched.addAll(entered);
            watched.addAll(changedInStep);
            watched.retainAll(after);
            List.of(entered, left, changedInStep).forEach(done -> done.clear());

            same(at, movers.collect(), after);
            same(at, matching(changes.added(Velocity.class)), where(row -> row.added && row.moving));
            same(at, matching(changes.changed(Velocity.class)), where(row -> row.changed && row.moving));
            same(at, matching(changes.removed(Velocity.class)), where(row -> row.removed && !row.moving));
            same(at, matching(changes.created()), where(row -> row.created));
            Map<Worklist, Set<Entity>> lists = Map.of(adds, added, edits, changed, removes, removed, watcher, watched);
            for (Worklist list : List.of(adds, edits, removes, watcher)) {
                assertThat(list.size()).as(at).isEqualTo(lists.get(list).size());
                if (random.nextInt(6) == 0) {
                    same(at, list.drain(), lists.get(list));
                    lists.get(list).clear();
                }
            }
        }
        assertThat(Diagnostics.of(world).validate()).isEmpty();
    }

    private void make(int move) {
        if (move == 0) {
            // Whole words of entities reach the paths that mark 64 at once.
            world.createAll(random.nextBoolean() ? 70 : 3, i -> List.of(SOME)).forEach(this::born);
            return;
        }
        Entity entity = List.copyOf(rows.keySet()).get(random.nextInt(rows.size()));
        Row row = rows.get(entity);
        switch (move) {
            case 1 -> {
                world.put(entity, SOME);
                put(entity);
            }
            case 2 -> {
                world.remove(entity, Velocity.class);
                remove(entity);
            }
            case 3 -> {
                world.destroy(entity);
                destroy(entity);
            }
            case 4, 5 -> {
                row.frozen = !row.frozen;
                Batch.of(world.view().includingDisabled()).apply(other -> {
                    if (other.equals(entity) && !world.remove(entity, Frozen.class)) {
                        world.add(entity, new Frozen());
                    }
                });
            }
            case 6 -> {
                row.entityOff = !row.entityOff;
                var unused = row.entityOff ? toggles.disable(entity) : toggles.enable(entity);
            }
            case 7 -> {
                row.componentOff = row.moving && !row.componentOff;
                var unused = row.componentOff
                        ? toggles.disable(entity, Velocity.class)
                        : toggles.enable(entity, Velocity.class);
            }
            case 8 -> {
                world.tick();
                rows.values().forEach(each -> each.added = each.changed = each.removed = each.created = false);
            }
            case 9 -> write();
            case 10, 11, 12 -> batch();
            case 13, 14 -> patch(entity, row);
            case 15, 16 -> refuse(entity);
            case 17 -> {
                Batch.of(world.view().includingDisabled()).enable().remove(Frozen.class);
                // Two steps, and so two changes; but an entity can only enter by them, and only once.
                rows.values().forEach(each -> each.entityOff = each.frozen = false);
            }
            case 18 -> {
                if (row.moving) {
                    world.pool(Velocity.class).mut(entity);
                    put(entity);
                }
            }
            case 19 -> {
                world.deferred().put(entity, SOME).apply();
                put(entity);
            }
            default -> born(world.create(SOME));
        }
    }

    private void write() {
        View1<Velocity> writing = movers.writes(Velocity.class);
        switch (random.nextInt(3)) {
            case 0 -> writing.each(velocity -> {});
            case 1 -> Blocks.of(writing).each(block -> {});
            default -> Parallel.eachBlock(writing, 10, block -> {});
        }
        where(Row::matches).forEach(this::put);
    }

    private void batch() {
        boolean frozen = random.nextInt(3) > 0;
        Filter filter = frozen ? Filter.all(Frozen.class) : Filter.none(Frozen.class);
        Batch batch = Batch.of(world.view().where(filter));
        Set<Entity> chosen = where(row -> row.frozen == frozen && !row.entityOff);
        switch (random.nextInt(7)) {
            case 0 -> {
                batch.put(Velocity.class, () -> SOME);
                chosen.forEach(this::put);
            }
            case 1 -> {
                batch.remove(Velocity.class);
                chosen.forEach(this::remove);
            }
            case 2 -> {
                batch.toggle(Velocity.class, () -> SOME);
                Set<Entity> held = where(row -> row.moving);
                without(chosen, held).forEach(this::put);
                chosen.stream().filter(held::contains).forEach(this::remove);
            }
            case 3 -> {
                batch.toggle(Frozen.class, Frozen::new);
                chosen.forEach(entity -> rows.get(entity).frozen = !frozen);
            }
            case 4 -> {
                batch.update(Velocity.class, velocity -> SOME);
                chosen.stream().filter(entity -> rows.get(entity).moving).forEach(this::put);
            }
            case 5 -> {
                batch.disable();
                chosen.forEach(entity -> rows.get(entity).entityOff = true);
            }
            default -> {
                batch.destroy();
                chosen.forEach(this::destroy);
            }
        }
    }

    private void patch(Entity entity, Row row) {
        String text = entity.toString();
        if (random.nextInt(3) == 0) {
            world.apply(List.of(Edit.destroy(text)));
            destroy(entity);
        } else {
            world.apply(List.of(
                    row.moving
                            ? Edit.set(text, "Velocity", FieldPath.parse("dx"), Value.of(random.nextInt(9)))
                            : Edit.put(text, "Velocity", Value.struct().build())));
            put(entity);
        }
    }

    private void refuse(Entity entity) {
        String text = entity.toString();
        List<Edit> doomed = List.of(
                Edit.put(text, "Velocity", Value.struct().build()),
                Edit.create("new", null, null, Value.struct().build()),
                Edit.destroy(text),
                Edit.destroy("999999v9"));
        assertRefused(Reason.NO_SUCH_ENTITY, "999999v9", () -> world.apply(doomed));
        assertRefused(Reason.ALREADY_PRESENT, "Velocity", () -> world.create(SOME, SOME));
    }

    private void born(Entity entity) {
        rows.put(entity, new Row());
        put(entity);
    }

    private void put(Entity entity) {
        Row row = rows.get(entity);
        if (row.moving) {
            row.changed = true;
            changed.add(entity);
            changedInStep.add(entity);
        } else {
            row.moving = row.added = true;
            added.add(entity);
        }
    }

    private void remove(Entity entity) {
        Row row = rows.get(entity);
        if (row.moving) {
            row.moving = row.componentOff = false;
            row.removed = true;
            removed.add(entity);
        }
    }

    private void destroy(Entity entity) {
        remove(entity);
        rows.remove(entity);
    }

    private List<Entity> matching(Filter filter) {
        return world.view().includingDisabled().where(filter).collect();
    }

    private Set<Entity> where(Predicate<Row> test) {
        return rows.keySet().stream()
                .filter(entity -> test.test(rows.get(entity)))
                .collect(Collectors.toSet());
    }

    private static Set<Entity> without(Set<Entity> all, Set<Entity> some) {
        return all.stream().filter(entity -> !some.contains(entity)).collect(Collectors.toSet());
    }

    private static void same(String at, List<Entity> actual, Set<Entity> expected) {
        assertThat(new HashSet<>(actual)).as(at).isEqualTo(expected);
        assertThat(actual.size()).as(at).isEqualTo(expected.size());
    }
}
