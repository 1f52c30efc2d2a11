package dev.espalier.inspector.games.painting;

import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.WorldConfiguration;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Image;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.EachFrame;
import com.github.quillraven.fleks.IntervalSystem;
import com.github.quillraven.fleks.WorldCfgKt;
import java.util.ArrayList;
import java.util.List;
import kotlin.Unit;

/**
 * The same scene in each engine. Three entities have a {@code Spot}, and the system {@code Painter} draws a square at
 * each one's {@code x}: 0, 4 and 8. After the systems come a square at 12 that is nobody's, and the last entity's actor
 * at 16.
 */
@SuppressWarnings("SameNameButDifferent") // Each engine's system has the same name.
final class PaintedWorlds {
    private static PaintingKit kit;

    private PaintedWorlds() {}

    /** A component of every engine. */
    public static final class Spot extends com.artemis.Component
            implements com.badlogic.ashley.core.Component, com.github.quillraven.fleks.Component<Spot> {
        static final ComponentType<Spot> TYPE = new ComponentType<>() {};

        int x;
        transient Actor actor;

        @Override
        public ComponentType<Spot> type() {
            return TYPE;
        }

        void draw() {
            kit.batch.draw(kit.white, x, 0, 3, 3);
        }
    }

    static Runnable create(String engine, PaintingKit paintingKit) {
        kit = paintingKit;
        List<Spot> spots = List.of(new Spot(), new Spot(), new Spot());
        spots.get(1).x = 4;
        spots.get(2).x = 8;
        Stage stage = new Stage(new FitViewport(20, 10), kit.batch);
        Group held = new Group();
        Image image = new Image(kit.white);
        image.setBounds(16, 0, 3, 3);
        held.addActor(image);
        stage.addActor(held);
        spots.get(2).actor = held;
        Runnable tick = switch (engine) {
            case "ashley" -> OnAshley.world(spots);
            case "artemis" -> OnArtemis.world(spots);
            case "fleks" -> OnFleks.world(spots);
            default -> onEspalier(spots);
        };
        return () -> {
            kit.begin();
            tick.run();
            kit.batch.draw(kit.white, 12, 0, 3, 3);
            kit.batch.end();
            stage.draw();
        };
    }

    /** Each entity comes by another way: a callback, a cursor and a look-up. */
    private static Runnable onEspalier(List<Spot> spots) {
        dev.espalier.ecs.World world = new dev.espalier.ecs.World();
        List<dev.espalier.ecs.Entity> entities = new ArrayList<>();
        for (Spot spot : spots) {
            entities.add(world.create());
            world.put(entities.get(entities.size() - 1), spot);
        }
        var view = world.view(Spot.class);
        world.systems().add("Painter", String.class, message -> {
            view.each(spot -> {
                if (spot.x == 0) {
                    spot.draw();
                }
            });
            try (var cursor = view.cursor()) {
                while (cursor.next()) {
                    if (cursor.first().x == 8) {
                        cursor.first().draw();
                    }
                }
            }
            world.get(entities.get(1), Spot.class).draw();
        });
        return () -> {
            world.dispatch("paint");
            world.tick();
        };
    }

    private static final class OnAshley {
        static final class Painter extends EntitySystem {
            @Override
            public void update(float seconds) {
                getEngine()
                        .getEntities()
                        .forEach(entity -> entity.getComponent(Spot.class).draw());
            }
        }

        static Runnable world(List<Spot> spots) {
            Engine engine = new Engine();
            spots.forEach(spot -> engine.addEntity(new com.badlogic.ashley.core.Entity().add(spot)));
            engine.addSystem(new Painter());
            return () -> engine.update(0);
        }
    }

    private static final class OnArtemis {
        static final class Painter extends com.artemis.systems.IteratingSystem {
            ComponentMapper<Spot> spots;

            Painter() {
                super(Aspect.all(Spot.class));
            }

            @Override
            protected void process(int entity) {
                spots.get(entity).draw();
            }
        }

        static Runnable world(List<Spot> spots) {
            com.artemis.World world = new com.artemis.World(new WorldConfiguration().setSystem(new Painter()));
            spots.forEach(spot -> world.edit(world.create()).add(spot));
            return world::process;
        }
    }

    private static final class OnFleks {
        static final class Painter extends IntervalSystem {
            final List<com.github.quillraven.fleks.Entity> entities = new ArrayList<>();

            Painter(com.github.quillraven.fleks.World world) {
                super(EachFrame.INSTANCE, true, world);
            }

            @Override
            public void onTick() {
                var holder = getWorld().getComponentService().wildcardHolder(Spot.TYPE);
                entities.forEach(entity -> ((Spot) holder.get(entity)).draw());
            }
        }

        static Runnable world(List<Spot> spots) {
            com.github.quillraven.fleks.World world = WorldCfgKt.configureWorld(8, configuration -> Unit.INSTANCE);
            Painter painter = new Painter(world);
            world.add(painter);
            spots.forEach(spot -> painter.entities.add(world.entity((context, entity) -> {
                context.plusAssign(entity, List.of(spot));
                return Unit.INSTANCE;
            })));
            return () -> world.update(0);
        }
    }
}
