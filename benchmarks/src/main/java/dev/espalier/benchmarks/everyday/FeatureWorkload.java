package dev.espalier.benchmarks.everyday;

import dev.espalier.benchmarks.everyday.NumberedComponent.N0;
import dev.espalier.benchmarks.everyday.NumberedComponent.N1;
import dev.espalier.benchmarks.everyday.NumberedComponent.N2;
import dev.espalier.benchmarks.harness.TimedWorkload;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import java.util.List;
import java.util.function.IntPredicate;

/** One call of a feature for each of many entities, or the plain calls that it is compared with. */
final class FeatureWorkload implements TimedWorkload {
    record Likes() {}

    private final int size;
    private final World world = new World();
    private Runnable preparation = () -> {};
    private IntPredicate call = number -> false;
    private int done;

    private FeatureWorkload(int size) {
        this.size = size;
    }

    @Override
    public void prepare() {
        preparation.run();
    }

    @Override
    public void run() {
        done = 0;
        for (int number = 0; number < size; number++) {
            done += call.test(number) ? 1 : 0;
        }
    }

    @Override
    public void check() {
        TimedWorkload.expect("the calls that did their work", size, done);
    }

    private Entity parentAndChild() {
        Entity parent = world.create(new N0(), new N1());
        world.hierarchy().adopt(parent, world.create(new N0(), new N2()));
        return parent;
    }

    static TimedWorkload twoEntities(int size, boolean fromPrefab) {
        FeatureWorkload work = new FeatureWorkload(size);
        World world = work.world;
        Prefabs prefabs = Prefabs.of(world);
        Entity template = work.parentAndChild();
        if (fromPrefab) {
            prefabs.makePrefab(template);
        }
        work.preparation = () -> world.destroyAll(world.view(N0.class).collect());
        work.call = number ->
                world.hierarchy().childCount(fromPrefab ? prefabs.instantiate(template) : work.parentAndChild()) == 1;
        return work;
    }

    private Entity[] crowd() {
        return world.createAll(size, number -> List.of(new N0())).toArray(Entity[]::new);
    }

    private static Pair pairOf(Entity[] crowd, int number) {
        return Pair.of(Likes.class, crowd[(int) ((number * 7919L + 13) % crowd.length)]);
    }

    static TimedWorkload relation(int size, boolean adding) {
        FeatureWorkload work = new FeatureWorkload(size);
        Entity[] crowd = work.crowd();
        Relations relations = Relations.of(work.world);
        work.call = number -> relations.add(crowd[number], pairOf(crowd, number));
        if (adding) {
            work.preparation = () -> List.of(crowd).forEach(entity -> relations.remove(entity, Pair.ANY));
        } else {
            work.run();
            work.call = number -> relations.has(crowd[number], pairOf(crowd, number));
        }
        return work;
    }

    static TimedWorkload putAndRemove(int size) {
        FeatureWorkload work = new FeatureWorkload(size);
        Entity[] crowd = work.crowd();
        work.call = number -> {
            work.world.put(crowd[number], new N1());
            return work.world.remove(crowd[number], N1.class);
        };
        return work;
    }
}
