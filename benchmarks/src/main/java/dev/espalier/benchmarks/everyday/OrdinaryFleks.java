package dev.espalier.benchmarks.everyday;

import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.FamilyDefinition;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.WorldCfgKt;
import com.github.quillraven.fleks.collection.MutableEntityBag;
import java.util.List;
import kotlin.Unit;

/** Fleks, as its inline Kotlin expands, except that a type's holder is looked up once. */
final class OrdinaryFleks extends OrdinaryGame {
    record Terms(
            Family family, ComponentsHolder<NumberedComponent> firsts, ComponentsHolder<NumberedComponent> seconds) {}

    static final class Visit implements VisitingSystem<Terms> {
        @Override
        public void run(Terms terms) {
            MutableEntityBag entities = terms.family().getMutableEntities();
            for (int i = 0, size = entities.getSize(); i < size; i++) {
                Entity entity = entities.getValues()[i];
                terms.firsts().get(entity).visits += terms.seconds().get(entity).step;
            }
        }
    }

    private final World world;
    private final Entity[] handles;
    private final List<ComponentsHolder<NumberedComponent>> holders;
    private final Runnable systems;

    @SuppressWarnings("unchecked") // A type's holder holds that type.
    OrdinaryFleks(int size) {
        world = WorldCfgKt.configureWorld(size, configuration -> Unit.INSTANCE);
        handles = new Entity[size];
        List<ComponentType<NumberedComponent>> types = NumberedComponent.FLEKS_TYPES;
        holders = types.stream()
                .map(type -> (ComponentsHolder<NumberedComponent>)
                        world.getComponentService().wildcardHolder(type))
                .toList();
        systems = VisitingSystem.all(
                Visit.class,
                pair -> new Terms(
                        world.family(new FamilyDefinition().all(types.get(pair[0]), types.get(pair[1]))),
                        holders.get(pair[0]),
                        holders.get(pair[1])));
    }

    @Override
    void create(int place, int kind) {
        int[] numbers = KINDS.get(kind);
        NumberedComponent[] components = componentsOf(kind);
        handles[place] = world.entity((context, entity) -> {
            for (int i = 0; i < numbers.length; i++) {
                context.getCompMasks()
                        .get(entity.getId())
                        .set(NumberedComponent.FLEKS_TYPES.get(numbers[i]).getId());
                holders.get(numbers[i]).set(entity, components[i]);
            }
            return Unit.INSTANCE;
        });
    }

    @Override
    void destroy(int place) {
        world.minusAssign(handles[place]);
    }

    @Override
    void runSystems() {
        systems.run();
    }

    @Override
    NumberedComponent first(int place) {
        return holders.get(0).get(handles[place]);
    }

    @Override
    int size() {
        return world.getNumEntities();
    }
}
