package dev.espalier.samples.orchard;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.EachFrame;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.World;
import dev.espalier.samples.orchard.OrchardComponents.Graphic;
import dev.espalier.samples.orchard.OrchardComponents.Transform;
import dev.espalier.samples.orchard.OrchardSystems.FamilySystem;

/** Autumn, which {@code --bugs} adds. Each of its three systems has a bug on purpose, for the debugging guide to find. */
final class OrchardAutumn {
    private OrchardAutumn() {}

    /** An apple that turns from green to red. */
    static final class Ripening implements Component<Ripening> {
        static final ComponentType<Ripening> TYPE = new ComponentType<>() {};

        /** From 0 to 1. */
        float ripeness;

        @Override
        public ComponentType<Ripening> type() {
            return TYPE;
        }
    }

    /** The scent of an apple, which the wind carries away. */
    static final class Scent implements Component<Scent> {
        static final ComponentType<Scent> TYPE = new ComponentType<>() {};

        Vector2 tip = new Vector2();
        float seconds;

        @Override
        public ComponentType<Scent> type() {
            return TYPE;
        }
    }

    static final class Leaf implements Component<Leaf> {
        static final ComponentType<Leaf> TYPE = new ComponentType<>() {};

        final Vector2 velocity = new Vector2(0, -6);

        @Override
        public ComponentType<Leaf> type() {
            return TYPE;
        }
    }

    static void addSystems(World world, OrchardSpawner spawner) {
        world.add(new ScentSystem(world));
        world.add(new RipenSystem(world));
        world.add(new LeafSystem(world, spawner));
    }

    static final class ScentSystem extends FamilySystem {
        private static final float SECONDS_A_GUST = 2;

        final Vector2 wind = new Vector2(0.1f, 0.05f);

        ScentSystem(World world) {
            super(world, EachFrame.INSTANCE, Scent.TYPE, Transform.TYPE);
        }

        @Override
        public void onTickEntity(Entity entity) {
            Scent scent = component(entity, Scent.TYPE);
            scent.seconds -= getDeltaTime();
            if (scent.seconds < 0) {
                scent.seconds = SECONDS_A_GUST;
                scent.tip = component(entity, Transform.TYPE).position;
            }
            scent.tip.mulAdd(wind, getDeltaTime());
        }
    }

    static final class RipenSystem extends FamilySystem {
        private static final Color[] TINTS = {Color.GREEN, Color.YELLOW, Color.WHITE};

        float secondsToRipen = 90;

        RipenSystem(World world) {
            super(world, EachFrame.INSTANCE, Ripening.TYPE, Graphic.TYPE);
        }

        @Override
        public void onTickEntity(Entity entity) {
            Ripening apple = component(entity, Ripening.TYPE);
            apple.ripeness = Math.min(1, apple.ripeness + getDeltaTime() / secondsToRipen);
            component(entity, Graphic.TYPE).tint.set(TINTS[(int) (apple.ripeness * TINTS.length)]);
        }
    }

    static final class LeafSystem extends FamilySystem {
        private static final float SECONDS_A_LEAF = 0.25f;
        private static final float WIDTH = 20;
        private static final float HEIGHT = 12;

        private final OrchardSpawner spawner;
        private float untilNext;

        LeafSystem(World world, OrchardSpawner spawner) {
            super(world, EachFrame.INSTANCE, Leaf.TYPE, Transform.TYPE);
            this.spawner = spawner;
        }

        @Override
        public void onTick() {
            super.onTick();
            untilNext -= getDeltaTime();
            if (untilNext < 0) {
                untilNext = SECONDS_A_LEAF;
                spawner.spawnLeaf(MathUtils.random(WIDTH), HEIGHT);
            }
        }

        @Override
        public void onTickEntity(Entity entity) {
            Vector2 position = component(entity, Transform.TYPE).position;
            position.mulAdd(component(entity, Leaf.TYPE).velocity, getDeltaTime());
            if (position.x < 0 || position.x > WIDTH) {
                remove(entity);
            }
        }
    }
}
