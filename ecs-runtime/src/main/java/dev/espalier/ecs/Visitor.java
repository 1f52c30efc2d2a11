package dev.espalier.ecs;

/** The functional interfaces for a {@link View}'s callbacks that have more parameters than the JDK's own. */
public final class Visitor {
    private Visitor() {}

    /** Takes three arguments. */
    @FunctionalInterface
    public interface Of3<A, B, C> {
        void accept(A a, B b, C c);
    }

    /** Takes four arguments. */
    @FunctionalInterface
    public interface Of4<A, B, C, D> {
        void accept(A a, B b, C c, D d);
    }

    /** Takes five arguments. */
    @FunctionalInterface
    public interface Of5<A, B, C, D, E> {
        void accept(A a, B b, C c, D d, E e);
    }

    /** Takes six arguments. */
    @FunctionalInterface
    public interface Of6<A, B, C, D, E, F> {
        void accept(A a, B b, C c, D d, E e, F f);
    }

    /** Takes seven arguments. */
    @FunctionalInterface
    public interface Of7<A, B, C, D, E, F, G> {
        void accept(A a, B b, C c, D d, E e, F f, G g);
    }
}
