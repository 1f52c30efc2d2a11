package dev.espalier.samples.dungeon.window;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.draw.Renderer;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.samples.dungeon.data.Chest;
import dev.espalier.samples.dungeon.data.Health;
import dev.espalier.samples.dungeon.data.Hero;
import dev.espalier.samples.dungeon.data.Key;
import dev.espalier.samples.dungeon.data.Progress;
import dev.espalier.samples.dungeon.rules.CarriedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.geometry.Dimension2D;
import org.jspecify.annotations.Nullable;

/** All that the window draws, copied out of the world. */
public record DungeonFrame(List<Figure> figures, @Nullable Player player, int score, int round, String banner) {
    /** A larger area of the level than any window shows. */
    private static final double VIEW_WIDTH = 1600;

    private static final double VIEW_HEIGHT = 1000;

    /** A shape in its own space, or a cut in the unit square, with the matrix that places it. */
    @SuppressWarnings("ArrayRecordComponent") // Handed over, never compared.
    record Figure(Object look, double[] matrix) {}

    /** The hero whom the camera follows. {@code swing} falls from 1 to 0 after an attack. */
    record Player(WorldTransform place, @Nullable Health health, double swing, List<Sprite> keys) {}

    private record Copier(World world, Function<String, Dimension2D> sizes, List<Figure> figures) implements Renderer {
        @Override
        public int imageWidth(String image) {
            return (int) sizes.apply(image).getWidth();
        }

        @Override
        public int imageHeight(String image) {
            return (int) sizes.apply(image).getHeight();
        }

        @Override
        public void draw(Piece piece) {
            double x = piece.x(0, 0);
            double y = piece.y(0, 0);
            double[] matrix = {piece.x(1, 0) - x, piece.y(1, 0) - y, piece.x(0, 1) - x, piece.y(0, 1) - y, x, y};
            figures.add(new Figure(SpriteImageCache.Cut.of(piece), matrix));
        }

        @Override
        public void draw(Shape shape, WorldTransform place) {
            figures.add(new Figure(copy(world, Shape.class, shape), place.matrix()));
        }
    }

    /** Call it on the world's thread. */
    public static DungeonFrame of(World world, Scenery scenery, Function<String, Dimension2D> imageSizes) {
        Entity hero = world.view(Hero.class).first();
        Player player = hero == null ? null : player(world, hero);
        boolean placed = player != null && DungeonPainter.isSane(player.place().matrix());
        List<Figure> figures = new ArrayList<>();
        scenery.draw(
                player != null && placed
                        ? Area.around(player.place().x(), player.place().y(), VIEW_WIDTH, VIEW_HEIGHT)
                        : Area.EVERYWHERE,
                new Copier(world, imageSizes, figures));
        Progress progress = world.global(Progress.class).obtain();
        return new DungeonFrame(figures, player, progress.score, progress.round, banner(world, player));
    }

    private static Player player(World world, Entity hero) {
        List<Sprite> keys = new ArrayList<>();
        world.view(Key.class, Sprite.class)
                .where(Relations.with(Pair.of(CarriedBy.class, hero)))
                .each((key, sprite) -> keys.add(copy(world, Sprite.class, sprite)));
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
