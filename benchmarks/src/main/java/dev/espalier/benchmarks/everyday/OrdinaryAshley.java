package dev.espalier.benchmarks.everyday;

import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.utils.ImmutableArray;

/** Ashley, with mappers and a family for each system. */
final class OrdinaryAshley extends OrdinaryGame {
    record Terms(
            ImmutableArray<Entity> entities,
            ComponentMapper<? extends NumberedComponent> firsts,
            ComponentMapper<? extends NumberedComponent> seconds) {}

    static final class Visit implements VisitingSystem<Terms> {
        @Override
        public void run(Terms terms) {
            for (int i = 0; i < terms.entities().size(); i++) {
                Entity entity = terms.entities().get(i);
                terms.firsts().get(entity).visits += terms.seconds().get(entity).step;
            }
        }
    }

    private final Engine engine = new Engine();
    private final Entity[] handles;
    private final Runnable systems = VisitingSystem.all(
            Visit.class,
            pair -> new Terms(
                    engine.getEntitiesFor(
                            Family.all(classOf(pair[0]), classOf(pair[1])).get()),
                    ComponentMapper.getFor(classOf(pair[0])),
                    ComponentMapper.getFor(classOf(pair[1]))));

    OrdinaryAshley(int size) {
        handles = new Entity[size];
    }

    @Override
    void create(int place, int kind) {
        Entity entity = engine.createEntity();
        for (NumberedComponent component : componentsOf(kind)) {
            entity.add(component);
        }
        engine.addEntity(entity);
        handles[place] = entity;
    }

    @Override
    void destroy(int place) {
        engine.removeEntity(handles[place]);
    }

    @Override
    void runSystems() {
        systems.run();
    }

    @Override
    NumberedComponent first(int place) {
        return handles[place].getComponent(NumberedComponent.N0.class);
    }

    @Override
    int size() {
        return engine.getEntities().size();
    }
}
