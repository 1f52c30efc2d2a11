package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.scan.ViewScan;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An accessor for the public classes, which this package cannot name. {@code WorldInternals} adds the types. */
public abstract class PublicApiAccessor {
    private static volatile @Nullable PublicApiAccessor installed;

    /** Called once by the public package, so that its internals need no public method. */
    public static void install(PublicApiAccessor openings) {
        installed = openings;
    }

    public static PublicApiAccessor get() {
        return Objects.requireNonNull(installed, "no World has been made");
    }

    public abstract LocalWorld insideOf(Object worldOrView);

    public abstract ComponentStore storeOf(Object pool);

    public abstract ViewMatcher matcherOf(Object view);

    public abstract Object cursorOver(Object view, ViewScan share);

    public abstract Object filterOf(FilterTerm term);

    public abstract void reuseFrom(Object pool, Supplier<?> spares);
}
