package dev.espalier.benchmarks.everyday;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import java.util.Arrays;
import java.util.List;

/** Artemis-odb, with archetypes, mappers and a subscription for each system. */
final class OrdinaryArtemis extends OrdinaryGame {
    record Terms(
            EntitySubscription entities,
            ComponentMapper<? extends NumberedComponent> firsts,
            ComponentMapper<? extends NumberedComponent> seconds) {}

    static final class Visit implements VisitingSystem<Terms> {
        @Override
        public void run(Terms terms) {
            IntBag bag = terms.entities().getEntities();
            int[] ids = bag.getData();
            for (int i = 0, size = bag.size(); i < size; i++) {
                terms.firsts().get(ids[i]).visits += terms.seconds().get(ids[i]).step;
            }
        }
    }

    private final World world = new World();
    private final int[] handles;
    private final List<Archetype> archetypes;
    private final Runnable systems;
    private final ComponentMapper<NumberedComponent.N0> firsts = world.getMapper(NumberedComponent.N0.class);

    OrdinaryArtemis(int size) {
        handles = new int[size];
        archetypes = KINDS.stream()
                .map(kind -> {
                    ArchetypeBuilder builder = new ArchetypeBuilder();
                    Arrays.stream(kind).forEach(number -> builder.add(classOf(number)));
                    return builder.build(world);
                })
                .toList();
        systems = VisitingSystem.all(
                Visit.class,
                pair -> new Terms(
                        world.getAspectSubscriptionManager()
                                .get(Aspect.all(List.of(classOf(pair[0]), classOf(pair[1])))),
                        world.getMapper(classOf(pair[0])),
                        world.getMapper(classOf(pair[1]))));
    }

    @Override
    void create(int place, int kind) {
        handles[place] = world.create(archetypes.get(kind));
    }

    @Override
    void destroy(int place) {
        world.delete(handles[place]);
    }

    @Override
    void runSystems() {
        systems.run();
    }

    @Override
    void settle() {
        world.process();
    }

    @Override
    NumberedComponent first(int place) {
        return firsts.get(handles[place]);
    }

    @Override
    int size() {
        return world.getAspectSubscriptionManager()
                .get(Aspect.all())
                .getEntities()
                .size();
    }
}
