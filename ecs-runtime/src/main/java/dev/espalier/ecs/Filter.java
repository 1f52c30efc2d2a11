package dev.espalier.ecs;

import dev.espalier.ecs.internal.scan.Condition;
import dev.espalier.ecs.internal.storage.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A condition on which components an entity has, for {@link View#where}. Immutable, and good for any world. */
public final class Filter {
    private final boolean all;
    private final boolean negated;
    private final List<Class<?>> types;
    private final List<Filter> parts;

    private Filter(boolean all, boolean negated, List<Class<?>> types, List<Filter> parts) {
        this.all = all;
        this.negated = negated;
        this.types = types;
        this.parts = parts;
    }

    /** Has every one of these. */
    public static Filter all(Class<?>... types) {
        return new Filter(true, false, List.of(types), List.of());
    }

    /** Has at least one of these. */
    public static Filter any(Class<?>... types) {
        return new Filter(false, false, List.of(types), List.of());
    }

    /** Has not one of these. */
    public static Filter none(Class<?>... types) {
        return any(types).negate();
    }

    public Filter and(Filter other) {
        return new Filter(true, false, List.of(), List.of(this, other));
    }

    public Filter or(Filter other) {
        return new Filter(false, false, List.of(), List.of(this, other));
    }

    public Filter negate() {
        return new Filter(all, !negated, types, parts);
    }

    /** Adds to the types that every match has, and to the conditions that say the rest. */
    void split(Function<Class<?>, Store> stores, List<Store> required, List<Condition> rest) {
        if (all && !negated) {
            types.forEach(type -> required.add(stores.apply(type)));
            parts.forEach(part -> part.split(stores, required, rest));
        } else {
            rest.add(condition(stores));
        }
    }

    private Condition condition(Function<Class<?>, Store> stores) {
        List<Condition> inner = new ArrayList<>();
        types.forEach(type -> inner.add(new Condition.Has(stores.apply(type).present())));
        parts.forEach(part -> inner.add(part.condition(stores)));
        Condition group = inner.size() == 1 ? inner.get(0) : new Condition.Group(all, inner);
        return negated ? new Condition.Not(group) : group;
    }
}
