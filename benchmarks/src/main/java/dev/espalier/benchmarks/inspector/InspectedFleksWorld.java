package dev.espalier.benchmarks.inspector;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.EachFrame;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.FamilyDefinition;
import com.github.quillraven.fleks.IntervalSystem;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.WorldCfgKt;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import kotlin.Unit;

/**
 * The world of an {@link InspectedGame} on Fleks. The agent's hooks run for each family whenever an entity comes or
 * goes, so it has fifteen families, and each frame replaces a hundred entities.
 */
final class InspectedFleksWorld implements Runnable {
    private static final int REPLACED_EACH_FRAME = 100;

    static final class Position implements Component<Position> {
        static final ComponentType<Position> TYPE = new ComponentType<>() {};
        float x;
        float y;

        @Override
        public ComponentType<Position> type() {
            return TYPE;
        }
    }

    static final class Health implements Component<Health> {
        static final ComponentType<Health> TYPE = new ComponentType<>() {};
        int hp;

        @Override
        public ComponentType<Health> type() {
            return TYPE;
        }
    }

    private final World world;
    private final Entity[] entities;
    private final Random random = new Random(1);

    /** @param ownWork runs the part of a frame that does not count as its cost */
    InspectedFleksWorld(int size, Consumer<Runnable> ownWork) {
        world = WorldCfgKt.configureWorld(size, configuration -> Unit.INSTANCE);
        for (int i = 0; i < 15; i++) {
            ComponentType<Object> other = new ComponentType<>() {};
            world.family(
                    i % 5 == 0
                            ? new FamilyDefinition().all(Position.TYPE).none(other)
                            : new FamilyDefinition().all(Health.TYPE, other));
        }
        entities = new Entity[size];
        for (int i = 0; i < size; i++) {
            entities[i] = create();
        }
        ComponentsHolder<?> positions = world.getComponentService().wildcardHolder(Position.TYPE);
        Runnable movement = () -> {
            for (Entity entity : entities) {
                ((Position) positions.get(entity)).x += 0.1f;
            }
        };
        world.add(new IntervalSystem(EachFrame.INSTANCE, true, world) {
            @Override
            public void onTick() {
                ownWork.accept(movement);
                // The first entity stays, for the client to look at.
                for (int i = 1; i <= REPLACED_EACH_FRAME; i++) {
                    world.minusAssign(entities[i]);
                    entities[i] = create();
                }
            }
        });
    }

    private Entity create() {
        Position position = new Position();
        position.x = random.nextFloat(4000);
        position.y = random.nextFloat(2500);
        Health health = new Health();
        health.hp = random.nextInt(100);
        return world.entity((context, entity) -> {
            context.plusAssign(entity, List.of(position, health));
            return Unit.INSTANCE;
        });
    }

    @Override
    public void run() {
        world.update(1f / InspectedGame.TICKS_PER_SECOND);
    }
}
