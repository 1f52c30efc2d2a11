package dev.espalier.ecs.relations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.bulk.Batch;
import dev.espalier.ecs.bulk.Storage;
import dev.espalier.ecs.clusters.Clusters;
import dev.espalier.ecs.diagnostics.Diagnostics;
import dev.espalier.ecs.kinds.EntityKind;
import dev.espalier.ecs.kinds.Kinds;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random histories of relations, kinds, columns, clusters and toggles, against a model of plain maps. */
class FeatureMixPropertyTest {
    record Likes(int amount) {}

    record Mass(int grams) {}

    record Wolf() implements EntityKind {}

    private static final class Row {
        final Map<Entity, Integer> likes = new LinkedHashMap<>();
        int grams;
        boolean wolf;
        boolean disabled;
        boolean onItsOwn;
    }

    private final Map<Entity, Row> model = new TreeMap<>();
    private World world = fresh();
    private Random random = new Random(0);

    @TempDir
    Path folder;

    private static World fresh() {
        World made = new World();
        Storage.of(made).useColumns(Mass.class);
        Relations.of(made).sources(Pair.anyTarget(Likes.class));
        return made;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void theWorldAndItsIndexesFollowTheModel(int seed) {
        random = new Random(seed);
        for (int step = 0; step < 200; step++) {
            if (model.size() < 6) {
                create();
            } else {
                change(any(), any(), random.nextInt(100));
            }
            verify();
            model.forEach((entity, row) -> row.onItsOwn |= row.disabled && !isUnderDisabled(entity));
        }
    }

    private boolean isUnderDisabled(Entity entity) {
        Entity parent = world.hierarchy().parent(entity);
        return parent != null && model.get(parent).disabled;
    }

    private Entity any() {
        return List.copyOf(model.keySet()).get(random.nextInt(model.size()));
    }

    private void create() {
        Row row = new Row();
        row.wolf = random.nextBoolean();
        Entity entity = row.wolf ? Kinds.of(world).create(new Wolf(), new Mass(0)) : world.create(new Mass(0));
        if (!model.isEmpty() && random.nextBoolean()) {
            world.hierarchy().adopt(any(), entity);
            row.disabled = isUnderDisabled(entity);
        }
        model.put(entity, row);
    }

    private void change(Entity one, Entity other, int number) {
        Row row = model.get(one);
        List<Entity> subtree = subtree(one);
        switch (model.size() > 25 ? 6 : random.nextInt(15)) {
            case 0, 1, 2 -> {
                Relations.of(world).put(one, Pair.of(Likes.class, other), new Likes(number));
                row.likes.put(other, number);
            }
            case 3, 4 -> {
                patch(Edit.relate(
                        one.toString(),
                        "Likes",
                        other.toString(),
                        Value.struct().put("amount", number).build()));
                row.likes.put(other, number);
            }
            case 5 -> {
                if (!row.likes.isEmpty()) {
                    Entity first = row.likes.keySet().iterator().next();
                    patch(Edit.unrelate(one.toString(), "*", first.toString()));
                    row.likes.remove(first);
                }
            }
            case 6 -> {
                patch(Edit.destroySubtree(one.toString()));
                forget(subtree);
            }
            case 7 -> {
                Batch.of(world.view().includingDisabled().where(Relations.with(Pair.of(Likes.class, one))))
                        .destroy();
                world.destroy(one);
                forget(model.keySet().stream()
                        .filter(entity ->
                                entity.equals(one) || model.get(entity).likes.containsKey(one))
                        .toList());
            }
            case 8 -> {
                String copy =
                        patch(Edit.duplicate(List.of(one.toString()))).created().get(one.toString());
                copied(subtree, subtree(Entity.parse(copy)), true);
            }
            case 9 -> {
                Path file = folder.resolve(random.nextBoolean() ? "a.pack" : "a.scene.json");
                Archives.pack(world, file, SaveOptions.defaults().subtrees(List.of(one)));
                copied(subtree, subtree(Archives.graft(world, file).roots().get(0)), false);
            }
            case 10 -> {
                patch(Edit.set(one.toString(), "Mass", FieldPath.parse("grams"), Value.of(number)));
                row.grams = number;
            }
            case 11 -> {
                patch(row.disabled ? Edit.enable(one.toString()) : Edit.disable(one.toString()));
                row.onItsOwn = !row.disabled;
                List<Entity> following = new ArrayList<>(subtree);
                subtree.stream()
                        .filter(entity -> row.disabled && model.get(entity).onItsOwn)
                        .forEach(kept -> following.removeAll(subtree(kept)));
                following.forEach(entity -> model.get(entity).disabled = row.onItsOwn);
            }
            case 12 -> {
                Archives.pack(world, folder.resolve("all.pack"));
                world = fresh();
                Archives.unpack(world, folder.resolve("all.pack"));
            }
            case 13 -> {
                Clusters clusters = Clusters.of(world);
                clusters.assign(one, "away");
                clusters.unload("away");
                world.destroy(other);
                forget(List.of(other));
                clusters.load(model.keySet());
            }
            default -> create();
        }
    }

    private List<Entity> subtree(Entity top) {
        return Stream.concat(Stream.of(top), world.hierarchy().descendants(top).stream())
                .toList();
    }

    /** Refused, applied, undone and redone. The model still holds the state before. */
    private PatchResult patch(Edit edit) {
        assertThatThrownBy(() -> world.apply(List.of(edit, Edit.destroy("/Nobody"))))
                .hasMessageContaining("edit 2");
        verify();
        PatchResult result = world.apply(List.of(edit));
        List<Edit> redo = world.apply(result.undo()).undo();
        verify();
        world.apply(redo);
        return result;
    }

    private void forget(List<Entity> dead) {
        dead.forEach(model::remove);
        model.values().forEach(row -> dead.forEach(row.likes::remove));
    }

    private void copied(List<Entity> originals, List<Entity> copies, boolean keepsOutside) {
        for (int i = 0; i < originals.size(); i++) {
            Row from = model.get(originals.get(i));
            Row to = new Row();
            to.grams = from.grams;
            to.wolf = from.wolf;
            to.disabled = from.disabled;
            to.onItsOwn = from.onItsOwn;
            from.likes.forEach((target, amount) -> {
                int inside = originals.indexOf(target);
                if (inside >= 0 || keepsOutside) {
                    to.likes.put(inside >= 0 ? copies.get(inside) : target, amount);
                }
            });
            model.put(copies.get(i), to);
        }
    }

    private List<Entity> where(Predicate<Entity> test) {
        return model.keySet().stream().filter(test).toList();
    }

    private List<Entity> passing(Filter filter) {
        return world.view().includingDisabled().where(filter).collect();
    }

    private void verify() {
        Relations relations = Relations.of(world);
        assertThat(Diagnostics.of(world).validate()).isEmpty();
        assertThat(world.view(Mass.class).collect()).isEqualTo(where(entity -> !model.get(entity).disabled));
        assertThat(passing(Kinds.is(Wolf.class))).isEqualTo(where(entity -> model.get(entity).wolf));
        assertThat(passing(Relations.with(Pair.ANY)))
                .isEqualTo(where(entity -> !model.get(entity).likes.isEmpty()));
        assertThat(passing(Relations.targetOf(Pair.anyTarget(Likes.class))))
                .isEqualTo(where(entity -> model.values().stream().anyMatch(row -> row.likes.containsKey(entity))));
        model.forEach((entity, row) -> assertThat(List.of(
                        world.get(entity, Mass.class).grams(),
                        relations.sources(Pair.anyRelation(entity)),
                        relations.targets(entity, Likes.class).stream()
                                .map(target -> Map.entry(
                                        target,
                                        relations
                                                .get(entity, Pair.of(Likes.class, target), Likes.class)
                                                .amount()))
                                .toList()))
                .isEqualTo(List.of(
                        row.grams,
                        where(source -> model.get(source).likes.containsKey(entity)),
                        List.copyOf(row.likes.entrySet()))));
    }
}
