package dev.espalier.reflect;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;

/** Types that the registry's tests share. */
final class Fixtures {
    private Fixtures() {}

    enum Mood {
        CALM,
        ANGRY {
            @Override
            public String toString() {
                return "grr";
            }
        }
    }

    record Item(String name, int count) {
        Item {
            if (count < 0) {
                throw new IllegalArgumentException("count is negative");
            }
        }
    }

    sealed interface Order permits Idle, Attack, Stance {}

    record Idle() implements Order {}

    record Attack(Ref target, List<Order> then) implements Order {}

    enum Stance implements Order {
        HOLD,
        FLEE
    }

    static final class Link {
        Ref to;
        Object handle;

        Link(Ref to, Object handle) {
            this.to = to;
            this.handle = handle;
        }
    }

    static final class Node {
        int id;
        Ref owner;
        Node next;
        List<Node> children = new ArrayList<>();
    }

    static final class Everything {
        boolean flag;
        byte tiny;
        short small;
        char letter = 'a';
        int whole;
        long large;
        float single;
        double wide;
        Integer maybe;
        String text = "";
        UUID id;
        Mood mood = Mood.CALM;
        Ref target;
        Order order = new Idle();
        Optional<Item> held = Optional.empty();
        int[][] grid = {};
        Ref[] allies = {};
        List<Item> items = new ArrayList<>();
        Set<Ref> seen = new HashSet<>();
        EnumSet<Mood> moods = EnumSet.noneOf(Mood.class);
        Map<String, Integer> stats = new HashMap<>();
        Map<Ref, Ref> guards = new HashMap<>();
        LinkedHashMap<String, Item> slots = new LinkedHashMap<>();
        Deque<Long> history = new ArrayDeque<>();
    }

    static Everything random(Random random) {
        Everything all = new Everything();
        all.flag = random.nextBoolean();
        all.tiny = (byte) random.nextInt();
        all.small = (short) random.nextInt();
        all.letter = (char) random.nextInt(0xd000);
        all.whole = random.nextInt();
        all.large = random.nextLong();
        all.single = Float.intBitsToFloat(random.nextInt());
        all.wide = Double.longBitsToDouble(random.nextLong());
        all.maybe = random.nextBoolean() ? null : random.nextInt();
        all.text = word(random);
        all.id = new UUID(random.nextLong(), random.nextLong());
        all.mood = Mood.values()[random.nextInt(2)];
        all.target = ref(random);
        all.order = random.nextBoolean() ? Stance.FLEE : new Attack(ref(random), List.of(new Idle(), Stance.HOLD));
        all.held = random.nextBoolean() ? Optional.empty() : Optional.of(item(random));
        all.grid = new int[][] {random.ints(random.nextInt(3)).toArray(), {7}};
        all.allies = new Ref[] {ref(random), null};
        for (int i = random.nextInt(4); i > 0; i--) {
            all.items.add(item(random));
            all.seen.add(ref(random));
            all.moods.add(Mood.values()[random.nextInt(2)]);
            all.stats.put(word(random), random.nextInt());
            all.guards.put(ref(random), ref(random));
            all.slots.put(word(random), item(random));
            all.history.add(random.nextLong());
        }
        return all;
    }

    private static Ref ref(Random random) {
        return Ref.at(random.nextInt(50));
    }

    private static Item item(Random random) {
        return new Item(word(random), random.nextInt(9));
    }

    private static String word(Random random) {
        List<String> words = List.of("", "sword", "$entity", "$$x", "$opaque", "café \"au\" lait", "a.b[0]", "\n");
        return words.get(random.nextInt(words.size()));
    }
}
