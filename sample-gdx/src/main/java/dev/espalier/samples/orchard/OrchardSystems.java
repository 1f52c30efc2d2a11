package dev.espalier.samples.orchard;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.maps.tiled.renderers.OrthogonalTiledMapRenderer;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.Viewport;
import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.EachFrame;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.FamilyDefinition;
import com.github.quillraven.fleks.Fixed;
import com.github.quillraven.fleks.Interval;
import com.github.quillraven.fleks.IteratingSystem;
import com.github.quillraven.fleks.Manual;
import com.github.quillraven.fleks.UniqueId;
import com.github.quillraven.fleks.World;
import dev.espalier.samples.orchard.OrchardComponents.Animated;
import dev.espalier.samples.orchard.OrchardComponents.Basket;
import dev.espalier.samples.orchard.OrchardComponents.Fruit;
import dev.espalier.samples.orchard.OrchardComponents.Graphic;
import dev.espalier.samples.orchard.OrchardComponents.Physics;
import dev.espalier.samples.orchard.OrchardComponents.Role;
import dev.espalier.samples.orchard.OrchardComponents.Transform;
import java.util.Comparator;

/** The game's systems, in the order in which they run. */
final class OrchardSystems {
    private OrchardSystems() {}

    /** A system over the entities that have all of some components and tags. */
    abstract static class FamilySystem extends IteratingSystem {
        FamilySystem(World world, Interval interval, UniqueId<?>... all) {
            super(
                    world.family(new FamilyDefinition().all(all)),
                    Comparator.comparingInt(Entity::getId),
                    Manual.INSTANCE,
                    interval,
                    true,
                    world);
        }

        final <T extends Component<T>> T component(Entity entity, ComponentType<T> type) {
            return OrchardComponents.get(getWorld(), entity, type);
        }
    }

    /** The arrow keys walk and jump, and the space bar drops a crate. */
    static final class WalkSystem extends FamilySystem {
        private final OrchardSpawner spawner;
        float jumpSpeed = 12;

        WalkSystem(World world, OrchardSpawner spawner) {
            super(world, EachFrame.INSTANCE, Role.PLAYER, Physics.TYPE);
            this.spawner = spawner;
        }

        @Override
        public void onTickEntity(Entity entity) {
            Body body = component(entity, Physics.TYPE).body;
            int direction = (Gdx.input.isKeyPressed(Input.Keys.RIGHT) ? 1 : 0)
                    - (Gdx.input.isKeyPressed(Input.Keys.LEFT) ? 1 : 0);
            float rising = body.getLinearVelocity().y;
            boolean jumps = Gdx.input.isKeyJustPressed(Input.Keys.UP) && Math.abs(rising) < 0.01f;
            body.setLinearVelocity(direction * OrchardGame.walkSpeed, jumps ? jumpSpeed : rising);
            if (Gdx.input.isKeyJustPressed(Input.Keys.SPACE)) {
                spawner.spawnCrate(body.getPosition().x + 1.5f, body.getPosition().y + 3);
            }
        }
    }

    static final class PhysicsSystem extends FamilySystem {
        private final com.badlogic.gdx.physics.box2d.World physics;

        PhysicsSystem(World world, com.badlogic.gdx.physics.box2d.World physics) {
            super(world, new Fixed(1 / 60f), Physics.TYPE, Transform.TYPE);
            this.physics = physics;
        }

        @Override
        public void onTick() {
            physics.step(getDeltaTime(), 6, 2);
            super.onTick();
        }

        @Override
        public void onTickEntity(Entity entity) {
            Body body = component(entity, Physics.TYPE).body;
            Transform transform = component(entity, Transform.TYPE);
            transform.position.set(body.getPosition());
            transform.degrees = body.getAngle() * MathUtils.radiansToDegrees;
        }
    }

    static final class PickSystem extends FamilySystem {
        private final Family pickers;
        float reach = 1;

        PickSystem(World world) {
            super(world, EachFrame.INSTANCE, Fruit.TYPE, Transform.TYPE);
            pickers = world.family(new FamilyDefinition().all(Basket.TYPE, Transform.TYPE));
        }

        @Override
        public void onTickEntity(Entity entity) {
            Fruit fruit = component(entity, Fruit.TYPE);
            if (getWorld().contains(fruit.picker)
                    && pickers.contains(fruit.picker)
                    && component(entity, Transform.TYPE).position.dst(component(fruit.picker, Transform.TYPE).position)
                            < reach) {
                Basket basket = component(fruit.picker, Basket.TYPE);
                basket.apples += fruit.worth;
                OrchardGame.bestScore = Math.max(OrchardGame.bestScore, basket.apples);
                remove(entity);
            }
        }
    }

    static final class AnimationSystem extends FamilySystem {
        AnimationSystem(World world) {
            super(world, EachFrame.INSTANCE, Animated.TYPE, Graphic.TYPE, Physics.TYPE);
        }

        @Override
        public void onTickEntity(Entity entity) {
            if (Math.abs(component(entity, Physics.TYPE).body.getLinearVelocity().x) > 0.1f) {
                Animated animated = component(entity, Animated.TYPE);
                animated.seconds += getDeltaTime();
                component(entity, Graphic.TYPE).region = animated.animation.getKeyFrame(animated.seconds);
            }
        }
    }

    static final class RenderSystem extends FamilySystem {
        private final Batch batch;
        private final Viewport viewport;
        private final OrthogonalTiledMapRenderer tiles;
        final Color sky = new Color(0.55f, 0.76f, 0.92f, 1);

        RenderSystem(World world, OrchardAssets assets, Viewport viewport) {
            super(world, EachFrame.INSTANCE, Graphic.TYPE, Transform.TYPE);
            this.viewport = viewport;
            batch = assets.batch;
            tiles = new OrthogonalTiledMapRenderer(assets.map, 1 / OrchardSpawner.TILE_PIXELS, batch);
        }

        @Override
        public void onTick() {
            ScreenUtils.clear(sky);
            viewport.apply();
            batch.setColor(Color.WHITE);
            tiles.setView((OrthographicCamera) viewport.getCamera());
            tiles.render();
            batch.begin();
            super.onTick();
            batch.end();
        }

        @Override
        public void onTickEntity(Entity entity) {
            Transform transform = component(entity, Transform.TYPE);
            Graphic graphic = component(entity, Graphic.TYPE);
            Vector2 centre = transform.position;
            batch.setColor(graphic.tint);
            batch.draw(graphic.region, centre.x - 0.5f, centre.y - 0.5f, 0.5f, 0.5f, 1, 1, 1, 1, transform.degrees);
        }
    }

    static final class HudSystem extends FamilySystem {
        private final Stage stage;
        private final Label score;
        private int shown = -1;

        HudSystem(World world, Stage stage, Label score) {
            super(world, EachFrame.INSTANCE, Role.PLAYER, Basket.TYPE);
            this.stage = stage;
            this.score = score;
        }

        @Override
        public void onTick() {
            super.onTick();
            stage.getViewport().apply();
            stage.act(getDeltaTime());
            stage.draw();
        }

        @Override
        public void onTickEntity(Entity entity) {
            int apples = component(entity, Basket.TYPE).apples;
            if (apples != shown) {
                shown = apples;
                score.setText("Apples: " + apples);
            }
        }
    }
}
