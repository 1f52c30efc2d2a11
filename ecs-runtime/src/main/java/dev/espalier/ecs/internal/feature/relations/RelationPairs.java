package dev.espalier.ecs.internal.feature.relations;

import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.ArrayList;
import java.util.List;

/** Every pair that starts at one entity, oldest first. It is saved, relinked and copied like any other component. */
@Tooltip("The relations that start at this entity")
@StoredName("dev.espalier.ecs.relations.RelationPairs")
@PoolSetup(PairIndex.Wiring.class)
public record RelationPairs(List<RelationPair> pairs) {
    /** The name of this component in files, queries and the protocol. */
    public static final String NAME = "RelationPairs";

    /** Drops each pair that has lost an end. */
    public RelationPairs {
        List<RelationPair> whole = new ArrayList<>(pairs == null ? List.of() : pairs);
        whole.removeIf(pair ->
                pair == null || pair.relation().isNull() || pair.target().isNull());
        pairs = List.copyOf(whole);
    }
}
