package dev.espalier.inspector.games;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntityListener;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.ashley.systems.IteratingSystem;
import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.backends.headless.HeadlessApplicationConfiguration;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.utils.Pool;
import java.util.List;
import java.util.stream.Collectors;

/** An Ashley game on libGDX's headless backend; with {@code -Dpooled=true}, on a {@code PooledEngine}. */
public final class AshleyGame implements Console.Screen {
    public static final class Health implements Component, Pool.Poolable {
        public int hp = 10;

        @Override
        public void reset() {
            hp = -1;
        }
    }

    public static final class Follow implements Component, Pool.Poolable {
        public Entity target;

        @Override
        public void reset() {
            target = null;
        }
    }

    public static final class Body implements Component {
        public final Messy messy = new Messy();
    }

    static final class MoveSystem extends EntitySystem {
        boolean hooked;

        @Override
        public boolean checkProcessing() {
            hooked = Console.isHooked();
            return super.checkProcessing();
        }

        @Override
        public void update(float seconds) {
            Console.moves++;
            if (Console.poisoned) {
                for (Entity entity : getEngine().getEntitiesFor(LIVING)) {
                    Health health = entity.getComponent(Health.class);
                    health.hp = health.hp == 5 ? -3 : health.hp;
                }
            }
        }
    }

    static final class RenderSystem extends IteratingSystem {
        private final Batch batch = Console.newBatch();

        RenderSystem() {
            super(LIVING);
        }

        @Override
        public void update(float seconds) {
            Console.renders++;
            batch.begin();
            super.update(seconds);
            batch.end();
        }

        @Override
        protected void processEntity(Entity entity, float seconds) {
            Console.draw(entity.getComponent(Health.class).hp);
        }
    }

    static final class OwnLoop extends Engine {
        @Override
        public void update(float seconds) {
            for (EntitySystem system : getSystems().toArray(EntitySystem.class)) {
                if (system.checkProcessing()) {
                    system.update(seconds);
                }
            }
        }
    }

    private static final Family LIVING = Family.all(Health.class).get();

    private final Engine engine;
    private Entity hero;

    public AshleyGame(boolean pooled) {
        engine = pooled ? new PooledEngine() : Boolean.getBoolean("ownLoop") ? new OwnLoop() : new Engine();
        engine.addSystem(new MoveSystem());
        engine.addSystem(new RenderSystem());
        engine.addEntityListener(LIVING, new EntityListener() {
            @Override
            public void entityAdded(Entity entity) {
                hear("came ", entity);
            }

            @Override
            public void entityRemoved(Entity entity) {
                hear("went ", entity);
            }
        });
    }

    public static void main(String[] args) {
        HeadlessApplicationConfiguration configuration = new HeadlessApplicationConfiguration();
        configuration.updatesPerSecond = 400;
        ApplicationAdapter game = new ApplicationAdapter() {
            private Console console;

            @Override
            public void create() {
                console = new Console(() -> new AshleyGame(Boolean.getBoolean("pooled")));
            }

            @Override
            public void render() {
                if (!console.frame()) {
                    Gdx.app.exit();
                }
            }
        };
        var unused = new HeadlessApplication(game, configuration);
    }

    private static void hear(String what, Entity entity) {
        Health its = entity.getComponent(Health.class);
        if (its != null && its.hp == 666) {
            throw new IllegalStateException("cursed");
        }
        Console.HEARD.add(what
                + (its == null ? "?" : Integer.toString(its.hp))
                + (entity.getComponent(Follow.class) != null ? " following" : ""));
    }

    @Override
    public Engine world() {
        return engine;
    }

    @Override
    public void frame() {
        engine.update(1 / 60f);
    }

    private Entity create(int hp, Component... others) {
        Entity entity = engine instanceof PooledEngine pooled ? pooled.createEntity() : new Entity();
        Health health = engine instanceof PooledEngine pooled ? pooled.createComponent(Health.class) : new Health();
        health.hp = hp;
        entity.add(health);
        List.of(others).forEach(entity::add);
        engine.addEntity(entity);
        return entity;
    }

    private List<Entity> living() {
        return List.of(engine.getEntitiesFor(LIVING).toArray(Entity.class));
    }

    @Override
    public void populate() {
        engine.removeAllEntities();
        hero = create(40, new Body());
        Follow follow = engine instanceof PooledEngine pooled ? pooled.createComponent(Follow.class) : new Follow();
        follow.target = hero;
        create(5, follow);
    }

    @Override
    public void replace(int hp) {
        living().stream().filter(it -> it.getComponent(Health.class).hp == hp).forEach(engine::removeEntity);
        create(99);
    }

    @Override
    public void spawn(int count) {
        for (int i = 0; i < count; i++) {
            create(1);
        }
    }

    @Override
    public String census() {
        return living().stream()
                .map(it -> hpOf(it)
                        + (it.getComponent(Follow.class) == null
                                ? ""
                                : ">" + hpOf(it.getComponent(Follow.class).target)))
                .sorted()
                .collect(Collectors.joining(" "));
    }

    private String hpOf(Entity entity) {
        return entity != null && engine.getEntitiesFor(LIVING).contains(entity, true)
                ? Integer.toString(entity.getComponent(Health.class).hp)
                : "nobody";
    }

    @Override
    public String fact(String name) {
        MoveSystem move = engine.getSystem(MoveSystem.class);
        return switch (name) {
            case "entities" -> Integer.toString(engine.getEntities().size());
            case "hooked" -> Boolean.toString(move.hooked);
            case "body" -> hero.getComponent(Body.class).messy.toString();
            default -> Boolean.toString(move.checkProcessing());
        };
    }
}
