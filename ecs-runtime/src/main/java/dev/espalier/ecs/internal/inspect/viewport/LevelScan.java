package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportFrameCall;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies out each entity that has a level component or a mapped one, and its ancestors, as {@link LevelRow}s. */
final class LevelScan {
    private static final int ROWS_BETWEEN_CLOCKS = 64;

    /** Finding an entity's index among its siblings takes time, so a larger level is drawn in slot order. */
    private static final int MAX_RANKED = 50_000;

    private final ViewportStringTable strings;
    private final ByteWriter out = new ByteWriter();
    private final BitSet written = new BitSet();
    private final MappedFieldProbes probes;
    private final Deque<Long> moving;
    private final Deque<Long> hosts;
    private final boolean whole;
    private int rows;
    private int pool;
    private int slot;
    private long ancestor = HandleBits.NONE;

    LevelScan(ViewportStringTable strings, ViewportFrameCall call) {
        this.strings = strings;
        probes = new MappedFieldProbes(Objects.requireNonNullElse(call.probes(), List.of()));
        moving = new ArrayDeque<>(Objects.requireNonNullElse(call.moving(), List.of()));
        hosts = new ArrayDeque<>(Objects.requireNonNullElse(call.hosts(), List.of()));
        whole = moving.isEmpty();
    }

    /** Continues until the deadline, and returns whether it reached the end. */
    boolean step(WorldAccess world, long deadline) {
        LevelPools pools = LevelPools.of(world);
        List<@Nullable PoolAccess> mapped = probes.pools(world);
        List<@Nullable PoolAccess> all = new ArrayList<>(Arrays.asList(
                pools.transforms(), pools.sprites(), pools.shapes(), pools.tileLayers(), pools.intGrids()));
        all.addAll(mapped);
        int figures = Math.max(
                Math.max(size(pools.sprites()), size(pools.shapes())),
                size(pools.tileLayers()) + size(pools.intGrids()));
        for (PoolAccess each : mapped) {
            figures = Math.max(figures, size(each));
        }
        if (!whole && figures + size(pools.transforms()) == 0) {
            return true;
        }
        boolean named = Math.max(figures, size(pools.transforms())) <= ViewportFrame.MAX_NAMES;
        boolean ranked = whole && figures > 0 && figures <= MAX_RANKED;
        for (int turn = 1; !isDone(all.size()); turn++) {
            long entity = world.entities().isAlive(ancestor)
                    ? ancestor
                    : whole ? next(all.get(pool)) : nextAsked(world, pools);
            ancestor = HandleBits.NONE;
            if (entity != HandleBits.NONE && !written.get(HandleBits.index(entity))) {
                ancestor = write(world, pools, mapped, entity, named, ranked);
            }
            if (turn % ROWS_BETWEEN_CLOCKS == 0 && System.nanoTime() - deadline > 0) {
                break;
            }
        }
        return isDone(all.size());
    }

    private boolean isDone(int pools) {
        return whole ? pool == pools : moving.isEmpty() && hosts.isEmpty() && ancestor == HandleBits.NONE;
    }

    private long nextAsked(WorldAccess world, LevelPools pools) {
        boolean moves = !moving.isEmpty();
        Long entity = moves ? moving.poll() : hosts.poll();
        if (entity == null || !world.entities().isAlive(entity)) {
            return HandleBits.NONE;
        }
        if (moves && pools.transform(entity) == null) {
            Arrays.stream(world.tree().children(entity, 0, world.tree().childCount(entity)))
                    .forEach(moving::add);
        }
        return entity;
    }

    private static int size(@Nullable PoolAccess pool) {
        return pool == null ? 0 : pool.size();
    }

    private long next(@Nullable PoolAccess current) {
        long entity = current == null ? HandleBits.NONE : current.next(slot);
        if (entity == HandleBits.NONE) {
            pool++;
            slot = 0;
        } else {
            slot = HandleBits.index(entity) + 1;
        }
        return entity;
    }

    /** Writes one row, and gives the entity's parent. */
    private long write(
            WorldAccess world,
            LevelPools pools,
            List<@Nullable PoolAccess> mapped,
            long entity,
            boolean named,
            boolean ranked) {
        HierarchyAccess tree = world.tree();
        long parent = tree.parent(entity);
        Sprite sprite = pools.sprite(entity);
        Shape shape = pools.shape(entity);
        boolean overlaps = ranked
                && (sprite != null
                        || shape != null
                        || !mapped.isEmpty()
                        || pools.hasLayer(entity)
                        || tree.childCount(entity) > 0);
        int rank = overlaps ? tree.indexOf(entity) : HandleBits.index(entity);
        LevelRow.writeHead(out, strings, entity, parent, rank, named ? tree.name(entity) : null);
        LevelRow.writeTransform(out, pools.transform(entity));
        LevelRow.writeSprite(out, strings, sprite, sprite == null ? null : source(world, entity));
        LevelRow.writeShape(out, strings, shape);
        if (probes.write(out, strings, mapped, entity)) {
            strings.write(out, source(world, entity));
        }
        written.set(HandleBits.index(entity));
        rows++;
        return parent;
    }

    static @Nullable String source(WorldAccess world, long entity) {
        EntityOrigin origin = world.entities().origin(entity);
        URI source = origin == null ? null : origin.load().source();
        return source == null ? null : source.toString();
    }

    List<Value> lists() {
        return probes.lists().asList();
    }

    /** Whether the whole level was asked for, and not only some entities. */
    boolean isWhole() {
        return whole;
    }

    int rows() {
        return rows;
    }

    ByteWriter written() {
        return out;
    }
}
