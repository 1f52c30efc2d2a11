package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.EditorAction;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Components with every field kind and every hint. */
final class SampleFieldComponents {
    private SampleFieldComponents() {}

    static World world() {
        World world = new World();
        world.registry().configure(Duration.class).textCodec(Duration::toString, Duration::parse);
        world.registry().addAsset(Texture.class, "spring", new Texture());
        world.registry().addAsset(Texture.class, "stone_wall", new Texture());
        return world;
    }

    enum Mood {
        CALM,
        VERY_ANGRY
    }

    static final class Texture {}

    record Frozen() {}

    record Vec(float x, float y) {}

    record Vec3(double x, double y, double z) {}

    record Rgba(float r, float g, float b, float a) {}

    record Item(String name, int count) {
        Item {
            if (count < 0) {
                throw new IllegalArgumentException("a count is never negative");
            }
        }
    }

    enum Stance implements Order {
        HOLD,
        FLEE
    }

    sealed interface Order permits Walk, Attack, Stance {}

    record Walk(float speed, int laps) implements Order {}

    record Attack(float speed, Entity target) implements Order {}

    @Opaque
    static final class Secret {
        @Override
        public String toString() {
            return "a native handle";
        }
    }

    static final class Position {
        float x;
        float y;
    }

    static final class Health {
        @Range(min = 0, max = 100)
        @Tooltip("Dies at zero")
        int hp = 100;

        int max = 100;

        @ReadOnly
        int hits;

        @Hidden
        int seed = 7;

        static Health of(int hp) {
            Health health = new Health();
            health.hp = hp;
            health.hits = 3;
            return health;
        }

        @EditorAction
        int heal(@StoredName("amount") int amount) {
            if (amount < 0) {
                throw new IllegalArgumentException("healing cannot hurt");
            }
            hp += amount;
            return hp;
        }
    }

    static final class Plain {
        boolean flag;
        byte tiny;
        short small;
        long big;
        float single;
        double wide;
        char letter = 'a';
        String text = "hello";
        UUID id;
        Mood mood = Mood.CALM;
        Integer boxed;
        Optional<String> nickname = Optional.empty();
        Duration cooldown = Duration.ofSeconds(2);
        Texture texture;
        Object anything = "just text";
    }

    static final class Look {
        @Color
        int tint = 0xff336699;

        @Color
        String outline = "#ff8800";

        @Color
        Rgba glow = new Rgba(0.1f, 0.2f, 0.3f, 1);

        @Angle(Angle.Unit.RADIANS)
        float heading;

        @Range(min = 0, max = 1)
        @Step(0.25)
        float opacity = 1;

        @AssetPath
        String sheet = "art/hero.png";
    }

    static final class Brain {
        Entity target;
        Vec home = new Vec(1, 2);
        Vec3 aim = new Vec3(0, 0.5, 1);
        Item held;
        Order order = new Walk(2, 1);
    }

    static final class Bag {
        int[] slots = {10, 20, 30};
        List<Item> items = new ArrayList<>(List.of(new Item("rope", 1)));
        Set<Mood> moods = new HashSet<>();
        Map<String, Integer> stats = new HashMap<>(Map.of("luck", 3));
        Map<Integer, String> floors = new HashMap<>(Map.of(1, "cellar"));
        Map<Entity, Float> grudges = new HashMap<>();
    }
}
