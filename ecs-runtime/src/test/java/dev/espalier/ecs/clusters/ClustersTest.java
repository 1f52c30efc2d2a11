package dev.espalier.ecs.clusters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.bulk.Batch;
import dev.espalier.ecs.hooks.Hooks;
import dev.espalier.ecs.hooks.Removal;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ClusterStatus;
import dev.espalier.ecs.internal.inspect.service.ClustersJob;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClustersTest {
    record Follow(Entity target) {}

    record Health(int hp) {}

    @TempDir
    Path folder;

    private final World world = new World();
    private final Clusters clusters = Clusters.of(world);
    private final Entity hero = clusters.create("town", new Health(9));
    private final Entity bat = clusters.create("cave", new Health(1), new Follow(hero));
    private final Entity rat = clusters.create("cave", new Health(2), new Follow(bat));

    ClustersTest() {
        world.add(hero, new Follow(bat));
        world.hierarchy().rename(hero, "hero");
        world.hierarchy().rename(bat, "bat");
    }

    private static Edit edit(String json) {
        return Edit.fromValue(JsonValueReader.parse(json.replace('\'', '"')));
    }

    @Test
    void aViewIsScopedToSomeClusters() {
        var inCave = world.view(Health.class).where(Clusters.in("cave", "mine"));
        assertThat(inCave.collect()).containsExactly(bat, rat);
        clusters.assign(rat, null);
        clusters.assign(hero, "mine");
        assertThat(inCave.collect()).containsExactly(hero, bat);
        assertThat(clusters.names()).containsExactly("cave", "mine");
        assertThatThrownBy(() -> clusters.unload("town")).hasMessageContaining("[cave, mine]");
    }

    @Test
    void handlesStayValidWhileUnloadedAndHooksHearWhy() {
        List<Object> heard = new ArrayList<>();
        Hooks.of(world).onRemove(Health.class, (entity, health, why) -> heard.add(why));
        Hooks.of(world).onAdd(Health.class, (entity, health) -> heard.add(health.hp()));
        Toggles.of(world).disable(rat, Health.class);

        assertThat(clusters.unload("cave")).isEqualTo(2);
        assertThat(clusters.state(bat)).isEqualTo(HandleState.NOT_LOADED);
        assertThat(world.view().includingDisabled().collect()).containsExactly(hero);
        assertThat(world.find(bat, Health.class)).isNull();

        assertThat(clusters.load("cave")).isEqualTo(2);
        assertThat(world.get(world.get(hero, Follow.class).target(), Health.class))
                .isEqualTo(new Health(1));
        assertThat(Toggles.of(world).isEnabled(rat, Health.class)).isFalse();
        assertThat(heard).containsExactly(Removal.UNLOADED, Removal.UNLOADED, 1, 2);
        world.destroy(bat);
        assertThat(clusters.state(bat)).isEqualTo(HandleState.STALE);
    }

    @Test
    void askingAnUnloadedEntityForAComponentSaysSoAndLosesNothing() {
        clusters.unload("cave");

        for (Runnable ask : List.<Runnable>of(
                () -> world.get(bat, Health.class),
                () -> world.obtain(bat, Health.class),
                () -> world.update(bat, Health.class, health -> health),
                () -> world.apply(List.of(Edit.set("/bat", "Health", FieldPath.parse("hp"), Value.of(5)))))) {
            assertThatThrownBy(ask::run).hasMessageContainingAll("bat (1v1) is unloaded", "Health", "load ");
        }
        clusters.load("cave");
        assertThat(world.get(bat, Health.class).hp()).isEqualTo(1);
    }

    @Test
    void aRefusedUnloadChangesNothing() {
        world.add(rat, "last");
        try (var unused = world.view(String.class).cursor()) {
            assertThatThrownBy(() -> clusters.unload("cave")).hasMessageContaining("being iterated");
        }
        assertThat(clusters.isLoaded("cave")).isTrue();
        assertThat(world.view(Health.class, Follow.class).count()).isEqualTo(3);
    }

    @Test
    void aBatchUnloadsItsMatchesAndACopyKeepsWhatTheyHold() {
        assertThat(Batch.of(world.view().where(Clusters.in("cave"))).unload().count())
                .isEqualTo(2);
        world.hierarchy().adopt(bat, rat);
        Entity copy = world.duplicateSubtree(bat);
        Entity below = world.hierarchy().children(copy).get(0);

        assertThat(clusters.load(List.of(copy, below, hero))).isEqualTo(2);
        assertThat(world.get(below, Follow.class).target()).isEqualTo(copy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pack", "a.scene.json"})
    void anUnloadedClusterGoesThroughAFileAndAnEditorWithNoClasses(String name) throws IOException {
        clusters.unload("cave");
        Path file = folder.resolve(name);
        assertThat(Archives.pack(world, file).warnings()).isEmpty();
        byte[] first = Files.readAllBytes(file);
        World opened = ArchiveFiles.open(first, file.toUri(), name).world();
        ClustersJob list = new ClustersJob();
        list.step(WorldInternals.inside(opened), 0);
        assertThat(list.finish())
                .containsExactly(new ClusterStatus("cave", 2, 2, 0), new ClusterStatus("town", 1, 0, 0));
        opened.apply(
                opened.apply(List.of(edit("{'op': 'load', 'cluster': 'cave'}"))).undo());
        Archives.pack(opened, file);
        assertThat(file).hasBinaryContent(first);

        World game = new World();
        game.create();
        Archives.graft(game, file);
        Entity target = game.get(game.view(Health.class).single(), Follow.class).target();
        assertThat(Clusters.of(game).state(target)).isEqualTo(HandleState.NOT_LOADED);
        Clusters.of(game).load("cave");
        assertThat(game.get(target, Follow.class).target())
                .isEqualTo(game.hierarchy().find("hero"));
    }

    @Test
    void aClusterThatWentToAFileComesBackEvenUnderOtherHandles() {
        Path cave = folder.resolve("cave.pack");
        Path town = folder.resolve("town.pack");
        clusters.save("town", town);
        assertThat(clusters.unload("cave", cave)).isEmpty();
        assertThatThrownBy(() -> clusters.load("cave")).hasMessageContaining("bat (1v1) was unloaded to a file");
        assertThatThrownBy(() -> clusters.save("cave", cave)).hasMessageContaining("unloaded to a file");
        assertThatThrownBy(() -> clusters.load("cave", town)).hasMessageContaining("none of the cluster's");
        world.destroy(rat);
        Archives.pack(world, folder.resolve("all.scene.json"));

        World other = new World();
        other.createAll(5, i -> List.of());
        Archives.graft(other, folder.resolve("all.scene.json"));
        for (World each : List.of(world, other)) {
            assertThat(Clusters.of(each).load("cave", cave)).isEmpty();
            assertThat(each.get(each.hierarchy().find("bat"), Follow.class).target())
                    .isEqualTo(each.hierarchy().find("hero"));
            assertThat(each.view(Health.class).count()).isEqualTo(2);
        }
    }

    @Test
    void editingTheMarkByHandLosesNothing() {
        clusters.unload("cave");
        List<Edit> undo =
                world.apply(List.of(Edit.remove("/bat", "EntityUnloaded"))).undo();
        assertThat(world.get(bat, Health.class).hp()).isEqualTo(1);
        world.apply(undo);
        assertThat(world.has(bat, Health.class)).isFalse();
        clusters.load("cave");
        assertThat(world.get(bat, Health.class).hp()).isEqualTo(1);
    }

    @Test
    void referencesSurviveAnyMixOfStreamingPatchesAndArchives() {
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(seed);
            World at = new World();
            Map<Entity, Entity> targets = new HashMap<>();
            List<Entity> all = new ArrayList<>();
            for (int i = 0; i < 12; i++) {
                all.add(Clusters.of(at).create("c" + i % 3, new Health(i)));
            }
            for (Entity entity : all) {
                targets.put(
                        entity,
                        at.add(entity, new Follow(all.get(random.nextInt(12)))).target());
            }
            for (int step = 0; step < 25; step++) {
                at = step(at, random, all.get(random.nextInt(12)));
            }
            for (String name : Clusters.of(at).names()) {
                Clusters.of(at).load(name);
            }
            for (Entity entity : all) {
                assertThat(at.get(entity, Follow.class).target())
                        .as("seed " + seed)
                        .isEqualTo(targets.get(entity));
                assertThat(at.get(entity, Health.class).hp()).isEqualTo(all.indexOf(entity));
            }
        }
    }

    private World step(World at, Random random, Entity entity) {
        String name = at.get(entity, InCluster.class).name();
        Path file = folder.resolve("step.pack");
        switch (random.nextInt(6)) {
            case 0 -> Clusters.of(at).unload(name);
            case 1 -> Clusters.of(at).load(name);
            case 2 -> {
                Clusters.of(at).unload(name, file);
                Clusters.of(at).load(name, file);
            }
            case 3 -> {
                Archives.pack(at, file);
                World next = new World();
                Archives.unpack(next, file);
                assertThat(Clusters.of(next).state(entity))
                        .isEqualTo(Clusters.of(at).state(entity));
                return next;
            }
            default -> {
                HandleState before = Clusters.of(at).state(entity);
                at.pool(Health.class);
                List<Edit> edits = List.of(
                        edit("{'op': 'load', 'cluster': '" + name + "'}"),
                        Edit.set(entity.toString(), "Health", FieldPath.parse("hp"), Value.of(-1)),
                        edit("{'op': 'unload', 'cluster': '" + name + "'}"),
                        Edit.destroy(entity.toString()));
                at.apply(at.apply(edits.subList(0, 1 + random.nextInt(4))).undo());
                assertThat(Clusters.of(at).state(entity)).isEqualTo(before);
            }
        }
        return at;
    }

    @Test
    void aPatchLoadsAClusterFromTheFileThatTheGameUnloadedItTo() throws IOException {
        Path cave = folder.resolve("cave.pack");
        Edit load = edit("{'op': 'load', 'cluster': 'cave'}");
        clusters.unload("cave", cave);

        assertThatThrownBy(() -> world.apply(List.of(load, Edit.destroy("/nobody"))))
                .hasMessageContaining("nobody");
        assertThat(world.has(bat, Health.class)).isFalse();
        Path away = Files.move(cave, folder.resolve("away"));
        assertThatThrownBy(() -> world.apply(List.of(load))).hasMessageContaining("cave.pack");
        assertThat(clusters.state(bat)).isEqualTo(HandleState.NOT_LOADED);
        Files.move(away, cave);

        List<Edit> undo = world.apply(List.of(load)).undo();
        assertThat(world.get(rat, Follow.class).target()).isEqualTo(bat);
        world.apply(undo);
        assertThat(clusters.isLoaded("cave")).isFalse();
        clusters.load("cave", cave);
        assertThat(world.get(bat, Health.class).hp()).isEqualTo(1);
    }
}
