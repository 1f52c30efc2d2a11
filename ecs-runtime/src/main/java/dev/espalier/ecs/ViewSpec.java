package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.scan.SlotCondition;
import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The configuration of a view, whatever its number of types. Only a fresh copy is ever changed. */
final class ViewSpec {
    final LocalWorld world;
    final PoolRegistry pools;
    final ComponentStore[] terms;
    final List<ComponentStore> optional = new ArrayList<>();
    final List<Filter> filters = new ArrayList<>();
    final List<ComponentStore> written = new ArrayList<>();
    boolean evenDisabled;
    boolean reversed;
    long @Nullable [] only;

    @Nullable
    ComponentStore driver;

    ViewSpec(LocalWorld world, PoolRegistry pools, Class<?>... types) {
        this(
                world,
                pools,
                Arrays.stream(types).map(type -> pools.of(type).store).toArray(ComponentStore[]::new));
    }

    private ViewSpec(LocalWorld world, PoolRegistry pools, ComponentStore[] terms) {
        this.world = world;
        this.pools = pools;
        this.terms = terms;
    }

    ViewSpec with(Consumer<ViewSpec> change) {
        ViewSpec copy = new ViewSpec(world, pools, terms);
        copy.optional.addAll(optional);
        copy.filters.addAll(filters);
        copy.written.addAll(written);
        copy.evenDisabled = evenDisabled;
        copy.reversed = reversed;
        copy.only = only;
        copy.driver = driver;
        change.accept(copy);
        return copy;
    }

    ComponentStore term(Class<?> type) {
        ComponentStore store = pools.of(type).store;
        if (!Arrays.asList(terms).contains(store)) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_TYPE,
                    store.binding().label() + " is not one of this view's types; name it in world.view(...) first");
        }
        return store;
    }

    ViewMatcher matcher() {
        List<ComponentStore> read = new ArrayList<>(Arrays.asList(terms));
        List<ComponentStore> required = new ArrayList<>(read);
        required.removeAll(optional);
        List<SlotCondition> rest = new ArrayList<>();
        filters.forEach(filter -> filter.split(this, read, required, rest));
        if (driver != null && !required.contains(driver)) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_TYPE,
                    "a view can be driven only by a type that it requires, and "
                            + driver.binding().label() + " is not one");
        }
        SlotCondition condition =
                rest.isEmpty() ? null : rest.size() == 1 ? rest.get(0) : new SlotCondition.Group(true, rest);
        return new ViewMatcher(
                world.slots(),
                world.stores(),
                new ViewMatcher.Terms(required, condition, read, written, driver, evenDisabled));
    }
}
