package dev.espalier.ecs.internal.access;

import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The rules for disabling entities in a hierarchy. Every disabled entity has one tag. One that was disabled on its own
 * has a second for as long as its parent is disabled too, which keeps it disabled when the parent is enabled.
 */
public final class DisabledSubtrees {
    /** Adds or removes a tag, given by its type's name. It is called only for a real change. */
    @FunctionalInterface
    public interface TagWriter {
        void write(long entity, String tag, boolean present);
    }

    private final HierarchyAccess tree;
    private final PoolAccess disabled;
    private final WorldAccess world;
    private final TagWriter writer;

    /** Null in the many worlds that have never needed the second tag, so that they get no pool for it. */
    private @Nullable PoolAccess marks;

    public DisabledSubtrees(WorldAccess world, TagWriter writer) {
        this.world = world;
        this.writer = writer;
        tree = world.tree();
        disabled = pool(world, TypeNames.ENTITY_DISABLED);
        marks = world.pools().stream()
                .filter(pool -> pool.type().name().equals(TypeNames.DISABLED_ITSELF))
                .findAny()
                .orElse(null);
    }

    /** Writes the tags straight into the pools. */
    public static DisabledSubtrees direct(WorldAccess world) {
        return new DisabledSubtrees(world, (entity, tag, present) -> {
            PoolAccess pool = pool(world, tag);
            if (present) {
                pool.putRaw(entity, pool.decode(Value.struct().build(), null));
            } else {
                pool.remove(entity);
            }
        });
    }

    private static PoolAccess pool(WorldAccess world, String name) {
        TypeDef type = world.schema().find(name);
        return world.pool(Objects.requireNonNull(type));
    }

    public void set(long entity, boolean disable) {
        if (disable) {
            disable(new long[] {entity}, member -> member == entity);
        } else {
            enable(new long[] {entity}, member -> member == entity);
        }
    }

    /** Disables the chosen entities, of which {@code tops} are the topmost, and all below them. */
    public void disable(long[] tops, LongPredicate chosen) {
        long[] members = WorldLookup.subtrees(tree, tops);
        Set<Long> top = new HashSet<>();
        Arrays.stream(tops).forEach(top::add);
        for (long member : members) {
            if (top.contains(member) ? isDisabled(tree.parent(member)) : chosen.test(member) || isOwn(member)) {
                set(member, TypeNames.DISABLED_ITSELF, true);
            }
        }
        for (long member : members) {
            set(member, TypeNames.ENTITY_DISABLED, true);
        }
    }

    /** Enables the chosen entities and all below them, except what was disabled on its own. */
    public void enable(long[] tops, LongPredicate chosen) {
        Set<Long> kept = new HashSet<>();
        for (long member : WorldLookup.subtrees(tree, tops)) {
            boolean underKept = kept.contains(tree.parent(member)) && !chosen.test(member);
            if (underKept || (isMarked(member) && !chosen.test(member))) {
                kept.add(member);
            } else {
                set(member, TypeNames.ENTITY_DISABLED, false);
            }
            if (!underKept) {
                set(member, TypeNames.DISABLED_ITSELF, false);
            }
        }
    }

    /** Runs the move of an entity to another parent, whose state it then follows unless it was disabled on its own. */
    public void move(long entity, Runnable move) {
        long before = tree.parent(entity);
        boolean own = isOwn(entity);
        move.run();
        long parent = tree.parent(entity);
        if (parent == before) {
            return;
        }
        if (!own && isDisabled(parent)) {
            disable(new long[] {entity}, any -> false);
        } else if (!own && isDisabled(entity)) {
            enable(new long[] {entity}, any -> false);
        }
        set(entity, TypeNames.DISABLED_ITSELF, own && isDisabled(parent));
    }

    private boolean isDisabled(long entity) {
        return entity != HandleBits.NONE && disabled.has(entity);
    }

    private boolean isOwn(long entity) {
        return isDisabled(entity) && (!isDisabled(tree.parent(entity)) || isMarked(entity));
    }

    private boolean isMarked(long entity) {
        return marks != null && marks.has(entity);
    }

    private void set(long entity, String tag, boolean present) {
        boolean isMark = tag.equals(TypeNames.DISABLED_ITSELF);
        if (present != (isMark ? isMarked(entity) : isDisabled(entity))) {
            writer.write(entity, tag, present);
            marks = isMark && marks == null ? pool(world, tag) : marks;
        }
    }
}
