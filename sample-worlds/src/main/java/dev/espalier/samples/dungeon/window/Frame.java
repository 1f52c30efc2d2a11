package dev.espalier.samples.dungeon.window;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.samples.dungeon.data.Chest;
import dev.espalier.samples.dungeon.data.Health;
import dev.espalier.samples.dungeon.data.Hero;
import dev.espalier.samples.dungeon.data.Key;
import dev.espalier.samples.dungeon.data.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the window draws, copied out of the world. */
public record Frame(List<Figure> figures, @Nullable Player player, int score, int round, String banner) {

    /** A sprite or a shape, with the matrix that places it. */
    record Figure(Object look, int order, WorldTransform place) {}

    /** The hero whom the camera follows. {@code swing} falls from 1 to 0 after an attack. */
    record Player(WorldTransform place, @Nullable Health health, double swing, List<Sprite> keys) {}

    /** Call it on the world's thread. */
    public static Frame of(World world) {
        List<Figure> figures = new ArrayList<>();
        for (Entity root : world.hierarchy().roots()) {
            addFigures(world, root, figures);
            world.hierarchy().descendants(root).forEach(entity -> addFigures(world, entity, figures));
        }
        figures.sort(Comparator.comparingInt(Figure::order));
        Entity hero = world.view(Hero.class).first();
        Player player = hero == null ? null : player(world, hero);
        Progress progress = world.global(Progress.class).obtain();
        return new Frame(figures, player, progress.score, progress.round, banner(world, player));
    }

    private static void addFigures(World world, Entity entity, List<Figure> figures) {
        Sprite sprite = world.find(entity, Sprite.class);
        if (sprite != null && sprite.visible) {
            figures.add(new Figure(copy(world, Sprite.class, sprite), sprite.order, WorldTransform.of(world, entity)));
        }
        Shape shape = world.find(entity, Shape.class);
        if (shape != null && shape.visible) {
            figures.add(new Figure(copy(world, Shape.class, shape), shape.order, WorldTransform.of(world, entity)));
        }
    }

    private static Player player(World world, Entity hero) {
        List<Sprite> keys = new ArrayList<>();
        world.each(Key.class, Sprite.class, (key, sprite) -> {
            if (hero.equals(key.carrier)) {
                keys.add(copy(world, Sprite.class, sprite));
            }
        });
        Health health = world.find(hero, Health.class);
        return new Player(
                WorldTransform.of(world, hero),
                health == null ? null : copy(world, Health.class, health),
                world.get(hero, Hero.class).swing / (double) Hero.SWING_TICKS,
                keys);
    }

    private static String banner(World world, @Nullable Player player) {
        if (world.isPaused()) {
            return "Paused";
        }
        if (player == null) {
            return "There is no hero";
        }
        if (player.health() != null && player.health().hp <= 0) {
            return "You have fallen. Press R, or raise Health.hp";
        }
        var chests = world.view(Chest.class);
        return !chests.isEmpty() && chests.eachWhile(chest -> chest.first().open)
                ? "The treasure is yours! Press R"
                : "";
    }

    private static <T> T copy(World world, Class<T> type, T component) {
        return world.registry().type(type).copy(component);
    }
}
