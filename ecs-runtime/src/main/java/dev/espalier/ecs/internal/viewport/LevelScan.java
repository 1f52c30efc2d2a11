package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.reflect.internal.tree.Handles;
import java.net.URI;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies out each entity that has a level component, and its ancestors, as {@link LevelRow}s. */
final class LevelScan {
    private static final int ROWS_BETWEEN_CLOCKS = 64;

    /** Finding an entity's place among its siblings is not free, so a larger level is drawn in slot order. */
    private static final int MOST_RANKED = 50_000;

    private final Strings strings;
    private final Sink sink = new Sink();
    private final BitSet written = new BitSet();
    private int rows;
    private int pool;
    private int slot;
    private long ancestor = Handles.NONE;

    LevelScan(Strings strings) {
        this.strings = strings;
    }

    /** Goes on until the deadline, and says whether it reached the end. */
    boolean step(WorldAccess world, long deadline) {
        LevelPools pools = LevelPools.of(world);
        List<@Nullable PoolAccess> all = Arrays.asList(
                pools.transforms(), pools.sprites(), pools.shapes(), pools.tileLayers(), pools.intGrids());
        int figures = Math.max(
                Math.max(size(pools.sprites()), size(pools.shapes())),
                size(pools.tileLayers()) + size(pools.intGrids()));
        boolean named = Math.max(figures, size(pools.transforms())) <= Frame.MOST_NAMES;
        boolean ranked = figures > 0 && figures <= MOST_RANKED;
        for (int turn = 1; pool < all.size(); turn++) {
            long entity = world.entities().isAlive(ancestor) ? ancestor : next(all.get(pool));
            ancestor = Handles.NONE;
            if (entity != Handles.NONE && !written.get(Handles.index(entity))) {
                ancestor = write(world, pools, entity, named, ranked);
            }
            if (turn % ROWS_BETWEEN_CLOCKS == 0 && System.nanoTime() - deadline > 0) {
                break;
            }
        }
        return pool == all.size();
    }

    private static int size(@Nullable PoolAccess pool) {
        return pool == null ? 0 : pool.size();
    }

    private long next(@Nullable PoolAccess current) {
        long entity = current == null ? Handles.NONE : current.next(slot);
        if (entity == Handles.NONE) {
            pool++;
            slot = 0;
        } else {
            slot = Handles.index(entity) + 1;
        }
        return entity;
    }

    /** Writes one row, and gives the entity's parent. */
    private long write(WorldAccess world, LevelPools pools, long entity, boolean named, boolean ranked) {
        TreeAccess tree = world.tree();
        long parent = tree.parent(entity);
        Sprite sprite = pools.sprite(entity);
        Shape shape = pools.shape(entity);
        boolean overlaps =
                ranked && (sprite != null || shape != null || pools.hasLayer(entity) || tree.childCount(entity) > 0);
        int rank = overlaps ? tree.indexOf(entity) : Handles.index(entity);
        LevelRow.writeHead(sink, strings, entity, parent, rank, named ? tree.name(entity) : null);
        LevelRow.writeTransform(sink, pools.transform(entity));
        LevelRow.writeSprite(sink, strings, sprite, sprite == null ? null : source(world, entity));
        LevelRow.writeShape(sink, strings, shape);
        written.set(Handles.index(entity));
        rows++;
        return parent;
    }

    static @Nullable String source(WorldAccess world, long entity) {
        Origin origin = world.entities().origin(entity);
        URI source = origin == null ? null : origin.load().source();
        return source == null ? null : source.toString();
    }

    int rows() {
        return rows;
    }

    Sink sink() {
        return sink;
    }
}
