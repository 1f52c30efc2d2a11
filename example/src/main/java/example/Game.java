package example;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.annotation.Range;

public class Game {
    record Walk(@Range(min = -1, max = 1) float speed) {}

    final World world = new World();

    Game() {
        world.pool(Walk.class); // so that the level's "Walk" means this record
        Archives.unpack(world, ArchiveSource.resource(Game.class, "/levels/yard.scene.json"));
    }

    void frame() {
        world.each(Transform2D.class, Walk.class, (at, walk) -> at.x += walk.speed());
        world.tick();
    }
}
