package dev.espalier.benchmarks.everyday;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;

/** Dominion, with the queries that leave the entity out. Its prepared compositions end at eight types. */
final class OrdinaryDominion extends OrdinaryGame {
    static {
        System.setProperty("dominion.show-banner", "false");
        System.setProperty("dominion.logging-level", "ERROR");
    }

    record Terms(
            Dominion dominion, Class<? extends NumberedComponent> first, Class<? extends NumberedComponent> second) {}

    static final class Visit implements VisitingSystem<Terms> {
        @Override
        public void run(Terms terms) {
            for (var found : terms.dominion().findCompositionsWith(terms.first(), terms.second())) {
                found.comp1().visits += found.comp2().step;
            }
        }
    }

    private final Dominion dominion = Dominion.create();
    private final Entity[] handles;
    private final Runnable systems =
            VisitingSystem.all(Visit.class, pair -> new Terms(dominion, classOf(pair[0]), classOf(pair[1])));

    OrdinaryDominion(int size) {
        handles = new Entity[size];
    }

    @Override
    void create(int place, int kind) {
        NumberedComponent[] components = componentsOf(kind);
        handles[place] = dominion.createEntity((Object[]) components);
    }

    @Override
    void destroy(int place) {
        dominion.deleteEntity(handles[place]);
    }

    @Override
    void runSystems() {
        systems.run();
    }

    @Override
    NumberedComponent first(int place) {
        return handles[place].get(NumberedComponent.N0.class);
    }

    @Override
    int size() {
        return (int)
                dominion.findEntitiesWith(NumberedComponent.N0.class).stream().count();
    }
}
