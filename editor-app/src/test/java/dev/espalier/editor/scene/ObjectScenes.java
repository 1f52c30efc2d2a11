package dev.espalier.editor.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** A small game whose components hold subclasses, ordered collections, JDK values and shared objects. */
final class ObjectScenes {
    interface Item {}

    static class Rope implements Item {
        int length = 3;
    }

    static class Weapon implements Item {
        int damage = 1;
    }

    static class Bow extends Weapon {
        int range = 9;
    }

    static class Rules {
        int speed = 2;
        int armor = 1;
        transient int cached;
    }

    static class Ring {
        int number;
        Ring next;
    }

    static class Bag {
        List<Item> items = new ArrayList<>();
        Map<String, Integer> counts = new LinkedHashMap<>();
        LinkedHashMap<String, Integer> ranks = new LinkedHashMap<>();
        Set<String> tags = new LinkedHashSet<>();
        Object extra;
        Duration wait = Duration.ofSeconds(1);
        Entity owner;
        Entity lost;
        Rules rules;
        Ring ring;
        Ring chain;
    }

    static class Hand {
        Weapon weapon;
        Rules rules;
        Bag bag;
    }

    static class Aura {
        Rules rules;
        Runnable effect;
    }

    private ObjectScenes() {}

    static World game() {
        World world = new World();
        world.registry().allowPackage(Rope.class.getPackageName());
        List.of(Bag.class, Hand.class, Aura.class).forEach(world::pool);
        return world;
    }

    /** An orc and its arm, which share the rules, a bow, and the orc's own bag. */
    static Entity addOrc(World world, String name) {
        Bag bag = new Bag();
        Hand hand = new Hand();
        hand.weapon = new Bow();
        hand.bag = bag;
        hand.rules = bag.rules = new Rules();
        bag.items.addAll(List.of(new Rope(), hand.weapon));
        for (String key : List.of("z", "a")) {
            bag.counts.put(key, 1);
            bag.ranks.put(key, 1);
            bag.tags.add(key);
        }
        bag.extra = 5;
        bag.owner = Entity.NONE;
        bag.lost = world.create();
        world.destroy(bag.lost);
        bag.ring = new Ring();
        bag.ring.next = new Ring();
        bag.ring.next.next = bag.ring;
        for (int i = 0; i < 250; i++) {
            Ring link = new Ring();
            link.next = bag.chain;
            bag.chain = link;
        }
        Entity orc = world.create(bag);
        Entity arm = world.create(hand);
        world.hierarchy().rename(orc, name);
        world.hierarchy().rename(arm, "Arm");
        world.hierarchy().adopt(orc, arm);
        return orc;
    }

    static World orcWorld() {
        World world = game();
        addOrc(world, "Orc");
        return world;
    }

    static Entity at(World world, String path) {
        return Objects.requireNonNull(world.hierarchy().find(path), path);
    }

    static Bag bag(World world, String orc) {
        return world.get(at(world, orc), Bag.class);
    }

    static Hand hand(World world, String orc) {
        return world.get(at(world, orc + "/Arm"), Hand.class);
    }

    static Ring last(Ring chain) {
        return chain.next == null ? chain : last(chain.next);
    }

    static void assertWhole(World world, String orc) {
        Bag bag = bag(world, orc);
        Hand hand = hand(world, orc);
        assertThat(hand.rules).isNotNull().isSameAs(bag.rules);
        assertThat(hand.bag).isSameAs(bag);
        assertThat(bag.items).contains(hand.weapon);
        assertThat(bag.ring.next.next).isSameAs(bag.ring);
        assertThat(bag.owner).isEqualTo(Entity.NONE);
        assertThat(bag.tags).containsExactly("z", "a");
    }

    static byte[] bytes(World world) {
        return SceneTreeWriter.encode(world, "scene", null, PrefabForm.LINKED);
    }

    static World open(byte[] scene) {
        return ArchiveFiles.open(scene, null, "test").world();
    }

    static World open(Path file) {
        return ArchiveFiles.open(ArchiveFiles.read(file), file.toUri(), "test").world();
    }

    static World load(Path file) {
        World world = game();
        assertThat(Archives.unpack(world, file).warnings()).isEmpty();
        return world;
    }

    /** Changes a file as a game would. */
    static void rewrite(Path file, Consumer<World> change) {
        World world = load(file);
        change.accept(world);
        Archives.pack(world, file);
    }

    static <R> R run(World world, InspectionJob<R> job) {
        while (!job.step(WorldInternals.inside(world), Long.MAX_VALUE)) {
            if (job.needsOffThreadWork()) {
                job.processOffThread();
            }
        }
        return job.finish();
    }
}
