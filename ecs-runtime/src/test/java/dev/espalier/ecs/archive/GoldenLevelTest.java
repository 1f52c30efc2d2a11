package dev.espalier.ecs.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.BoundEntity;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.clusters.Clusters;
import dev.espalier.ecs.clusters.HandleState;
import dev.espalier.ecs.kinds.EntityKind;
import dev.espalier.ecs.kinds.Kinds;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.ecs.toggle.Toggles;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One level in version 1 of each format, with the optional features that keep their state in components. The files are
 * never written again: every later release must open them as this test says.
 */
class GoldenLevelTest {
    record Fuel(int left, int most) {}

    record Chase(Entity target) {}

    record Likes(int amount) {}

    record Eats() {}

    record Apples() {}

    record Score(long points) {}

    record Bat() implements EntityKind {
        @Override
        public void build(BoundEntity entity) {
            entity.add(new Fuel(3, 3));
        }
    }

    private final World world = new World();

    private Entity named(String name) {
        return world.hierarchy().roots().stream()
                .flatMap(root -> Stream.concat(Stream.of(root), world.hierarchy().descendants(root).stream()))
                .filter(entity -> name.equals(world.hierarchy().name(entity)))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"version-1-level.pack", "version-1-level.scene.json"})
    void itOpensWhole(String file) {
        Stream.of(Fuel.class, Chase.class, Likes.class, Eats.class, Apples.class, Score.class, Bat.class)
                .forEach(world.registry()::type);

        GraftMap map = Archives.unpack(world, ArchiveSource.resource(GoldenLevelTest.class, file));

        assertThat(map.warnings()).isEmpty();
        assertThat(map.entities()).hasSize(12);
        Entity hero = named("Héloïse");
        assertThat(world.global(Score.class).get()).isEqualTo(new Score(9007199254740993L));
        assertThat(world.global(Chase.class, "camera").get()).isEqualTo(new Chase(hero));
        checkRelations(hero);
        checkKindsAndClusters(hero);
        checkPrefabs();
        checkTiles();
        assertThat(Toggles.of(world).isEnabled(named("Ghost"))).isFalse();
        assertThat(Toggles.of(world).isEnabled(hero, Fuel.class)).isFalse();
        assertThat(Toggles.of(world).isEnabled(hero, Chase.class)).isTrue();
    }

    private void checkRelations(Entity hero) {
        Relations relations = Relations.of(world);
        assertThat(relations.sources(Pair.anyRelation(named("Ghost")))).containsExactly(hero);
        assertThat(relations.get(hero, Pair.of(Likes.class, named("Ghost")), Likes.class))
                .isEqualTo(new Likes(3));
        assertThat(relations.has(named("Bat"), Pair.of(Eats.class, Apples.class)))
                .isTrue();
    }

    private void checkKindsAndClusters(Entity hero) {
        Clusters clusters = Clusters.of(world);
        Entity troll = world.get(hero, Chase.class).target();
        assertThat(Kinds.of(world).is(named("Bat"), Bat.class)).isTrue();
        assertThat(world.view().where(Clusters.in("town")).single()).isEqualTo(hero);
        assertThat(clusters.state(troll)).isEqualTo(HandleState.NOT_LOADED);
        clusters.load("cave");
        assertThat(world.get(troll, Fuel.class)).isEqualTo(new Fuel(7, 8));
    }

    private void checkPrefabs() {
        Prefabs prefabs = Prefabs.of(world);
        assertThat(prefabs.overrides(named("Torch"))).isEqualTo(List.of("Fuel.left"));
        assertThat(world.get(named("Torch"), Fuel.class)).isEqualTo(new Fuel(4, 10));
        assertThat(world.get(named("Flame"), Chase.class).target()).isEqualTo(named("Torch"));
        world.put(named("Goblin"), new Fuel(20, 20));
        assertThat(world.get(named("Grok"), Fuel.class)).isEqualTo(new Fuel(1, 20));
    }

    private void checkTiles() {
        TileLayer floor = world.get(named("Floor"), TileLayer.class);
        assertThat(floor.get(-2, 5)).containsExactly(Tile.of(0, 12).withFlips(true, false, false));
        assertThat(floor.tilesets)
                .singleElement()
                .usingRecursiveComparison()
                .isEqualTo(TileLayer.TilesetLink.of(named("Stones")));
        assertThat(world.has(named("Stones"), Tileset.class)).isTrue();
        assertThat(world.get(named("Floor"), IntGrid.class).get(40, -4)).isEqualTo(2);
    }
}
