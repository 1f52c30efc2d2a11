package dev.espalier.ecs;

import dev.espalier.ecs.internal.core.scan.SlotCondition;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.FilterTerm;
import dev.espalier.reflect.internal.access.InternalMembers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A condition on which components an entity has, for {@link View#where}. Immutable, and usable in any world. */
public final class Filter {
    static {
        InternalMembers.registerGetter(FilterTerm.class, Filter.class, Filter::of);
    }

    private final boolean all;
    private final boolean negated;
    private final List<Class<?>> types;
    private final List<Filter> parts;
    private final @Nullable FilterTerm term;

    private Filter(boolean all, boolean negated, List<Class<?>> types, List<Filter> parts) {
        this(all, negated, types, parts, null);
    }

    private Filter(boolean all, boolean negated, List<Class<?>> types, List<Filter> parts, @Nullable FilterTerm term) {
        this.term = term;
        this.all = all;
        this.negated = negated;
        this.types = types;
        this.parts = parts;
    }

    /** Matches the entities that have all of these types. */
    public static Filter all(Class<?>... types) {
        return new Filter(true, false, List.of(types), List.of());
    }

    public static Filter all(Collection<? extends Class<?>> types) {
        return all(types.toArray(Class<?>[]::new));
    }

    /** Matches the entities that have at least one of these types. */
    public static Filter any(Class<?>... types) {
        return new Filter(false, false, List.of(types), List.of());
    }

    public static Filter any(Collection<? extends Class<?>> types) {
        return any(types.toArray(Class<?>[]::new));
    }

    /** Matches the entities that have none of these types. */
    public static Filter none(Class<?>... types) {
        return any(types).negate();
    }

    public static Filter none(Collection<? extends Class<?>> types) {
        return none(types.toArray(Class<?>[]::new));
    }

    public Filter and(Filter other) {
        return new Filter(true, false, List.of(), List.of(this, other));
    }

    public Filter or(Filter other) {
        return new Filter(false, false, List.of(), List.of(this, other));
    }

    public Filter negate() {
        return new Filter(all, !negated, types, parts, term);
    }

    static Filter of(FilterTerm term) {
        return new Filter(false, false, List.of(), List.of(), term);
    }

    /** Splits this filter into the types that every match has, and conditions for the rest. */
    void split(ViewSpec view, List<ComponentStore> read, List<ComponentStore> required, List<SlotCondition> rest) {
        if (all && !negated) {
            types.forEach(type -> required.add(store(view, type, read)));
            parts.forEach(part -> part.split(view, read, required, rest));
        } else {
            rest.add(condition(view, read));
        }
    }

    private SlotCondition condition(ViewSpec view, List<ComponentStore> read) {
        List<SlotCondition> inner = new ArrayList<>();
        types.forEach(type -> inner.add(new SlotCondition.Has(store(view, type, read), view.evenDisabled)));
        parts.forEach(part -> inner.add(part.condition(view, read)));
        if (term != null) {
            inner.add(term.in(view.world, read::add));
        }
        SlotCondition group = inner.size() == 1 ? inner.get(0) : new SlotCondition.Group(all, inner);
        return negated ? new SlotCondition.Not(group) : group;
    }

    private static ComponentStore store(ViewSpec view, Class<?> type, List<ComponentStore> read) {
        read.add(view.pools.of(type).store);
        return read.get(read.size() - 1);
    }
}
