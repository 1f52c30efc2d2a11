package dev.espalier.ecs.internal.feature.relations;

import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** The two ends of a pair as they are stored, where null is a wildcard. */
public record PairEnds(@Nullable Value relation, @Nullable Value target) {
    /** The name of the hierarchy as a relation. It is never stored, and no wildcard stands for it. */
    public static final Value CHILD_OF = Value.of("ChildOf");

    public static final PairEnds ANY = new PairEnds(null, null);

    public boolean isChildOf() {
        return CHILD_OF.equals(relation);
    }

    public boolean covers(PairEnds other) {
        return (relation == null || relation.equals(other.relation)) && (target == null || target.equals(other.target));
    }

    public PairEnds anyTarget() {
        return new PairEnds(relation, null);
    }

    public PairEnds anyRelation() {
        return new PairEnds(null, target);
    }

    @Override
    public String toString() {
        return text(relation) + "(" + text(target) + ")";
    }

    private static String text(@Nullable Value end) {
        return end == null ? "*" : end instanceof Value.Ref ref ? ref.target() : end.asText();
    }
}
