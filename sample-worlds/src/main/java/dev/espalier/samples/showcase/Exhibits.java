package dev.espalier.samples.showcase;

import dev.espalier.ecs.Entity;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The showcase's components that exhibit field kinds. Their fields are there to be looked at. */
final class Exhibits {
    private Exhibits() {}

    enum Element {
        FIRE,
        WATER,
        EARTH,
        AIR
    }

    record Item(String name, @Range(min = 0, max = 99) int count, Element element) {}

    record Vec2(float x, float y) {}

    @Tooltip("Every primitive")
    static final class Primitives {
        boolean flag = true;
        byte tiny = 7;
        short small = 1200;
        char letter = 'é';
        int whole = 42;

        @Tooltip("One more than a double can hold")
        long large = 9007199254740993L;

        float single = 1.5f;
        double wide = Math.PI;
        float notANumber = Float.NaN;
        double endless = Double.POSITIVE_INFINITY;
    }

    @Tooltip("Values that may be absent")
    static final class Maybes {
        @Nullable
        Boolean flag = true;

        @Nullable
        Byte tiny;

        @Nullable
        Short small = 12;

        @Nullable
        Character letter;

        @Nullable
        Integer whole = 3;

        @Nullable
        Long large;

        @Nullable
        Float single = 0.25f;

        @Nullable
        Double wide;

        Optional<String> nickname = Optional.of("Sparky");
        Optional<Item> held = Optional.empty();
    }

    @Tooltip("Text, and a Duration that a codec stores as text")
    static final class Texts {
        String title = "Crème brûlée";
        String notes = "Two lines,\nwith \"quotes\"";
        UUID id = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");
        Element element = Element.WATER;
        Duration cooldown = Duration.ofSeconds(90);
    }

    @Tooltip("Arrays, lists, sets and maps")
    static final class Inventory {
        int[] scores = {3, 1, 4};
        float[][] grid = {{1, 0}, {0, 1}};
        List<Item> items =
                new ArrayList<>(List.of(new Item("Rope", 2, Element.EARTH), new Item("Flint", 5, Element.FIRE)));
        Set<String> labels = new HashSet<>(Set.of("rare", "heavy"));
        EnumSet<Element> resists = EnumSet.of(Element.FIRE);
        Map<String, Integer> stats = new HashMap<>(Map.of("strength", 12, "fire resistance", 30, "$price", 5));
        Map<Element, Float> damage = new EnumMap<>(Map.of(Element.AIR, 0.5f));
    }

    @Tooltip("Entity references, wherever they can hide")
    static final class Links {
        @Nullable
        Entity target;

        List<Entity> allies = new ArrayList<>();
        Set<Entity> seen = new HashSet<>();
        Map<Entity, Integer> threat = new HashMap<>();
        Map<String, Entity> roles = new HashMap<>();
    }

    sealed interface Order {}

    record Idle() implements Order {}

    record MoveTo(Vec2 place, boolean run) implements Order {}

    record Attack(@Nullable Entity target, Element with) implements Order {}

    enum Stance implements Order {
        HOLD,
        FLEE
    }

    static final class Engine {
        float power = 9;
        Vec2 mount = new Vec2(0, -2);
    }

    @Tooltip("Nested objects, records and a sealed hierarchy")
    static final class Nested {
        Engine engine = new Engine();

        @Nullable
        Engine spare;

        Order order = new MoveTo(new Vec2(10, 20), true);
        List<Order> queue = new ArrayList<>(List.of(new Idle(), Stance.HOLD));
    }

    /** Stands in for a texture, which a game loads itself and names in the registry. */
    record Season(int warmth) {}

    @Tooltip("A named asset, and what cannot be saved")
    static final class Handles {
        @Nullable
        Season season;

        Instant started = Instant.now();

        @Opaque
        Runnable callback = Thread::onSpinWait;

        @Opaque
        Vec2 scratch = new Vec2(1, 2);

        @Tooltip("Closes a cycle")
        @Nullable
        Handles self;

        transient int cache;
    }

    /** A tag. */
    record Frozen() {}
}
