package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.scan.Condition;
import dev.espalier.ecs.internal.scan.Matcher;
import dev.espalier.ecs.internal.storage.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The configuration of a view, whatever its number of types. Only a fresh copy is ever changed. */
final class ViewSpec {
    final LocalWorld world;
    final Pools pools;
    final Store[] terms;
    final List<Store> optional = new ArrayList<>();
    final List<Filter> filters = new ArrayList<>();
    final List<Store> written = new ArrayList<>();
    boolean evenDisabled;
    boolean reversed;
    long @Nullable [] only;

    @Nullable
    Store driver;

    ViewSpec(LocalWorld world, Pools pools, Class<?>... types) {
        this(
                world,
                pools,
                Arrays.stream(types).map(type -> pools.of(type).store).toArray(Store[]::new));
    }

    private ViewSpec(LocalWorld world, Pools pools, Store[] terms) {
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

    Store term(Class<?> type) {
        Store store = pools.of(type).store;
        if (!Arrays.asList(terms).contains(store)) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_TYPE,
                    store.binding().label() + " is not one of this view's types; name it in world.view(...) first");
        }
        return store;
    }

    Matcher matcher() {
        List<Store> read = new ArrayList<>(Arrays.asList(terms));
        List<Store> required = new ArrayList<>(read);
        required.removeAll(optional);
        List<Condition> rest = new ArrayList<>();
        filters.forEach(filter -> filter.split(this, read, required, rest));
        if (driver != null && !required.contains(driver)) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_TYPE,
                    "a view can be driven only by a type that it requires, and "
                            + driver.binding().label() + " is not one");
        }
        Condition condition = rest.isEmpty() ? null : rest.size() == 1 ? rest.get(0) : new Condition.Group(true, rest);
        return new Matcher(
                world.slots(),
                world.stores(),
                new Matcher.Terms(required, condition, read, written, driver, evenDisabled));
    }
}
