package dev.espalier.benchmarks.archive;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Polymorphic and shared objects: each entity has a bag of three items, a state, and one of a hundred sets of rules. */
final class ObjectLevel {
    private static final int RULES = 100;

    public interface Item {}

    public static final class Rope implements Item {
        public int length;
    }

    public static final class Potion implements Item {
        public String effect = "";
        public float strength;
    }

    public static final class Sword implements Item {
        public int damage;
        public Entity owner = Entity.NONE;
    }

    public static final class Bag {
        public List<Item> items = new ArrayList<>();
    }

    public abstract static class State {
        public float time;
    }

    public static final class Idle extends State {}

    public static final class Chase extends State {
        public float speed;
    }

    public static final class Rules {
        public int sight;
    }

    public static final class Brain {
        public @Nullable State state;
        public @Nullable Rules rules;
    }

    static final List<Class<?>> CLASSES = List.of(
            Rope.class, Potion.class, Sword.class, Bag.class, Idle.class, Chase.class, Rules.class, Brain.class);

    private ObjectLevel() {}

    static World build(int size) {
        World world = new World();
        List<Rules> rules = Stream.generate(Rules::new).limit(RULES).toList();
        for (int number = 0; number < size; number++) {
            Entity entity = world.create();
            Rope rope = new Rope();
            rope.length = LevelSaver.hp(number);
            Potion potion = new Potion();
            potion.effect = number % 3 == 0 ? "heal" : "haste";
            potion.strength = LevelSaver.y(number);
            Sword sword = new Sword();
            sword.damage = number % 7;
            sword.owner = entity;
            Bag bag = new Bag();
            bag.items.addAll(List.of(rope, potion, sword));
            Brain brain = new Brain();
            brain.state = number % 2 == 0 ? new Idle() : new Chase();
            brain.state.time = LevelSaver.x(number);
            brain.rules = rules.get(number % RULES);
            world.put(entity, bag);
            world.put(entity, brain);
        }
        return world;
    }

    /** Differs if an object has the wrong class, a value is lost, or the rules are no longer shared. */
    static long checksum(List<Bag> bags, List<Brain> brains) {
        Set<@Nullable Rules> rules = Collections.newSetFromMap(new IdentityHashMap<>());
        brains.forEach(brain -> rules.add(brain.rules));
        return rules.size()
                + brains.stream().filter(brain -> brain.state instanceof Chase).count()
                + bags.stream()
                        .mapToLong(bag ->
                                (long) ((Rope) bag.items.get(0)).length * ((Sword) bag.items.get(2)).owner.index())
                        .sum();
    }

    static long checksum(World world) {
        List<Bag> bags = new ArrayList<>();
        List<Brain> brains = new ArrayList<>();
        world.each(Bag.class, bag -> bags.add(bag));
        world.each(Brain.class, brain -> brains.add(brain));
        return checksum(bags, brains);
    }
}
