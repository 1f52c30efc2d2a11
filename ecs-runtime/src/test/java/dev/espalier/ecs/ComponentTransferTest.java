package dev.espalier.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.clusters.Clusters;
import dev.espalier.ecs.kinds.EntityKind;
import dev.espalier.ecs.kinds.Kinds;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.ecs.toggle.Toggles;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComponentTransferTest {
    record Health(int hp) {}

    record Likes() {}

    record Bat() implements EntityKind {
        @Override
        public void build(BoundEntity entity) {
            entity.add(new Health(1));
        }
    }

    private final World world = new World();

    @Test
    void onlyTheGamesComponentsAreCopiedOrMoved() {
        Prefabs prefabs = Prefabs.of(world);
        Entity prefab = prefabs.create(new Health(1));
        world.spawn(new Health(1)).under(prefab);
        Entity instance = prefabs.instantiate(prefab);
        Entity disabled = world.create(new Health(1));
        Toggles.of(world).disable(disabled);
        List<Entity> sources = List.of(
                prefab,
                instance,
                world.hierarchy().children(instance).get(0),
                disabled,
                Kinds.of(world).create(new Bat()),
                Clusters.of(world).create("cave", new Health(1)));

        for (Entity source : sources) {
            Entity copy = world.create();
            Entity moved = world.create();
            world.copy(source, copy);
            if (!source.equals(prefab)) {
                world.move(source, moved);
            } else {
                world.copy(source, moved);
            }
            world.tick();

            for (Entity target : List.of(copy, moved)) {
                assertThat(world.read(target).fields()).containsOnlyKeys("Health");
                assertThat(world.view(Health.class).contains(target)).isTrue();
            }
        }
        assertThat(prefabs.instances(prefab)).containsExactly(instance);
    }

    @Test
    void anUnloadedEntityIsRefusedAsASource() {
        Entity bat = Clusters.of(world).create("cave", new Health(1));
        Clusters.of(world).unload("cave");

        assertThatThrownBy(() -> world.copy(bat, world.create())).hasMessageContaining("unloaded");
    }

    @Test
    void losingItsLastPairDoesNotEndAnEntity() {
        World reaping = World.builder().destroyEmptyEntities().build();
        Entity source = reaping.create(new Health(1));
        Entity target = reaping.create(new Health(1));
        Relations.of(reaping).add(source, Pair.of(Likes.class, target));

        reaping.remove(source, Health.class);
        reaping.destroy(target);
        reaping.tick();

        assertThat(reaping.isAlive(source)).isTrue();
        assertThat(Relations.of(reaping).pairs(source, Pair.ANY)).isEmpty();
    }
}
