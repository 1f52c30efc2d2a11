package dev.espalier.benchmarks.everyday;

import dev.espalier.benchmarks.harness.SystemClassCopies;
import java.util.List;
import java.util.function.Function;

/** A peer's loop over the entities that have one pair of types. */
interface VisitingSystem<T> {
    void run(T terms);

    /** Runs all of a game's systems, each in a class of its own. */
    @SuppressWarnings("unchecked") // They are copies of the template.
    static <T> Runnable all(Class<? extends VisitingSystem<T>> template, Function<int[], T> termsOf) {
        List<T> terms = OrdinaryGame.SYSTEMS.stream().map(termsOf).toList();
        List<?> copies = SystemClassCopies.of(template, VisitingSystem.class, terms.size());
        return () -> {
            for (int i = 0; i < terms.size(); i++) {
                ((VisitingSystem<T>) copies.get(i)).run(terms.get(i));
            }
        };
    }
}
