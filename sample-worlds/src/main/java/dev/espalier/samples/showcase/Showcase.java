package dev.espalier.samples.showcase;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.annotation.EditorAction;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.samples.loop.GameLoop;
import dev.espalier.samples.loop.SampleSceneLoader;
import dev.espalier.samples.loop.Update;
import dev.espalier.samples.showcase.Exhibits.Attack;
import dev.espalier.samples.showcase.Exhibits.Element;
import dev.espalier.samples.showcase.Exhibits.Frozen;
import dev.espalier.samples.showcase.Exhibits.Handles;
import dev.espalier.samples.showcase.Exhibits.Inventory;
import dev.espalier.samples.showcase.Exhibits.Links;
import dev.espalier.samples.showcase.Exhibits.Maybes;
import dev.espalier.samples.showcase.Exhibits.Nested;
import dev.espalier.samples.showcase.Exhibits.Primitives;
import dev.espalier.samples.showcase.Exhibits.Season;
import dev.espalier.samples.showcase.Exhibits.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entity for each family of field kinds. */
public final class Showcase {
    private static final List<String> COLORS =
            List.of("#4c9aff", "#57d9a3", "#ff8f73", "#998dd9", "#79e2f2", "#f99cdb");
    private static final int COLUMNS = 4;
    private static final int SPACING = 72;

    /** Changes in every frame. */
    static final class Pulse {
        @Step(0.005)
        float speed = 0.03f;

        @Angle(Angle.Unit.RADIANS)
        float phase;

        @Range(min = -1, max = 1)
        float wave;

        @ReadOnly
        long frames;
    }

    /** A record with an action, which replaces it. */
    record Counter(int count) {
        @EditorAction
        Counter increment() {
            return new Counter(count + 1);
        }
    }

    /** A global, of which there are also two with names. */
    record Weather(@Range(min = -30, max = 50) float temperature, boolean raining) {}

    @Hidden
    record Bookkeeping(int revision) {}

    private final World world = World.builder().name("showcase").build();
    private final Entity root = world.create(new Transform2D(), new Bookkeeping(1));

    private Showcase() {}

    /** Builds the exhibits, and then grafts the scene if there is one. */
    public static GameLoop create(@Nullable Path scene) {
        Showcase showcase = new Showcase();
        showcase.populate();
        showcase.animate();
        if (scene != null) {
            SampleSceneLoader.graft(showcase.world, scene);
        }
        return new GameLoop(showcase.world);
    }

    private void populate() {
        Handles handles = new Handles();
        handles.season = new Season(12);
        handles.self = handles;
        world.registry()
                .addAsset(Season.class, "spring", handles.season)
                .addAsset(Season.class, "summer", new Season(28))
                .addAsset(Season.class, "winter", new Season(-4))
                .configure(Duration.class)
                .textCodec(Duration::toString, Duration::parse);

        world.hierarchy().rename(root, "Showcase");
        Entity numbers = exhibit("Numbers", new Primitives(), new Maybes());
        Entity texts = exhibit("Texts", new Texts());
        Entity containers = exhibit("Collections", new Inventory());
        Links links = new Links();
        links.target = numbers;
        links.allies.addAll(List.of(texts, containers));
        links.seen.add(texts);
        links.threat.put(numbers, 3);
        links.roles.put("leader", containers);
        exhibit("References", links);
        Nested nested = new Nested();
        nested.queue.add(new Attack(numbers, Element.FIRE));
        exhibit("Nested", nested);
        exhibit("Assets", handles);
        exhibit("Bare values", 7, "a string as a component", Element.AIR, new Frozen());
        world.get(exhibit("Annotations", new Lamp(), new Counter(0)), Shape.class).kind = Shape.Kind.ELLIPSE;
        exhibit("Live", new Pulse());

        FeatureExhibits.populate(world, this::placeExhibit);
        world.global(Weather.class).put(new Weather(18, false));
        world.global(Weather.class, "north").put(new Weather(-5, false));
        world.global(Weather.class, "south").put(new Weather(31, true));
        world.global(Pulse.class, "heartbeat").put(new Pulse());
    }

    private Entity exhibit(String name, Object... components) {
        return placeExhibit(name, world.create(components));
    }

    private Entity placeExhibit(String name, Entity entity) {
        int place = world.hierarchy().childCount(root);
        int row = place / COLUMNS;
        Shape shape = new Shape();
        shape.stroke = COLORS.get(place % COLORS.size());
        shape.fill = shape.stroke + "66";
        world.put(entity, new Transform2D(place % COLUMNS * SPACING, row * SPACING));
        world.put(entity, shape);
        world.hierarchy().rename(entity, name);
        world.hierarchy().adopt(root, entity);
        return entity;
    }

    private void animate() {
        world.systems().add("Pulse", Update.class, update -> {
            beat(world.global(Pulse.class, "heartbeat").obtain());
            world.each(Pulse.class, Showcase::beat);
            world.each(Pulse.class, Transform2D.class, (pulse, transform) -> transform.rotation = 45 * pulse.wave);
        });
        world.systems()
                .add(
                        "Lighting",
                        Update.class,
                        update -> world.each(Lamp.class, Shape.class, (lamp, shape) -> {
                            shape.fill = lamp.color;
                            shape.opacity = lamp.lit ? lamp.power : 0.1f;
                            shape.width = 2f * lamp.reach;
                            shape.height = 2f * lamp.reach;
                        }));
    }

    private static void beat(Pulse pulse) {
        pulse.frames++;
        pulse.phase = (float) ((pulse.phase + pulse.speed) % (2 * Math.PI));
        pulse.wave = (float) Math.sin(pulse.phase);
    }
}
