package dev.espalier.ecs.relations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.clusters.Clusters;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RelationsTest {
    record Likes(int amount) {}

    record Eats() {}

    record Apples() {}

    record Start() {}

    record Place(float x, @Nullable Entity near) {}

    @ToOne
    record Holds() {}

    @FormerNames("Likes")
    record Adores(@FormerNames("amount") long strength) {}

    private final World world = new World();
    private final Relations relations = Relations.of(world);
    private final Entity ann = world.spawn(1).rename("Ann").entity();
    private final Entity bob = world.spawn(2).rename("Bob").entity();
    private final Entity cat = world.spawn(3).rename("Cat").entity();

    private List<Entity> passing(Filter filter) {
        return world.view().where(filter).collect();
    }

    @Test
    void eitherEndIsAnEntityOrATypeAndEitherMayBeAWildcard() {
        var likers = world.view(Integer.class).where(Relations.with(Pair.anyTarget(Likes.class)));
        assertThat(likers.count()).isZero();
        relations.put(ann, Pair.of(Likes.class, bob), new Likes(3));
        relations.add(ann, Pair.of(Likes.class, cat));
        relations.add(bob, Pair.of(Eats.class, Apples.class));
        relations.add(cat, Pair.of(ann, bob));
        relations.add(cat, Pair.of(ann, Apples.class));
        assertThat(relations.add(ann, Pair.of(Likes.class, bob))).isFalse();
        assertThat(relations.get(ann, Pair.of(Likes.class, bob), Likes.class)).isEqualTo(new Likes(3));
        assertThat(likers.collect()).containsExactly(ann);
        assertThat(passing(Relations.with(Pair.anyRelation(bob)))).containsExactly(ann, cat);
        assertThat(passing(Relations.with(Pair.anyRelation(Apples.class)))).containsExactly(bob, cat);
        assertThat(passing(Relations.with(Pair.anyTarget(ann)).negate())).containsExactly(ann, bob);
        assertThat(passing(Relations.targetOf(Pair.anyTarget(Likes.class)))).containsExactly(bob, cat);
        assertThat(relations.sources(Pair.of(Likes.class, cat))).containsExactly(ann);
        assertThat(relations.pairs(cat, Pair.ANY)).containsExactly(Pair.of(ann, bob), Pair.of(ann, Apples.class));
        world.destroy(ann);
        assertThat(relations.sources(Pair.ANY)).containsExactly(bob);
        assertThat(passing(Relations.targetOf(Pair.ANY))).isEmpty();
    }

    @Test
    void dataIsAViewTermAndMayBeTheTargets() {
        relations.put(ann, Pair.of(Likes.class, bob), new Likes(3));
        relations.put(ann, Pair.of(Likes.class, cat), new Likes(4));
        relations.put(bob, Pair.of(Start.class, Place.class), new Place(1.5f, bob));
        List<String> seen = new ArrayList<>();
        relations.each(world.view(Integer.class), Pair.anyTarget(Likes.class), Likes.class, (cursor, pair, likes) -> {
            seen.add(cursor.first() + " " + pair.targetEntity() + " " + likes.amount());
            relations.remove(cursor.entity(), pair);
        });
        assertThat(seen).containsExactly("1 " + bob + " 3", "1 " + cat + " 4");
        Entity copy = world.duplicate(bob);
        assertThat(relations.get(copy, Pair.of(Start.class, Place.class), Place.class))
                .isEqualTo(new Place(1.5f, copy));
    }

    @Test
    void hooksHearOfAToOneLinkThatMovesAndOfADeath() {
        List<String> heard = new ArrayList<>();
        Connection adds =
                relations.onAdd(Pair.anyTarget(Holds.class), (source, pair) -> heard.add("+" + pair.targetEntity()));
        relations.onRemove(Pair.ANY, (source, pair) -> heard.add("-" + pair.targetEntity()));
        relations.add(ann, Pair.of(Holds.class, bob));
        relations.add(ann, Pair.of(Holds.class, cat));
        assertThat(relations.target(ann, Holds.class)).isEqualTo(cat);
        assertThatThrownBy(() -> world.apply(List.of(Edit.destroy("/Cat"), Edit.destroy("/Nobody"))))
                .isInstanceOf(EcsException.class);
        world.destroy(cat);
        adds.close();
        relations.add(ann, Pair.of(Holds.class, bob));
        assertThat(heard).containsExactly("+" + bob, "-" + bob, "+" + cat, "-" + cat);
    }

    @Test
    void childOfIsTheHierarchy() {
        relations.add(bob, Pair.of(ChildOf.class, ann));
        world.apply(List.of(Edit.relate("/Cat", "ChildOf", "/Ann")));
        assertThat(world.hierarchy().children(ann)).containsExactly(bob, cat);
        assertThat(relations.sources(Pair.of(ChildOf.class, ann))).containsExactly(bob, cat);
        assertThat(passing(Relations.targetOf(Pair.anyTarget(ChildOf.class)))).containsExactly(ann);
        assertThat(relations.remove(bob, Pair.of(ChildOf.class, cat))).isFalse();
        assertThat(relations.remove(bob, Pair.anyTarget(ChildOf.class))).isTrue();
        assertThat(passing(Relations.with(Pair.anyTarget(ChildOf.class)))).containsExactly(cat);
        assertThat(relations.target(cat, ChildOf.class)).isEqualTo(ann);
    }

    @Test
    void undoingADestroyBringsPairsBackAndKeepsWhatTheGameDidSince() {
        relations.put(ann, Pair.of(Likes.class, bob), new Likes(3));
        relations.add(bob, Pair.of(Likes.class, cat));
        List<Edit> undo = world.apply(List.of(Edit.destroy("/Bob"))).undo();
        assertThat(relations.sources(Pair.ANY)).isEmpty();
        relations.add(ann, Pair.of(Eats.class, Apples.class));
        world.destroy(cat);
        world.apply(undo);
        assertThat(relations.pairs(ann, Pair.ANY))
                .containsExactly(Pair.of(Likes.class, bob), Pair.of(Eats.class, Apples.class));
        assertThat(relations.get(ann, Pair.of(Likes.class, bob), Likes.class).amount())
                .isEqualTo(3);
        assertThat(relations.pairs(bob, Pair.ANY)).isEmpty();
    }

    @Test
    void aHandWrittenSceneNeedsNoClassAndARenamedClassFindsItsPairs(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.scene.json"), """
                {"format": "espalier.scene", "version": 1, "entities": [
                  {"id": "a", "name": "A", "components": {"RelationPairs": {"pairs": [
                    {"relation": "Likes", "target": {"$entity": "b"}, "data": {"amount": 7, "since": 1}},
                    {"relation": "Likes", "target": {"$entity": "nobody"}}]}}},
                  {"id": "b", "name": "B"}]}
                """);
        World opened = new World();
        Archives.unpack(opened, file);
        Entity a = Objects.requireNonNull(opened.hierarchy().find("A"));
        Relations loaded = Relations.of(opened);
        assertThat(loaded.pairs(a, Pair.ANY))
                .singleElement()
                .hasToString("Likes(" + opened.hierarchy().find("B") + ")");
        assertThat(loaded.find(a, Pair.anyTarget(Adores.class), Adores.class)).isEqualTo(new Adores(7));
        assertThat(loaded.sources(Pair.anyTarget(Adores.class))).containsExactly(a);
    }

    @Test
    void anUnloadedEntityKeepsItsPairsInBothDirections() {
        relations.add(ann, Pair.of(Likes.class, bob));
        relations.add(bob, Pair.of(Likes.class, ann));
        world.hierarchy().adopt(bob, cat);
        List<Edit> undo = world.apply(List.of(Edit.fromValue(Value.struct()
                        .put("op", "assign")
                        .put("entity", "/Bob")
                        .put("cluster", "cave")
                        .build())))
                .undo();
        Clusters clusters = Clusters.of(world);
        clusters.unload("cave");
        assertThat(passing(Filter.all())).containsExactly(ann);
        assertThat(relations.targets(ann, Likes.class)).containsExactly(bob);
        assertThatThrownBy(() -> relations.add(bob, Pair.of(Eats.class, ann)))
                .hasMessageContainingAll("Bob", "load it");
        clusters.load("cave");
        assertThat(relations.sources(Pair.anyRelation(ann))).containsExactly(bob);
        world.apply(undo);
        assertThat(passing(Clusters.in("cave"))).isEmpty();
    }

    @Test
    void undoingADestroyBringsBackThePairOfASourceThatWasUnloadedAtAnyTime() {
        Clusters clusters = Clusters.of(world);
        clusters.assign(ann, "cave");
        relations.put(ann, Pair.of(Likes.class, bob), new Likes(3));
        relations.add(ann, Pair.of(Eats.class, cat));
        List<Pair> before = relations.pairs(ann, Pair.ANY);
        // Each bit says whether Ann is unloaded: at the destroy, in between, and at the undo.
        for (int away = 0; away < 8; away++) {
            stream(away & 1);
            List<Edit> undo = world.apply(List.of(Edit.destroy("/Bob"))).undo();
            stream(away & 2);
            stream(away & 4);
            List<Edit> refused = List.of(undo.get(0), Edit.destroy("/Nobody"));
            assertThatThrownBy(() -> world.apply(refused)).hasMessageContaining("/Nobody");
            world.apply(undo);
            clusters.load("cave");
            assertThat(relations.pairs(ann, Pair.ANY)).as("case %d", away).isEqualTo(before);
            assertThat(relations.get(ann, Pair.of(Likes.class, bob), Likes.class))
                    .isEqualTo(new Likes(3));
        }
    }

    private void stream(int away) {
        if (away != 0) {
            Clusters.of(world).unload("cave");
        } else {
            Clusters.of(world).load("cave");
        }
    }

    @Test
    void aPairIsNoComponent() {
        assertThatThrownBy(() -> world.add(ann, Pair.of(Likes.class, bob)))
                .hasMessageContainingAll("a Pair is not a component", "Relations.of(world).add");
    }

    @Test
    void anInstancesPairsPointAtItsOwnPartsAndFollowThePrefab() {
        Prefabs prefabs = Prefabs.of(world);
        Entity prefab = prefabs.create();
        Entity part = world.spawn().under(prefab).entity();
        relations.put(prefab, Pair.of(Likes.class, part), new Likes(1));
        Entity instance = prefabs.instantiate(prefab);
        Entity own = world.hierarchy().children(instance).get(0);
        relations.put(prefab, Pair.of(Likes.class, part), new Likes(2));
        assertThat(relations.get(instance, Pair.of(Likes.class, own), Likes.class))
                .isEqualTo(new Likes(2));
        assertThat(passing(Relations.with(Pair.ANY))).containsExactly(instance);
    }

    @Test
    void misuseNamesTheEntityTheTypeAndTheWayOut() {
        relations.add(ann, Pair.of(Likes.class, bob));
        relations.add(ann, Pair.of(Likes.class, cat));
        assertThatThrownBy(() -> relations.target(ann, Likes.class))
                .hasMessageContainingAll("Ann", "Likes", "use targets");
        assertThatThrownBy(() -> relations.add(ann, Pair.ANY)).hasMessageContainingAll("Ann", "Pair.of");
        assertThatThrownBy(() -> relations.get(bob, Pair.of(Likes.class, ann), Likes.class))
                .hasMessageContainingAll("Bob", "Likes", "find");
        assertThatThrownBy(() -> relations.put(ann, Pair.of(Eats.class, bob), new Likes(1)))
                .hasMessageContaining("holds no Likes");
        assertThatThrownBy(() -> world.apply(List.of(Edit.relate(
                        "/Ann",
                        "Likes",
                        "/Bob",
                        Value.struct().put("amount", "x").build()))))
                .hasMessageContainingAll("Ann", "Likes", "amount");
        assertThatThrownBy(() -> world.apply(List.of(Edit.unrelate("/Bob", "Likes", "*"))))
                .hasMessageContainingAll("Bob", "has no Likes(*)");
        world.destroy(bob);
        assertThatThrownBy(() -> relations.add(ann, Pair.of(Likes.class, bob))).hasMessageContainingAll("Ann", "dead");
    }
}
