package dev.espalier.benchmarks.everyday;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** One library's version of a game with twelve kinds of entity, of nine components each, and twenty systems. */
abstract class OrdinaryGame {
    static final int TYPES_PER_KIND = 9;

    /** The component numbers of each kind. The first is 0 in all of them, as every entity has a position. */
    static final List<int[]> KINDS;

    /** The two component numbers of each system, which some kind has both of. */
    static final List<int[]> SYSTEMS;

    static {
        Random random = new Random(1);
        KINDS = IntStream.range(0, 12)
                .mapToObj(kind -> {
                    List<Integer> others = new ArrayList<>(IntStream.range(1, NumberedComponent.MAKERS.size())
                            .boxed()
                            .toList());
                    Collections.shuffle(others, random);
                    return IntStream.concat(
                                    IntStream.of(0),
                                    others.stream().mapToInt(n -> n).limit(TYPES_PER_KIND - 1))
                            .toArray();
                })
                .toList();
        SYSTEMS = IntStream.range(0, 20)
                .mapToObj(system -> {
                    int[] kind = KINDS.get(system % KINDS.size());
                    return new int[] {kind[system % 2], kind[2 + random.nextInt(TYPES_PER_KIND - 2)]};
                })
                .toList();
    }

    static Class<? extends NumberedComponent> classOf(int number) {
        return NumberedComponent.CLASSES.get(number);
    }

    static NumberedComponent[] componentsOf(int kind) {
        int[] numbers = KINDS.get(kind);
        NumberedComponent[] made = new NumberedComponent[numbers.length];
        for (int i = 0; i < made.length; i++) {
            made[i] = NumberedComponent.MAKERS.get(numbers[i]).get();
        }
        return made;
    }

    /** Creates an entity of a kind, and keeps its handle at a place. */
    abstract void create(int place, int kind);

    abstract void destroy(int place);

    /** Runs each system once: {@code first.visits += second.step}. */
    abstract void runSystems();

    /** Does whatever the library leaves for the end of a frame. */
    void settle() {}

    /** The component 0 of the entity at a place. */
    abstract NumberedComponent first(int place);

    abstract int size();
}
