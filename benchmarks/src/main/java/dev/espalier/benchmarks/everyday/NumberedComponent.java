package dev.espalier.benchmarks.everyday;

import com.github.quillraven.fleks.ComponentType;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A component that every library accepts. A game has thirty classes of it, each known by its number. */
public abstract class NumberedComponent extends com.artemis.Component
        implements com.badlogic.ashley.core.Component, com.github.quillraven.fleks.Component<NumberedComponent> {
    @SuppressWarnings("ClassInitializationDeadlock") // One thread loads them all.
    static final List<Supplier<NumberedComponent>> MAKERS = List.of(
            N0::new, N1::new, N2::new, N3::new, N4::new, N5::new, N6::new, N7::new, N8::new, N9::new, N10::new,
            N11::new, N12::new, N13::new, N14::new, N15::new, N16::new, N17::new, N18::new, N19::new, N20::new,
            N21::new, N22::new, N23::new, N24::new, N25::new, N26::new, N27::new, N28::new, N29::new);

    static final List<Class<? extends NumberedComponent>> CLASSES = MAKERS.stream()
            .<Class<? extends NumberedComponent>>map(maker -> maker.get().getClass())
            .toList();

    static final List<ComponentType<NumberedComponent>> FLEKS_TYPES = Stream.<ComponentType<NumberedComponent>>generate(
                    () -> new ComponentType<>() {})
            .limit(MAKERS.size())
            .toList();

    int visits;
    int step = 1;

    @Override
    public ComponentType<NumberedComponent> type() {
        return FLEKS_TYPES.get(CLASSES.indexOf(getClass()));
    }

    public static final class N0 extends NumberedComponent {}

    public static final class N1 extends NumberedComponent {}

    public static final class N2 extends NumberedComponent {}

    public static final class N3 extends NumberedComponent {}

    public static final class N4 extends NumberedComponent {}

    public static final class N5 extends NumberedComponent {}

    public static final class N6 extends NumberedComponent {}

    public static final class N7 extends NumberedComponent {}

    public static final class N8 extends NumberedComponent {}

    public static final class N9 extends NumberedComponent {}

    public static final class N10 extends NumberedComponent {}

    public static final class N11 extends NumberedComponent {}

    public static final class N12 extends NumberedComponent {}

    public static final class N13 extends NumberedComponent {}

    public static final class N14 extends NumberedComponent {}

    public static final class N15 extends NumberedComponent {}

    public static final class N16 extends NumberedComponent {}

    public static final class N17 extends NumberedComponent {}

    public static final class N18 extends NumberedComponent {}

    public static final class N19 extends NumberedComponent {}

    public static final class N20 extends NumberedComponent {}

    public static final class N21 extends NumberedComponent {}

    public static final class N22 extends NumberedComponent {}

    public static final class N23 extends NumberedComponent {}

    public static final class N24 extends NumberedComponent {}

    public static final class N25 extends NumberedComponent {}

    public static final class N26 extends NumberedComponent {}

    public static final class N27 extends NumberedComponent {}

    public static final class N28 extends NumberedComponent {}

    public static final class N29 extends NumberedComponent {}
}
