package dev.espalier.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.error.EcsException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random operations agree with a model made of plain maps and lists. */
class ModelPropertyTest {
    private static final List<Class<?>> TYPES = List.of(Integer.class, String.class, Frozen.class);

    private static final class Row {
        final Map<Class<?>, Object> components = new HashMap<>();
        final List<Entity> children = new ArrayList<>();
        Entity parent;
        String name;
    }

    private final World world = new World();
    private final Map<Entity, Row> model = new TreeMap<>();
    private final List<Entity> ever = new ArrayList<>();
    private Random random;

    // The large worlds cross pages, sibling chunks and the size at which names get an index.
    @ParameterizedTest
    @CsvSource({"1, 1", "2, 3", "3, 10", "4, 200", "5, 9000", "6, 9000"})
    void randomOperationsAgreeWithTheModel(long seed, int size) {
        random = new Random(seed);
        for (int i = 0; i < size; i++) {
            Entity entity = create();
            put(entity, i);
            if (i > 0 && i % 3 == 0) {
                adopt(ever.get(0), entity, random.nextInt(i));
            }
        }
        for (int step = 1; step <= 4000; step++) {
            act(pick());
            if (step % (size > 1000 ? 1000 : 100) == 0) {
                compare();
            }
        }
    }

    private Entity pick() {
        return ever.get(random.nextInt(ever.size()));
    }

    private Entity create() {
        Entity entity = world.create();
        assertThat(model.put(entity, new Row())).isNull();
        ever.add(entity);
        return entity;
    }

    private void put(Entity entity, Object component) {
        world.put(entity, component);
        model.get(entity).components.put(component.getClass(), component);
    }

    private void act(Entity entity) {
        Row row = model.get(entity);
        assertThat(world.isAlive(entity)).isEqualTo(row != null);
        if (row == null) {
            create();
            return;
        }
        Class<?> type = TYPES.get(random.nextInt(TYPES.size()));
        switch (random.nextInt(10)) {
            case 0, 1 ->
                put(entity, List.of(random.nextInt(50), "s", new Frozen()).get(TYPES.indexOf(type)));
            case 2 -> assertThat(world.remove(entity, type)).isEqualTo(row.components.remove(type) != null);
            case 3, 4 -> adopt(random.nextBoolean() ? ever.get(0) : pick(), entity, random.nextInt(700));
            case 5 -> {
                world.hierarchy().orphan(entity);
                detach(entity);
            }
            case 6 -> {
                world.destroy(entity);
                List.copyOf(row.children).forEach(this::detach);
                detach(entity);
                model.remove(entity);
            }
            case 7 -> {
                if (row.children.size() < 20) {
                    world.destroySubtree(entity);
                    detach(entity);
                    forget(entity);
                }
            }
            case 8 -> {
                row.name = "n" + random.nextInt(40);
                world.hierarchy().rename(entity, row.name);
                compareNamesakes(entity, row);
            }
            default -> reorder(entity, row);
        }
    }

    private void adopt(Entity parent, Entity child, int index) {
        boolean allowed = model.containsKey(parent);
        for (Entity above = parent; allowed && above != null; above = model.get(above).parent) {
            allowed = !above.equals(child);
        }
        try {
            world.hierarchy().adopt(parent, child, index);
        } catch (EcsException e) {
            assertThat(allowed).as(e.getMessage()).isFalse();
            return;
        }
        assertThat(allowed).isTrue();
        detach(child);
        List<Entity> siblings = model.get(parent).children;
        siblings.add(Math.min(index, siblings.size()), child);
        model.get(child).parent = parent;
    }

    private void reorder(Entity entity, Row row) {
        List<Entity> siblings =
                row.parent == null ? new ArrayList<>(world.hierarchy().roots()) : model.get(row.parent).children;
        int index = random.nextInt(siblings.size());
        world.hierarchy().reorder(entity, index);
        siblings.remove(entity);
        siblings.add(index, entity);
        assertThat(world.hierarchy().indexOf(entity)).isEqualTo(index);
        assertThat(
                        row.parent == null
                                ? world.hierarchy().roots()
                                : world.hierarchy().children(row.parent))
                .isEqualTo(siblings);
    }

    private void compareNamesakes(Entity entity, Row row) {
        Iterable<Entity> siblings = row.parent == null ? model.keySet() : model.get(row.parent).children;
        int namesakes = 0;
        for (Entity other : siblings) {
            Row sibling = model.get(other);
            namesakes += (row.name.equals(sibling.name) && (row.parent != null || sibling.parent == null)) ? 1 : 0;
        }
        try {
            Entity found = row.parent == null
                    ? world.hierarchy().find(row.name)
                    : world.hierarchy().find(row.parent, row.name);
            assertThat(found).isEqualTo(entity);
            assertThat(namesakes).isEqualTo(1);
        } catch (EcsException e) {
            assertThat(e).hasMessageStartingWith(namesakes + " entities");
        }
    }

    private void detach(Entity child) {
        Row row = model.get(child);
        if (row.parent != null) {
            model.get(row.parent).children.remove(child);
            row.parent = null;
        }
    }

    private void forget(Entity entity) {
        model.remove(entity).children.forEach(this::forget);
    }

    private void compare() {
        assertThat(ever.size()).isEqualTo(new HashSet<>(ever).size());
        assertThat(world.view().collect()).isEqualTo(List.copyOf(model.keySet()));
        Set<Entity> roots = new HashSet<>();
        List<Entity> matching = new ArrayList<>();
        model.forEach((entity, row) -> {
            TYPES.forEach(type -> assertThat(world.find(entity, type)).isEqualTo(row.components.get(type)));
            assertThat(world.hierarchy().children(entity)).isEqualTo(row.children);
            assertThat(world.hierarchy().parent(entity)).isEqualTo(row.parent);
            assertThat(world.hierarchy().name(entity)).isEqualTo(row.name);
            if (row.parent == null) {
                roots.add(entity);
            }
            Set<Class<?>> has = row.components.keySet();
            if (has.contains(Integer.class) && (has.contains(String.class) || !has.contains(Frozen.class))) {
                matching.add(entity);
            }
        });
        assertThat(world.hierarchy().roots()).hasSize(roots.size()).allMatch(roots::contains);

        var view = world.view(Integer.class).where(Filter.any(String.class).or(Filter.none(Frozen.class)));
        assertThat(Set.copyOf(view.collect())).isEqualTo(Set.copyOf(matching));
        assertThat(view.count()).isEqualTo(matching.size());
        world.pool(Integer.class).unsort();
        if (random.nextBoolean()) {
            world.pool(Integer.class).sort(Comparator.reverseOrder());
            matching.sort(
                    Comparator.comparing(e -> -(Integer) model.get(e).components.get(Integer.class)));
        }
        Collections.reverse(matching);
        assertThat(view.reversed().collect()).isEqualTo(matching);
        view.each((entity, number) ->
                assertThat(number).isEqualTo(model.get(entity).components.get(Integer.class)));
    }
}
