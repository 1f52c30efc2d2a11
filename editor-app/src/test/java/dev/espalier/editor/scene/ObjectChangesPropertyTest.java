package dev.espalier.editor.scene;

import static dev.espalier.editor.scene.ObjectScenes.addOrc;
import static dev.espalier.editor.scene.ObjectScenes.at;
import static dev.espalier.editor.scene.ObjectScenes.bag;
import static dev.espalier.editor.scene.ObjectScenes.bytes;
import static dev.espalier.editor.scene.ObjectScenes.hand;
import static dev.espalier.editor.scene.ObjectScenes.load;
import static dev.espalier.editor.scene.ObjectScenes.open;
import static dev.espalier.editor.scene.ObjectScenes.orcWorld;
import static dev.espalier.editor.scene.ObjectScenes.rewrite;
import static dev.espalier.editor.scene.ObjectScenes.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.objects.StoredFormReader;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SyncResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldSync;
import dev.espalier.ecs.internal.inspect.reload.SceneSyncJob;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.editor.scene.ObjectScenes.Bag;
import dev.espalier.editor.scene.ObjectScenes.Bow;
import dev.espalier.editor.scene.ObjectScenes.Hand;
import dev.espalier.editor.scene.ObjectScenes.Ring;
import dev.espalier.editor.scene.ObjectScenes.Rope;
import dev.espalier.editor.scene.ObjectScenes.Rules;
import dev.espalier.editor.scene.ObjectScenes.Weapon;
import dev.espalier.editor.testing.PrefabRefreshes;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is done to the objects of a file, a world that follows it saves as one that loads it. */
class ObjectChangesPropertyTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("espalier.changes", 8));
    }

    private static World start() {
        World world = orcWorld();
        world.hierarchy().adopt(at(world, "Orc"), addOrc(world, "Imp"));
        for (String orc : List.of("Orc", "Orc/Imp")) {
            bag(world, orc).chain = new Ring();
            bag(world, orc).lost = null;
        }
        return world;
    }

    @SafeVarargs
    private static <T> T any(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static void change(World world, String top, Random random) {
        for (int n = random.nextInt(4); n >= 0; n--) {
            String orc = any(random, top, top + "/Imp");
            Bag bag = bag(world, orc);
            Hand hand = hand(world, orc);
            Bag other = bag(world, any(random, top, top + "/Imp"));
            int number = random.nextInt(100);
            String key = any(random, "a", "m", "z");
            switch (random.nextInt(16)) {
                case 0 -> any(random, bag.rules, hand.rules).speed = number;
                case 1 -> bag.rules = any(random, other.rules, hand.rules, new Rules());
                case 2 -> hand.rules = any(random, other.rules, new Rules());
                case 3 -> hand.weapon = any(random, new Weapon(), new Bow(), hand(world, top).weapon);
                case 4 -> hand.weapon.damage = number;
                case 5 ->
                    bag.items.add(
                            random.nextInt(bag.items.size() + 1), any(random, new Rope(), new Bow(), hand.weapon));
                case 6 -> bag.items.removeIf(item -> random.nextBoolean());
                case 7 -> Collections.reverse(bag.items);
                case 8 -> bag.items = any(random, other.items, new ArrayList<>(bag.items));
                case 9 -> any(random, bag.counts, bag.ranks).put(key, number);
                case 10 -> any(random, bag.counts, bag.ranks).remove(key);
                case 11 -> bag.counts = any(random, other.counts, new LinkedHashMap<>(bag.counts));
                case 12 ->
                    bag.extra = any(
                            random, null, "text", 3L, other.rules, other.ring, other.items, other, hand, new Rope());
                case 13 -> bag.owner = any(random, null, Entity.NONE, at(world, top));
                case 14 -> any(random, bag.ring, bag.ring.next, bag.chain).number = number;
                default -> hand.bag = any(random, null, bag, other);
            }
        }
    }

    /** The components alone, with the names that a save of plain entities gives to shared objects. */
    private static String contents(World world) {
        Entity top = world.hierarchy().roots().get(0);
        Map<Long, Map<String, Value>> read = StoredFormReader.read(
                WorldInternals.inside(world),
                Arrays.stream(WorldLookup.subtrees(WorldInternals.inside(world).tree(), top.bits()))
                        .boxed()
                        .toList(),
                Map.of());
        return read.values().stream()
                .map(all -> all.values().stream()
                        .map(value -> ValueTrees.mapRefs(
                                        value,
                                        ref -> Value.of(
                                                world.hierarchy().path(Entity.of(HandleBits.parse(ref.target())))))
                                .toString())
                        .collect(Collectors.joining("\n")))
                .collect(Collectors.joining("\n"));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSyncGivesWhatALoadDoesAndItsUndoWhatWasThere(int seed) {
        Random random = new Random(seed);
        Path file = folder.resolve("orc.scene.json");
        Archives.pack(start(), file);
        World game = load(file);
        for (int round = 0; round < 5; round++) {
            rewrite(file, world -> change(world, "Orc", random));
            String before = contents(game);
            SyncResult result = run(
                    game, new SceneSyncJob(new WorldSync(file.toUri().toString(), ArchiveFiles.readWithPrefabs(file))));
            assertThat(contents(game)).as("round %d", round).isEqualTo(contents(load(file)));
            if (round == 4) {
                game.apply(result.undo());
                assertThat(contents(game)).as("undone").isEqualTo(before);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anInstanceFollowsItsPrefabAndSavesAndRevertsItsEdits(int seed) throws IOException {
        Random random = new Random(seed);
        Path prefab = folder.resolve("orc.scene.json");
        Archives.pack(start(), prefab);
        Path level = Files.writeString(
                folder.resolve("level.scene.json"),
                "{'format': 'espalier.scene', 'version': 1, 'entities': [{'id': 'a', 'prefab': 'orc.scene.json'}]}"
                        .replace('\'', '"'));
        World game = load(level);
        World editor = open(level);
        for (int round = 0; round < 3; round++) {
            rewrite(prefab, world -> change(world, "Orc", random));
            for (World world : List.of(game, editor)) {
                PrefabRefreshes.refresh(world, null);
            }
            assertThat(contents(game)).as("round %d", round).isEqualTo(contents(load(prefab)));
            for (World world : List.of(game, editor)) {
                assertThat(new String(bytes(world), StandardCharsets.UTF_8))
                        .as("round %d", round)
                        .doesNotContain("overrides");
            }
        }
        change(game, "Orc", random);
        change(game, "Orc", random);
        Archives.pack(game, level);
        assertThat(contents(load(level))).as("edited").isEqualTo(contents(game));
        Prefabs.of(game).revert(at(game, "Orc"));
        assertThat(contents(game)).as("reverted").isEqualTo(contents(load(prefab)));
    }
}
