package dev.espalier.reflect.internal.values.kinds;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the places where two values differ, as deep as its {@link Policy policies} allow. With none, objects are
 * compared key by key if they {@linkplain ValueTrees#areAlike are alike}, a list is one value, an absent key differs
 * from null, and numbers are compared as they are written. Immutable.
 */
public final class ValueDiff {
    /** Where to go deeper or to stop. */
    public enum Policy {
        /** Any two objects are compared key by key, because reserved keys mean nothing in this JSON. */
        PLAIN_JSON,
        /** An object that lost a key is one difference, because a write to a path cannot remove one. */
        WHOLE_IF_KEY_REMOVED,
        /** An object that gained a key is one difference. */
        WHOLE_IF_KEY_ADDED,
        /** An ordered map that gained several keys is one difference, for writes that are not kept in order. */
        WHOLE_IF_ORDERED_KEYS_ADDED,
        /** A value that is wrapped to name its class is one difference. */
        WHOLE_IF_WRAPPED,
        /** The placeholder of an opaque object is one difference. */
        WHOLE_IF_OPAQUE,
        /** A list that held an opaque object and kept its length is compared item by item. */
        ITEMS_AROUND_OPAQUE,
        /** Any list that kept its length is compared item by item. */
        ITEMS
    }

    /** A place and what each side has there; Java's null where a side lacks the key. */
    public record Difference(
            FieldPath path,
            @Nullable Value before,
            @Nullable Value after) {}

    /** A schema with no types declares no map to be ordered. */
    private static final Schema NO_TYPES = Schema.of(List.of());

    private final Set<Policy> policies;
    private final Schema schema;
    private final Kind rootKind;
    private final Predicate<FieldPath> stops;

    private ValueDiff(Set<Policy> policies, Schema schema, Kind rootKind, Predicate<FieldPath> stops) {
        this.policies = policies;
        this.schema = schema;
        this.rootKind = rootKind;
        this.stops = stops;
    }

    public static ValueDiff with(Policy... policies) {
        return new ValueDiff(Set.of(policies), NO_TYPES, Kind.Scalar.ANY, path -> false);
    }

    /** Also compares the key order of the ordered maps in values of this kind. A reordered map is one difference. */
    public ValueDiff orderedBy(Schema types, Kind kind) {
        return new ValueDiff(policies, types, kind, stops);
    }

    /** Goes no deeper than the paths that pass this test. */
    public ValueDiff stoppingAt(Predicate<FieldPath> test) {
        return new ValueDiff(policies, schema, rootKind, test);
    }

    /** The differences between two values at a path, in the key order of the second, with removed keys last. */
    public List<Difference> between(FieldPath path, @Nullable Value before, @Nullable Value after) {
        List<Difference> found = new ArrayList<>();
        walk(path, rootKind, before, after, found);
        return found;
    }

    private void walk(
            FieldPath path, Kind kind, @Nullable Value before, @Nullable Value after, List<Difference> found) {
        if (MapOrder.areSame(schema, kind, before, after)) {
            return;
        }
        boolean deeper = !stops.test(path);
        if (deeper
                && before instanceof Value.Struct old
                && after instanceof Value.Struct now
                && isByKey(kind, old, now)) {
            now.fields()
                    .forEach((key, part) -> walk(
                            path.key(key),
                            KindQueries.ofKey(schema, kind, now, key),
                            old.fields().get(key),
                            part,
                            found));
            old.fields().forEach((key, part) -> {
                if (!now.has(key)) {
                    found.add(new Difference(path.key(key), part, null));
                }
            });
        } else if (deeper
                && before instanceof Value.Items old
                && after instanceof Value.Items now
                && isByItem(old, now)) {
            for (int i = 0; i < old.items().size(); i++) {
                walk(
                        path.index(i),
                        KindQueries.ofItem(schema, kind),
                        old.items().get(i),
                        now.items().get(i),
                        found);
            }
        } else {
            found.add(new Difference(path, before, after));
        }
    }

    private boolean isByKey(Kind kind, Value.Struct old, Value.Struct now) {
        boolean ordered = MapOrder.isOrdered(schema, kind, now);
        if (ordered && MapOrder.isReordered(old, now)) {
            return false;
        }
        for (Policy policy : policies) {
            boolean whole = switch (policy) {
                case WHOLE_IF_KEY_REMOVED ->
                    !now.fields().keySet().containsAll(old.fields().keySet());
                case WHOLE_IF_KEY_ADDED ->
                    !old.fields().keySet().containsAll(now.fields().keySet());
                case WHOLE_IF_ORDERED_KEYS_ADDED -> ordered && now.size() > old.size() + 1;
                case WHOLE_IF_WRAPPED -> now.has(ValueTrees.TYPE) && now.has(ValueTrees.BARE);
                case WHOLE_IF_OPAQUE -> ValueTrees.isOpaque(old) || ValueTrees.isOpaque(now);
                case PLAIN_JSON, ITEMS_AROUND_OPAQUE, ITEMS -> false;
            };
            if (whole) {
                return false;
            }
        }
        return policies.contains(Policy.PLAIN_JSON) || ValueTrees.areAlike(old, now);
    }

    private boolean isByItem(Value.Items old, Value.Items now) {
        return old.items().size() == now.items().size()
                && (policies.contains(Policy.ITEMS)
                        || (policies.contains(Policy.ITEMS_AROUND_OPAQUE) && ValueTrees.holdsOpaque(old)));
    }
}
