package dev.espalier.ecs.internal.inspect.rewind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.bulk.Storage;
import dev.espalier.ecs.clusters.Clusters;
import dev.espalier.ecs.clusters.HandleState;
import dev.espalier.ecs.diagnostics.Diagnostics;
import dev.espalier.ecs.hooks.Hooks;
import dev.espalier.ecs.internal.archive.save.SaveScope;
import dev.espalier.ecs.internal.archive.save.WorldCopy;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.reflect.annotation.Opaque;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A game that uses every feature at random, and whose next tick depends only on its world. */
@SuppressWarnings("JdkObsolete") // The class of a list must come back too.
class RewindPropertyTest {
    private static final int TICKS = 125;
    private static final byte[] SCENE = """
            {"format": "espalier.scene", "version": 1, "entities": [
              {"id": "room", "name": "Room", "later": 1, "components": {"Unknown": {"at": {"$entity": "bat"}, "n": 1.50}}},
              {"id": "bat", "parent": "room", "components": {"Body": {"hp": 3, "lost": [1]}}}]}
            """.getBytes(StandardCharsets.UTF_8);

    enum Mood {
        CALM,
        ANGRY
    }

    static final class Vector {
        float x;
        double y;
    }

    static final class Body {
        Vector at = new Vector();
        int hp;
        long score;
        char letter = 'a';
        byte small;
        boolean flag;
        Entity target;
        Mood mood = Mood.CALM;
        String text;
        List<Entity> seen = new ArrayList<>();
        Map<String, Integer> bag = new HashMap<>();

        @Opaque
        Thread opaque;
    }

    static final class Label {
        int number;
    }

    record Speed(float x, float y) {}

    record Frozen() {}

    record Likes() {}

    interface Item {}

    static class Rope implements Item {
        int length;
        Nest nest;
    }

    static final class Chain extends Rope {
        Chain next;
    }

    record Potion(int strength, Rules rules) implements Item {}

    static final class Rules {
        int speed;
        List<Integer> levels = new ArrayList<>();
    }

    /** Holds objects of every sort, some of them with others. */
    static final class Nest {
        Rules rules = new Rules();
        List<Item> items = new ArrayList<>();
        Map<String, Rules> named = new LinkedHashMap<>();
        List<Integer> levels = new LinkedList<>();
        Object any;
        Nest friend;
        Label label;
        Vector at;
        Entity owner = Entity.NONE;
    }

    /** Nothing but a vector, which is recorded by column. */
    static final class Place {
        Vector at = new Vector();
    }

    private final World world = new World();
    private final Map<Entity, Label> labels = new HashMap<>();
    private boolean withObjects;

