package dev.espalier.samples.dungeon;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.samples.dungeon.data.Animation;
import dev.espalier.samples.dungeon.data.Autopilot;
import dev.espalier.samples.dungeon.data.Chase;
import dev.espalier.samples.dungeon.data.Chest;
import dev.espalier.samples.dungeon.data.Door;
import dev.espalier.samples.dungeon.data.Doorway;
import dev.espalier.samples.dungeon.data.Floor;
import dev.espalier.samples.dungeon.data.Health;
import dev.espalier.samples.dungeon.data.Hero;
import dev.espalier.samples.dungeon.data.Key;
import dev.espalier.samples.dungeon.data.Loot;
import dev.espalier.samples.dungeon.data.Monster;
import dev.espalier.samples.dungeon.data.Mood;
import dev.espalier.samples.dungeon.data.Patrol;
import dev.espalier.samples.dungeon.data.Progress;
import dev.espalier.samples.dungeon.data.Rules;
import dev.espalier.samples.dungeon.data.Solid;
import dev.espalier.samples.dungeon.rules.DungeonSchedule;
import dev.espalier.samples.dungeon.window.DungeonFrame;
import dev.espalier.samples.dungeon.window.GameWindow;
import dev.espalier.samples.loop.CannotStartException;
import dev.espalier.samples.loop.GameLoop;
import dev.espalier.samples.loop.SampleSceneLoader;
import dev.espalier.samples.loop.Update;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the dungeon together: its level, its rules, and a window or the autopilot. */
public final class Dungeon {
    static final List<Class<?>> COMPONENTS = List.of(
            Transform2D.class,
            Sprite.class,
            Shape.class,
            TileLayer.class,
            Tileset.class,
            IntGrid.class,
            Animation.class,
            Chase.class,
            Chest.class,
            Door.class,
            Doorway.class,
            Floor.class,
            Health.class,
            Hero.class,
            Key.class,
            Loot.class,
            Monster.class,
            Mood.class,
            Patrol.class,
            Solid.class);

    private Dungeon() {}

    /** Creates the game on autopilot, in this scene or else in its own level. */
    public static GameLoop headless(@Nullable Path scene) {
        World world = load(scene);
        world.global(Autopilot.class).obtain().enabled = true;
        DungeonSchedule.install(world, Set::of);
        return new GameLoop(world);
    }

    /** The game in a window, until that is closed. */
    public static GameLoop inWindow(@Nullable Path scene) {
        World world = load(scene);
        world.global(Autopilot.class).obtain().enabled = false;
        GameWindow window = openWindow(scene);
        Scenery scenery = scenery(world, scene);
        DungeonSchedule.install(world, window::buttons);
        world.systems()
                .add("Render", Update.class, update -> window.show(DungeonFrame.of(world, scenery, window::imageSize)))
                .inFeature(DungeonSchedule.INTERFACE);
        return new GameLoop(world, window::isOpen);
    }

    /** A world that knows the dungeon's types, and is empty. */
    static World emptyWorld() {
        World world = World.builder().name("dungeon").build();
        COMPONENTS.forEach(world::pool);
        world.registry().loadIndex(Dungeon.class.getClassLoader());
        return world;
    }

    static World load(@Nullable Path scene) {
        World world = emptyWorld();
        SampleSceneLoader.unpack(
                world,
                scene == null ? ArchiveSource.resource(Dungeon.class, "level.scene.json") : ArchiveSource.of(scene));
        world.global(Progress.class).obtain();
        world.global(Rules.class).obtain();
        return world;
    }

    private static GameWindow openWindow(@Nullable Path scene) {
        String advice = "; use --headless to run it without a window";
        boolean needsX = System.getProperty("os.name").equals("Linux") && System.getProperty("glass.platform") == null;
        if (needsX && Objects.toString(System.getenv("DISPLAY"), "").isBlank()) {
            throw new CannotStartException("there is no display (DISPLAY is not set)" + advice);
        }
        try {
            return GameWindow.open(image -> find(scene, image));
        } catch (RuntimeException | LinkageError e) {
            throw new CannotStartException(
                    "its window needs a display, JavaFX and, on Linux, GTK 3 (" + e.getMessage() + ")" + advice);
        }
    }

    static Scenery scenery(World world, @Nullable Path scene) {
        return Scenery.of(world, file -> {
            URL found = find(scene, file);
            return found == null ? null : found.openStream();
        });
    }

    /** Resolves a URI or a path from the scene, or else looks in the dungeon's own files, which any graft may name. */
    private static @Nullable URL find(@Nullable Path scene, String name) {
        try {
            Path file = name.startsWith("file:")
                    ? Path.of(URI.create(name))
                    : scene == null ? null : scene.resolveSibling(name);
            if (file != null && Files.isRegularFile(file)) {
                return file.toUri().toURL();
            }
        } catch (IllegalArgumentException | IOException e) {
            // Then it is no file's name, and may still be one of the dungeon's own.
        }
        boolean asset = name.endsWith(".png") || name.endsWith(".json");
        return asset ? Dungeon.class.getResource(name.substring(name.lastIndexOf('/') + 1)) : null;
    }
}
