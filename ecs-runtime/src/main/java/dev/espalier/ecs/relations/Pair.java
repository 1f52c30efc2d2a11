package dev.espalier.ecs.relations;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.index.StoredTypeNames;
import dev.espalier.ecs.internal.core.world.NotAComponent;
import dev.espalier.ecs.internal.feature.relations.PairEnds;
import dev.espalier.ecs.internal.feature.relations.RelationPair;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.value.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A relation and a target, each an entity or a type, such as "likes Bob" or "eats apples". With a wildcard at either
 * end it is a pattern that stands for many. Immutable.
 */
@Opaque
@NotAComponent("use Relations.of(world).add(source, pair)")
public final class Pair {
    /** Stands for every pair. */
    public static final Pair ANY = new Pair(null, null);

    // A class, an entity, the name of a type that has no class here, or null for a wildcard.
    private final @Nullable Object relation;
    private final @Nullable Object target;

    private Pair(@Nullable Object relation, @Nullable Object target) {
        this.relation = relation;
        this.target = target;
    }

    public static Pair of(Class<?> relation, Entity target) {
        return exact(relation, target);
    }

    public static Pair of(Class<?> relation, Class<?> target) {
        return exact(relation, target);
    }

    public static Pair of(Entity relation, Entity target) {
        return exact(relation, target);
    }

    public static Pair of(Entity relation, Class<?> target) {
        return exact(relation, target);
    }

    private static Pair exact(Object relation, Object target) {
        return new Pair(Objects.requireNonNull(relation, "relation"), Objects.requireNonNull(target, "target"));
    }

    public static Pair anyTarget(Class<?> relation) {
        return new Pair(Objects.requireNonNull(relation), null);
    }

    public static Pair anyTarget(Entity relation) {
        return new Pair(Objects.requireNonNull(relation), null);
    }

    public static Pair anyRelation(Entity target) {
        return new Pair(null, Objects.requireNonNull(target));
    }

    public static Pair anyRelation(Class<?> target) {
        return new Pair(null, Objects.requireNonNull(target));
    }

    /** The relation, if it is a type whose class this world knows. */
    public @Nullable Class<?> relationType() {
        return relation instanceof Class<?> type ? type : null;
    }

    /** The relation, if it is an entity. */
    public @Nullable Entity relationEntity() {
        return relation instanceof Entity entity ? entity : null;
    }

    /** The target, if it is a type whose class this world knows. */
    public @Nullable Class<?> targetType() {
        return target instanceof Class<?> type ? type : null;
    }

    /** The target, if it is an entity. */
    public @Nullable Entity targetEntity() {
        return target instanceof Entity entity ? entity : null;
    }

    boolean isPattern() {
        return relation == null || target == null;
    }

    PairEnds ends(StoredTypeNames names) {
        return new PairEnds(stored(relation, names), stored(target, names));
    }

    private static @Nullable Value stored(@Nullable Object end, StoredTypeNames names) {
        if (end instanceof Entity entity) {
            return RelationPair.ref(entity.bits());
        }
        if (end instanceof Class<?> type) {
            Value name = Value.of(names.of(type));
            if (name.equals(PairEnds.CHILD_OF) && type != ChildOf.class) {
                throw new EcsException(
                        EcsException.Reason.AMBIGUOUS,
                        "ChildOf is the hierarchy's name; give " + type.getName() + " a @StoredName");
            }
            return name;
        }
        return end == null ? null : Value.of(end.toString());
    }

    static Pair from(PairEnds ends, StoredTypeNames names) {
        return new Pair(given(ends.relation(), names), given(ends.target(), names));
    }

    private static @Nullable Object given(@Nullable Value end, StoredTypeNames names) {
        if (end instanceof Value.Text name) {
            Class<?> type = names.classOf(name.value());
            return type == null ? name.value() : type;
        }
        return end == null ? null : Entity.of(RelationPair.handle(end));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pair pair
                && Objects.equals(relation, pair.relation)
                && Objects.equals(target, pair.target);
    }

    @Override
    public int hashCode() {
        return Objects.hash(relation, target);
    }

    /** Formats the pair as query text: {@code Likes(12v3)}. */
    @Override
    public String toString() {
        return text(relation) + "(" + text(target) + ")";
    }

    private static String text(@Nullable Object end) {
        return end == null ? "*" : end instanceof Class<?> type ? type.getSimpleName() : end.toString();
    }
}