    static LongStream seeds() {
        return Long.getLong("espalier.seeds") == null
                ? LongStream.of(1, 2, 4, 11)
                : LongStream.rangeClosed(1, Long.getLong("espalier.seeds"));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRecordedTickEqualsItsPackAndARestoredOneRunsOnTheSame(long seed) {
        withObjects = seed > 2;
        if (seed % 4 == 0) {
            Hooks.of(world).onAdd(Nest.class, (entity, nest) -> {});
        }
        Storage.of(world).useColumns(Speed.class);
        Hooks.of(world).onAdd(Label.class, labels::put);
        Hooks.of(world).onRemove(Label.class, (entity, label, why) -> labels.remove(entity, label));
        world.pool(Body.class);
        Archives.unpack(world, ArchiveSource.of(new ByteArrayInputStream(SCENE), "level"));
        RecordedWorldFixture served = new RecordedWorldFixture(world);
        served.start("{}");
        List<byte[]> packs = new ArrayList<>(List.of(pack(world)));
        while (packs.size() <= TICKS) {
            play(seed);
            packs.add(pack(world));
        }

        Random random = new Random(seed);
        RecordingPlayback playback = new RecordingPlayback(served.recording());
        PlaybackWorld mirror = new PlaybackWorld();
        assertThat(playback.recording().size()).isEqualTo(TICKS + 1);
        for (int i = 0; i <= TICKS + 30; i++) {
            int tick = i <= TICKS ? i : random.nextInt(TICKS);
            mirror.show(playback.at(tick));
            if (!withObjects) {
                assertThat(pack(mirror.world()))
                        .as("tick %d with no classes", tick)
                        .isEqualTo(packs.get(tick));
            } else if (i % 10 == 0) {
                // A save may give a shared object another holder and name than the recording did.
                assertThat(reloaded(pack(mirror.world())))
                        .as("tick %d with no classes", tick)
                        .isEqualTo(reloaded(packs.get(tick)));
            }
        }

        for (int round = 0; round < 5; round++) {
            int tick = random.nextInt((int) world.tickCount() + 1);
            assertThat(served.call("rewind.restore", "{'tick': " + tick + "}")
                            .get("exact")
                            .asBoolean())
                    .isTrue();
            for (int end = Math.min(TICKS, tick + 12); ; play(seed)) {
                assertThat(pack(world))
                        .as("tick %d, after a restore to %d", world.tickCount(), tick)
                        .isEqualTo(packs.get((int) world.tickCount()));
                assertThat(Diagnostics.of(world).validate()).isEmpty();
                Map<Entity, Label> now = new HashMap<>();
                world.view(Label.class).includingDisabled().each((entity, label) -> now.put(entity, label));
                assertThat(labels).as("an index kept by hooks").isEqualTo(now);
                if (world.tickCount() == end) {
                    break;
                }
            }
        }
    }

    private static byte[] pack(World world) {
        return new WorldCopy(WorldInternals.inside(world), new SaveScope(null, true, null, false))
                .encode("pack", null)
                .bytes();
    }

    private static String reloaded(byte[] pack) {
        World game = new World();
        List.of(Body.class, Nest.class, Place.class, Label.class).forEach(game::pool);
        game.registry().allowPackage(Nest.class.getPackageName());
        Archives.unpack(game, ArchiveSource.of(new ByteArrayInputStream(pack), "tick"));
        return new String(
                new WorldCopy(WorldInternals.inside(game), new SaveScope(null, true, null, false))
                        .encode("scene", null)
                        .bytes(),
                StandardCharsets.UTF_8);
    }

    private void play(long seed) {
        Random random = new Random(new Random(seed * 1000 + world.tickCount()).nextLong());
        world.each(Body.class, body -> {
            body.hp += random.nextInt(3);
            if (body.at != null) {
                body.at.x += 0.25f;
                body.at.y = random.nextInt(9) == 0 ? -0.0 : random.nextGaussian();
            }
        });
        for (int i = 0; i < 4; i++) {
            List<Entity> all = world.view().includingDisabled().collect();
            if (all.size() < 4 || random.nextInt(5) == 0) {
                world.create(new Body(), new Speed(random.nextFloat(), Float.NaN));
            } else {
                change(random, all.get(random.nextInt(all.size())), all.get(random.nextInt(all.size())));
            }
        }
        for (int i = 0; withObjects && i < 3; i++) {
            List<Entity> active = world.view().includingDisabled().collect().stream()
                    .filter(entity -> Clusters.of(world).state(entity) == HandleState.ACTIVE)
                    .limit(8)
                    .toList();
            if (!active.isEmpty()) {
                tangle(random, active.get(random.nextInt(active.size())), active.get(random.nextInt(active.size())));
            }
        }
        world.tick();
    }

    private void tangle(Random random, Entity one, Entity other) {
        Nest nest = random.nextInt(8) == 0 ? world.global(Nest.class).obtain() : world.obtain(one, Nest.class);
        Nest friend = world.obtain(other, Nest.class);
        switch (random.nextInt(20)) {
            case 0, 1 -> nest.rules = friend.rules;
            case 2 -> nest.rules = new Rules();
            case 3 -> nest.rules.speed++;
            case 4 -> nest.rules.levels.add(random.nextInt(9));
            case 5 ->
                nest.levels = List.of(
                                friend.levels,
                                friend.rules.levels,
                                new ArrayList<>(nest.levels),
                                new LinkedList<>(nest.levels))
                        .get(random.nextInt(4));
            case 6 -> nest.items.add(new Potion(random.nextInt(2), random.nextBoolean() ? friend.rules : new Rules()));
            case 7 -> {
                Rope rope = new Rope();
                rope.nest = nest;
                nest.items.add(0, rope);
            }
            case 8 -> nest.items.addAll(friend.items.stream().limit(1).toList());
            case 9 -> {
                if (!nest.items.isEmpty()
                        && nest.items.remove(random.nextInt(nest.items.size())) instanceof Rope rope) {
                    rope.length++;
                }
            }
            case 10 -> nest.any = chain(random.nextBoolean() ? 2 : 130, random.nextBoolean());
            case 11 -> {
                for (Chain link = nest.any instanceof Chain first ? first : null;
                        link != null && random.nextInt(200) > 0;
                        link = link.next) {
                    link.length++;
                }
            }
            case 12 ->
                nest.any = Arrays.asList(
                                friend.any,
                                new AtomicInteger(),
                                1.5f,
                                new TreeSet<>(Set.of("b", "a")),
                                friend.named,
                                null)
                        .get(random.nextInt(6));
            case 13 -> nest.named.put("k" + random.nextInt(4), random.nextBoolean() ? friend.rules : new Rules());
            case 14 -> nest.named = random.nextBoolean() ? new TreeMap<>(friend.named) : friend.named;
            case 15 ->
                nest.friend =
                        random.nextBoolean() ? friend : world.global(Nest.class).obtain();
            case 16 -> nest.label = world.obtain(other, Label.class);
            case 17 ->
                world.obtain(one, Place.class).at =
                        random.nextBoolean() ? world.obtain(other, Place.class).at : new Vector();
            case 18 -> nest.at = world.obtain(other, Place.class).at;
            default -> nest.owner = random.nextBoolean() ? null : random.nextBoolean() ? other : Entity.NONE;
        }
        world.obtain(other, Place.class).at.x++;
        if (friend.any instanceof AtomicInteger count) {
            count.incrementAndGet();
        }
    }

    private static Chain chain(int links, boolean closed) {
        Chain first = new Chain();
        Chain last = first;
        for (int i = 1; i < links; i++) {
            last.next = new Chain();
            last = last.next;
        }
        last.next = closed ? first : null;
        return first;
    }

    private void change(Random random, Entity one, Entity other) {
        if (Clusters.of(world).state(one) != HandleState.ACTIVE && random.nextInt(4) > 0) {
            Clusters.of(world).load("far");
        }
        switch (Clusters.of(world).state(one) != HandleState.ACTIVE ? random.nextInt(6) : random.nextInt(18)) {
            case 0, 1 -> world.destroy(one);
            case 2 -> {
                if (!one.equals(other) && !world.hierarchy().ancestors(other).contains(one)) {
                    world.hierarchy().adopt(other, one, random.nextInt(3));
                }
            }
            case 3 -> world.hierarchy().reorder(one, random.nextInt(4));
            case 4 -> world.hierarchy().orphan(one);
            case 5 -> world.hierarchy().rename(one, random.nextBoolean() ? null : "é\ud800" + random.nextInt(9));
            case 6 -> world.put(one, new Label()).number = random.nextInt();
            case 7 -> world.remove(one, random.nextBoolean() ? Label.class : Body.class);
            case 8 -> world.put(one, random.nextBoolean() ? new Frozen() : Mood.ANGRY);
            case 9 -> Relations.of(world).add(one, Pair.of(Likes.class, other));
            case 10 -> {
                if (world.has(one, Body.class) && Toggles.of(world).isEnabled(one, Body.class)) {
                    Toggles.of(world).disable(one, Body.class);
                } else {
                    Toggles.of(world).enable(one, Body.class);
                }
            }
            case 11 -> {
                if (random.nextBoolean()) {
                    world.pool(Body.class).sort(Comparator.comparingInt(body -> -body.hp));
                } else {
                    world.pool(Body.class).unsort();
                }
            }
            case 12 -> world.obtain(one, IntGrid.class).set(random.nextInt(4), 0, random.nextInt(3));
            case 13 -> {
                if (random.nextInt(4) == 0) {
                    world.global(Body.class, "a#b").remove();
                } else {
                    world.global(Body.class, "a#b").obtain().target = other;
                }
            }
            case 14 -> {
                Clusters.of(world).assign(one, "far");
                Clusters.of(world).unload("far");
            }
            case 15 -> Archives.graft(world, ArchiveSource.of(new ByteArrayInputStream(SCENE), "level"));
            default -> write(random, world.obtain(one, Body.class), other);
        }
    }

    private static void write(Random random, Body body, Entity other) {
        body.at = random.nextInt(12) == 0 ? null : new Vector();
        body.score = random.nextLong();
        body.letter = (char) random.nextInt();
        body.small = (byte) random.nextInt();
        body.flag = !body.flag;
        body.target = other;
        body.mood = Mood.values()[random.nextInt(2)];
        body.text = "\"" + random.nextInt(3);
        body.seen.add(other);
        body.bag.put("$" + random.nextInt(3), random.nextInt(3));
    }
}
