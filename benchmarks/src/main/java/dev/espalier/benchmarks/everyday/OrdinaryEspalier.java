package dev.espalier.benchmarks.everyday;

import dev.espalier.benchmarks.harness.SystemClassCopies;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Pool;
import dev.espalier.ecs.World;
import java.util.List;
import java.util.function.BiConsumer;

/** Espalier, with a system and a kept view for each pair of types. */
class OrdinaryEspalier extends OrdinaryGame {
    private record Update() {}

    static final class Visit implements BiConsumer<NumberedComponent, NumberedComponent> {
        @Override
        public void accept(NumberedComponent first, NumberedComponent second) {
            first.visits += second.step;
        }
    }

    final World world = new World();
    final Entity[] handles;
    private final Pool<NumberedComponent.N0> firsts = world.pool(NumberedComponent.N0.class);
    private final Update update = new Update();

    @SuppressWarnings("unchecked") // They are copies of Visit.
    OrdinaryEspalier(int size) {
        handles = new Entity[size];
        List<?> visits = SystemClassCopies.of(Visit.class, BiConsumer.class, SYSTEMS.size());
        for (int i = 0; i < SYSTEMS.size(); i++) {
            var view = world.view(classOf(SYSTEMS.get(i)[0]), classOf(SYSTEMS.get(i)[1]));
            var visit = (BiConsumer<NumberedComponent, NumberedComponent>) visits.get(i);
            world.systems().add("System " + i, Update.class, any -> view.each(visit));
        }
    }

    /** Looks components up by class. */
    static OrdinaryGame byClass(int size) {
        return new OrdinaryEspalier(size) {
            @Override
            NumberedComponent first(int place) {
                return world.get(handles[place], NumberedComponent.N0.class);
            }
        };
    }

    /** Creates and destroys through the world's command buffer. */
    static OrdinaryGame deferred(int size) {
        return new OrdinaryEspalier(size) {
            @Override
            void create(int place, int kind) {
                handles[place] = world.deferred().create((Object[]) componentsOf(kind));
            }

            @Override
            void destroy(int place) {
                world.deferred().destroy(handles[place]);
            }
        };
    }

    @Override
    void create(int place, int kind) {
        handles[place] = world.create((Object[]) componentsOf(kind));
    }

    @Override
    final void runSystems() {
        world.dispatch(update);
    }

    @Override
    void destroy(int place) {
        world.destroy(handles[place]);
    }

    @Override
    final void settle() {
        world.tick();
    }

    @Override
    NumberedComponent first(int place) {
        return firsts.get(handles[place]);
    }

    @Override
    final int size() {
        return world.size();
    }
}
