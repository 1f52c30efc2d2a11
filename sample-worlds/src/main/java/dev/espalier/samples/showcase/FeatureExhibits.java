package dev.espalier.samples.showcase;

import dev.espalier.ecs.BoundEntity;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.arrays.IntArray;
import dev.espalier.ecs.arrays.ObjectArray;
import dev.espalier.ecs.bulk.Storage;
import dev.espalier.ecs.clusters.Clusters;
import dev.espalier.ecs.kinds.EntityKind;
import dev.espalier.ecs.kinds.EntityType;
import dev.espalier.ecs.kinds.Kinds;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.ecs.relations.ToOne;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;
import dev.espalier.samples.loop.Update;

/** The exhibits of the runtime's optional features. */
final class FeatureExhibits {
    /** Puts an entity in the showcase's next free position. */
    interface ExhibitPlacer {
        Entity exhibit(String name, Entity entity);
    }

    @Tooltip("A relation with data")
    record Likes(@Range(min = 0, max = 10) int amount) {}

    @ToOne
    record Guards() {}

    record Fears() {}

    @Tooltip("Stored in columns")
    record Spin(@Range(min = -5, max = 5) float degreesPerFrame) {}

    static final class Scores extends IntArray {}

    static final class Patrol extends ObjectArray<Entity> {}

    record Sentry(float speed) implements EntityKind {
        @Override
        public void build(BoundEntity entity) {
            entity.add(new Spin(speed));
        }
    }

    record Patroller(Patrol patrol, Scores scores) {}

    private FeatureExhibits() {}

    static void populate(World world, ExhibitPlacer placer) {
        Storage.of(world).useColumns(Spin.class);
        Entity sentry = placer.exhibit("Kind and columns", Kinds.of(world).create(new Sentry(1)));

        Entity arrays = placer.exhibit("Arrays", world.create());
        Patroller patroller = EntityType.of(world, Patroller.class).become(arrays);
        patroller.scores().addAll(new int[] {12, 7, 30});
        patroller.patrol().add(sentry);

        Entity social = placer.exhibit("Relations", world.create());
        Relations relations = Relations.of(world);
        relations.put(social, Pair.of(Likes.class, sentry), new Likes(7));
        relations.put(social, Pair.of(Likes.class, arrays), new Likes(2));
        relations.add(social, Pair.of(Fears.class, Lamp.class));
        relations.add(sentry, Pair.of(Guards.class, social));

        Toggles toggles = Toggles.of(world);
        toggles.disable(placer.exhibit("Disabled", world.create(new Spin(2))));
        toggles.disable(placer.exhibit("Spin disabled", world.create(new Spin(-2))), Spin.class);

        Clusters clusters = Clusters.of(world);
        placer.exhibit("In a cluster", clusters.create("meadow", new Spin(-1)));
        placer.exhibit("Unloaded", clusters.create("cellar", new Spin(3)));
        clusters.unload("cellar");

        Prefabs prefabs = Prefabs.of(world);
        Entity windmill = placer.exhibit("Prefab", prefabs.create(new Spin(0.5f)));
        placer.exhibit("Instance", prefabs.instantiate(windmill));

        world.systems()
                .add(
                        "Spin",
                        Update.class,
                        update -> world.each(
                                Spin.class,
                                Transform2D.class,
                                (spin, transform) ->
                                        transform.rotation = (transform.rotation + spin.degreesPerFrame()) % 360));
    }
}
