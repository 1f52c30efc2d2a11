package dev.espalier.ecs.internal.local;

import dev.espalier.ecs.internal.scan.Matcher;
import dev.espalier.ecs.internal.scan.Scan;
import dev.espalier.ecs.internal.storage.Store;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An accessor for the public classes, which this package cannot name. {@code WorldInternals} adds the types. */
public abstract class Openings {
    private static volatile @Nullable Openings installed;

    /** Called once by the public package, so that its internals need no public method. */
    public static void install(Openings openings) {
        installed = openings;
    }

    public static Openings get() {
        return Objects.requireNonNull(installed, "no World has been made");
    }

    public abstract LocalWorld insideOf(Object worldOrView);

    public abstract Store storeOf(Object pool);

    public abstract Matcher matcherOf(Object view);

    public abstract Object cursorOver(Object view, Scan share);

    public abstract Object filterOf(Term term);

    public abstract void reuseFrom(Object pool, Supplier<?> spares);
}
